// The shared suite with tiny nodes, and long runs of edits, which make taller trees than it does.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "tests/strings/conformance.h"
#include "tests/strings/hybrid_tiny.h"
#include "tests/strings/parts.h"
#include "tests/strings/suite/expect.h"

namespace strbench::strings {

INSTANTIATE_TYPED_TEST_SUITE_P(hybrid_tiny, Conformance, TinyHybrid);
INSTANTIATE_TYPED_TEST_SUITE_P(hybrid_small, Conformance, SmallHybrid);

namespace {

std::u32string mixed_text(std::size_t length, Random& random) {
  const std::u32string_view alphabet = random.below(2) == 0 ? U"abcdefgh" : U"abcdeé語😀";
  std::u32string text(length, 0);
  for (char32_t& character : text) character = alphabet[random.below(alphabet.size())];
  return text;
}

// Mostly typing near a cursor, with jumps, cuts, pastes from the text itself, and undo snapshots.
template <typename S>
void edit_beside_a_model(std::size_t length, std::uint64_t seed) {
  Random random(seed);
  std::u32string model = mixed_text(length, random);
  S text = S::from_utf8(utf8_of(model));
  std::vector<std::pair<S, std::string>> snapshots;
  std::size_t cursor = 0;
  std::size_t deepest = 0;
  for (std::size_t step = 0; step < 3000; ++step) {
    if (random.below(4) == 0) cursor = random.below(model.size() + 1);
    const auto amount = [&] { return random.below(random.below(30) == 0 ? length / 8 : 3); };
    const std::size_t count = std::min(amount(), cursor);
    cursor -= count;
    std::u32string inserted = mixed_text(amount(), random);
    S insert = S::from_utf8(utf8_of(inserted));
    if (random.below(10) == 0) {
      const std::size_t from = random.below(model.size() + 1);
      insert = text.substring(from, inserted.size());
      inserted = model.substr(from, inserted.size());
    }
    text.splice(cursor, count, insert);
    model.replace(cursor, count, inserted);
    cursor += inserted.size();

    ASSERT_EQ(text.length(), model.size());
    if (cursor > 0) {
      ASSERT_EQ(text.at(cursor - 1), model[cursor - 1]);
    }
    if (step % 100 != 0) continue;
    text.check_invariants();
    snapshots.emplace_back(text, utf8_of(model));
    Outline outline;
    text.describe(outline);
    for (const Outline::Part& part : outline.parts()) deepest = std::max(deepest, part.depth);
  }
  EXPECT_GE(deepest, 2U) << "the edits should have made a tree";
  EXPECT_EQ(written(text), utf8_of(model));
  for (const auto& [snapshot, bytes] : snapshots) {
    snapshot.check_invariants();
    EXPECT_EQ(written(snapshot), bytes);
  }
}

TEST(HybridModel, LongRunsOfEdits) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    SCOPED_TRACE(seed);
    edit_beside_a_model<TinyHybrid>(3000, seed);
    edit_beside_a_model<SmallHybrid>(3000, seed);
  }
  edit_beside_a_model<Hybrid>(30000, 0);
}

// The text outgrows its index again and again, while earlier values share the buffer.
TEST(HybridModel, IndexesTextThatGrows) {
  Random random(1);
  std::u32string model;
  Hybrid text;
  for (std::size_t step = 0; step < 400; ++step) {
    const Hybrid earlier = text;
    const std::u32string tail = mixed_text(1 + random.below(30), random);
    text.append(Hybrid::from_utf8(utf8_of(tail)));
    model += tail;
    for (std::size_t read = 0; read < 20; ++read) {
      const std::size_t position = random.below(model.size());
      ASSERT_EQ(text.at(position), model[position]);
      if (position < earlier.length()) {
        ASSERT_EQ(earlier.at(position), model[position]);
      }
    }
    text.check_invariants();
  }
}

}  // namespace
}  // namespace strbench::strings
