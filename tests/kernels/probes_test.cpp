// Any three probes give `find` the right result, but a poor three make it compare the whole needle
// at most positions. The choice is the same code on every ISA, so the best one's is checked.
#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <string_view>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/kernels/probes_test.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR
#include "impls/kernels/vector/find-inl.h"
#endif

HWY_BEFORE_NAMESPACE();
namespace strbench::HWY_NAMESPACE {
namespace {

// The positions in `text` at which all three probes match.
std::size_t candidates([[maybe_unused]] std::string_view text,
                       [[maybe_unused]] std::string_view needle) {
  std::size_t count = 0;
#if HWY_TARGET != HWY_SCALAR
  const Probes probes = choose_probes(Block(), lanes_of(&needle.front()), needle.size());
  for (std::size_t at = 0; at + needle.size() <= text.size(); ++at) {
    const auto matches = [&](std::size_t probe) { return text[at + probe] == needle[probe]; };
    count += matches(probes.first) && matches(probes.middle) && matches(probes.last) ? 1 : 0;
  }
#endif
  return count;
}

}  // namespace
}  // namespace strbench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace strbench {
namespace {

HWY_EXPORT(candidates);

class FindProbes : public testing::Test {
 protected:
  void SetUp() override {
    if (in_copies("ab", "ab") == 0) GTEST_SKIP() << "this CPU lacks vectors";
  }

  static std::size_t in_copies(std::string_view period, std::string_view needle) {
    std::string text;
    while (text.size() < 1000) text += period;
    return HWY_DYNAMIC_DISPATCH(candidates)(text, needle);
  }
};

TEST_F(FindProbes, AShortNeedleIsTestedInThreePlaces) {
  EXPECT_EQ(in_copies("a", "aba"), 0);
  EXPECT_EQ(in_copies("b", "  b"), 0);
  // These two characters end in the same byte.
  EXPECT_EQ(in_copies("😀", "一"), 0);
}

TEST_F(FindProbes, ARunOfOneUnitHasNoCandidates) {
  EXPECT_EQ(in_copies("a", std::string(100, 'a') + "b" + std::string(100, 'a')), 0);
}

TEST_F(FindProbes, TheBytesThatAScriptSharesAreNotTested) { EXPECT_EQ(in_copies("бж", "дадж"), 0); }

}  // namespace
}  // namespace strbench
#endif
