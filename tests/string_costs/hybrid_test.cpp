// Uses that no workload covers, and that would be quadratic if `hybrid` copied at the wrong time.
// Work is counted in allocated bytes.
#include "impls/strings/hybrid/hybrid.h"

#include <gtest/gtest.h>

#include <cstddef>
#include <string>

#include "tests/string_costs/work.h"

namespace strbench {
namespace {

using Step = void (*)(Hybrid& text, const Hybrid& word, std::size_t number);

// The text starts as long as the steps are many.
double bytes_per_step(Step step, std::size_t steps) {
  const Work work = work_of([&] {
    const Hybrid word = Hybrid::from_utf8("wörd");
    Hybrid text = word.repeat(steps);
    text.detach();
    for (std::size_t number = 0; number < steps; ++number) step(text, word, number);
    text.check_invariants();
  });
  EXPECT_EQ(work.kept, 0);
  return static_cast<double>(work.allocated) / static_cast<double>(steps);
}

// A step that copied the text would cost 30 times as much; one that copies a path, a few levels.
void expect_no_cliff(Step step) {
  EXPECT_LT(bytes_per_step(step, 60'000), 4 * bytes_per_step(step, 2000));
}

std::size_t somewhere(const Hybrid& text, std::size_t number) {
  return number * 2654435761U % text.length();
}

TEST(HybridCosts, Prepending) {
  expect_no_cliff([](Hybrid& text, const Hybrid& word, std::size_t) { text = word + text; });
}

TEST(HybridCosts, AppendingAfterADiscardedSum) {
  expect_no_cliff([](Hybrid& text, const Hybrid& word, std::size_t) {
    const Hybrid attempt = text + word;
    text = text + word;
  });
}

TEST(HybridCosts, PushingAndPopping) {
  expect_no_cliff([](Hybrid& text, const Hybrid& word, std::size_t) {
    text = text.substring(0, text.length() - 3) + word;
  });
}

TEST(HybridCosts, DroppingTheHeadByBytes) {
  expect_no_cliff([](Hybrid& text, const Hybrid& word, std::size_t) {
    text = text.byte_slice(word.byte_size(), text.byte_size());
  });
}

TEST(HybridCosts, EditingAndReadingInTurn) {
  expect_no_cliff([](Hybrid& text, const Hybrid& word, std::size_t number) {
    const Hybrid undo = text;
    text.splice(somewhere(text, number), 1, word);
    text.find(word, somewhere(text, number + 1));
  });
}

TEST(HybridCosts, AppendingAndIndexingInTurn) {
  expect_no_cliff([](Hybrid& text, const Hybrid& word, std::size_t number) {
    text.append(word);
    text.at(somewhere(text, number));
  });
}

}  // namespace
}  // namespace strbench
