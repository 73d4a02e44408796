#include <gtest/gtest.h>

#include "impls/coders/field.h"
#include "impls/coders/variant.h"
#include "impls/coders/virtual.h"

namespace strbench::coders {
namespace {

// Otherwise the workload would measure the cache as well as the choosing.
TEST(Coders, TakeTheSameRoom) {
  EXPECT_EQ(sizeof(VirtualText), sizeof(FieldText));
  EXPECT_EQ(sizeof(VariantText), sizeof(FieldText));
}

}  // namespace
}  // namespace strbench::coders
