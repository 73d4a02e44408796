#include "workloads/spec.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace strbench {
namespace {

TEST(Params, ExpandsWithTheLastParameterFastest) {
  std::vector<std::string> labels;
  for (const Params& group : Params::expand("text=b,a size=2,1")) labels.push_back(group.label());
  const std::vector<std::string> expected = {"size=2 text=b", "size=1 text=b", "size=2 text=a",
                                             "size=1 text=a"};
  EXPECT_EQ(labels, expected);
}

TEST(Params, TakesOnlyWholeNumbers) {
  EXPECT_EQ(Params::expand("n=42").front().number("n"), 42U);
  for (const Params& group : Params::expand("n=-1,1.5,4k,x,99999999999999999999")) {
    EXPECT_THROW(group.number("n"), std::invalid_argument) << group.label();
  }
}

TEST(Params, GivesAChoicesPlace) {
  const Parameter part = Parameter::choice("part", "", "head,middle,tail");
  EXPECT_EQ(Params::expand("part=tail").front().choice(part), 2U);
  EXPECT_THROW(Params::expand("part=toe").front().choice(part), std::invalid_argument);
  EXPECT_THROW(Params().choice(part), std::invalid_argument);
}

}  // namespace
}  // namespace strbench
