// Outputs that the design or a source fixes.
#include <gtest/gtest.h>

#include "workloads/strings/length_repeat.h"
#include "workloads/strings/lines.h"
#include "workloads/strings/substring_sum.h"

namespace strbench::strings {
namespace {

template <Workload W>
std::string output_of(const typename W::Input& input) {
  Sink sink;
  W::reference(input, sink);
  return sink.output();
}

TEST(Sink, PutsNumbersInDecimalAfterTheText) {
  Sink sink;
  sink.number(-56);
  sink.text("1234");
  sink.count(789);
  EXPECT_EQ(sink.output(), "1234-56 789");
  sink.clear();
  sink.text("1234");
  sink.count(56789);
  EXPECT_EQ(sink.digest(), "cbf43926");
}

TEST(SubstringSum, GivesTheArticlesTotal) {
  EXPECT_EQ(output_of<SubstringSum>({.size = 1500, .read = false}), "535036450");
}

TEST(Lines, AreJoinedByNewlinesAndSortedByCodePoint) {
  const Lines::Input input{{"😀", "b", "\uFFFD", "B"}};
  EXPECT_EQ(output_of<LinesLoad>(input), "😀\nb\n\uFFFD\nB");
  EXPECT_EQ(output_of<LinesSort>(input), "B\nb\n\uFFFD\n😀");
}

TEST(LengthRepeat, UsesMenardsStringsUnderAnySeed) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    Source source(seed, {});
    const std::vector<Params> groups = Params::expand("size=100 text=ascii,cjk");
    EXPECT_EQ(LengthRepeat::input(groups[0], source).word, "hello");
    EXPECT_EQ(LengthRepeat::input(groups[1], source).word.size(), 12U);
  }
}

}  // namespace
}  // namespace strbench::strings
