#include "tests/strings/hybrid_tiny.h"

#include "tests/strings/conformance.h"

namespace strbench::strings {

INSTANTIATE_TYPED_TEST_SUITE_P(hybrid_tiny, Conformance, TinyHybrid);

}  // namespace strbench::strings
