// What is particular to V8's strings.
#include "impls/strings/cons/cons.h"

#include <gtest/gtest.h>

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "impls/strings/operations.h"
#include "tests/strings/kernel_calls.h"
#include "tests/strings/parts.h"
#include "workloads/inputs/random.h"

namespace strbench {
namespace {

constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyz";

ConsString text(std::string_view utf8) { return ConsString::from_utf8(utf8); }
ConsString unread(std::string_view first) { return text(first) + text(kLetters); }

TEST(Cons, ConcatIsLazyFrom13Units) {
  EXPECT_EQ(part_kinds(text("abcdef") + text("ghijkl")), "sequential");
  EXPECT_EQ(part_kinds(text("abcdef") + text("ghijklm")), "cons sequential sequential");
  EXPECT_EQ(part_kinds(text("😀😀😀") + text("😀😀😀a")), "cons sequential sequential");
}

TEST(Cons, SubstringIsLazyFrom13UnitsAndNeverNests) {
  EXPECT_EQ(part_kinds(text(kLetters).substring(1, 12)), "sequential");
  EXPECT_EQ(part_kinds(text(kLetters).substring(1, 13)), "sliced sequential");
  const ConsString inner = text(kLetters).substring(2, 20).substring(3, 13);
  EXPECT_EQ(part_kinds(inner), "sliced sequential");
  EXPECT_EQ(top_part(inner).detail, "offset 5");
}

TEST(Cons, PartsOfATwoByteStringStayTwoByteButForSingleCharacters) {
  const ConsString wide = text("я" + std::string(kLetters));
  EXPECT_EQ(top_part(wide.substring(1, 1)).detail, "preallocated");
  for (const std::size_t count : {2, 12, 13}) {
    const ConsString part = wide.substring(1, count);
    const ConsString narrow = text(kLetters.substr(0, count));
    EXPECT_EQ(top_part(part).width, "utf-16");
    EXPECT_EQ(part, narrow);
    EXPECT_EQ(part.hash(), narrow.hash());
    EXPECT_EQ(text(kLetters).find(part, 0), 0);
  }
}

TEST(Cons, DetachDropsTheParentAndNarrows) {
  ConsString slice = text("я" + std::string(kLetters)).substring(1, 20);
  ConsString joined = slice + slice;
  slice.detach();
  EXPECT_EQ(part_kinds(slice), "sequential");
  EXPECT_EQ(top_part(slice).width, "latin-1");
  joined.detach();
  EXPECT_EQ(part_kinds(joined), "sequential");
}

TEST(Cons, FlattensWhenItsUnitsAreRead) {
  const std::vector<std::function<void(const ConsString&)>> reads{
      [](const auto& s) { s.at(0); },
      [](const auto& s) { s.last(); },
      [](const auto& s) { s.substring(1, 2); },
      [](const auto& s) { s.find(text("c"), 0); },
      [](const auto& s) { written(s); },
      [](const auto& s) { EXPECT_NE(s, unread("ac")); },
      [](const auto& s) { EXPECT_LT(s.compare(unread("ac")), 0); },
      [](const auto& s) { ConsString::InternTable().intern(s); }};
  for (const auto& read : reads) {
    const ConsString joined = unread("ab");
    const ConsString holder = joined + text("!");
    read(joined);
    EXPECT_EQ(part_kinds(joined), "sequential");
    EXPECT_EQ(part_kinds(holder), "cons cons sequential sequential");
  }
}

TEST(Cons, StaysATreeWhereAShortCutAnswers) {
  const ConsString joined = unread("ab");
  EXPECT_EQ(joined.length(), 28);
  EXPECT_EQ(joined.substring(0, 28), joined);
  EXPECT_NE(joined, unread("abc"));
  EXPECT_NE(joined, unread("bb"));
  EXPECT_LT(joined.compare(unread("bb")), 0);
  const ConsString hashed = unread("ac");
  EXPECT_NE(joined.hash(), hashed.hash());
  EXPECT_NE(joined, hashed);
  EXPECT_EQ(part_kinds(joined), "cons sequential sequential");
}

TEST(Cons, ASearchThatSizesAnswerFlattensNothing) {
  const ConsString joined = unread("ab");
  const ConsString longer = unread("abc");
  EXPECT_EQ(joined.find(longer, 0), kNotFound);
  EXPECT_EQ(joined.find(text("yz"), 27), kNotFound);
  EXPECT_EQ(joined.find(text(""), 5), 5);
  EXPECT_EQ(ops::find_in(joined, longer, 0), kNotFound);
  EXPECT_EQ(ops::find_in(joined, text(""), 5), 5);
  EXPECT_FALSE(ops::starts_with(joined, longer));
  EXPECT_EQ(part_kinds(joined), "cons sequential sequential");
  EXPECT_EQ(part_kinds(longer), "cons sequential sequential");
}

TEST(Cons, EachMatchSearchesTheReplacement) {
  const ConsString replacement = unread("ab");
  const auto searches = [&](std::string_view old) {
    return calls_to<&Kernels::find_8>([&] { ops::replace(text("a-b-c"), text(old), replacement); });
  };
  EXPECT_EQ(searches("+"), 1);
  EXPECT_EQ(part_kinds(replacement), "cons sequential sequential");
  EXPECT_EQ(searches("-"), 3 + 2);
  EXPECT_EQ(part_kinds(replacement), "sequential");
}

TEST(Cons, EqualsUsesCachedHashesOnlyForASliceOrAnUnreadCons) {
  const ConsString other = text("ac" + std::string(kLetters));
  const auto reads = [&other](const ConsString& string) {
    EXPECT_NE(string.hash(), other.hash());
    return calls_to<&Kernels::equal>([&] { EXPECT_FALSE(string == other); });
  };
  EXPECT_EQ(reads(text("ab" + std::string(kLetters))), 1);
  EXPECT_EQ(reads(unread("-ab").substring(1, 28)), 0);
  const ConsString joined = unread("ab");
  EXPECT_EQ(reads(joined), 0);
  ConsString(joined).last();
  EXPECT_EQ(reads(joined), 1);
}

// A string is read only at the end here, so that flattening meets trees of every form.
TEST(Cons, FlattensSharedTreesOfMixedWidths) {
  Random random(13);
  for (int round = 0; round < 200; ++round) {
    std::vector<std::pair<ConsString, std::string>> pool;
    for (const char* leaf : {"a", "été", "я", "😀 and a longer one"}) {
      pool.emplace_back(text(leaf), leaf);
    }
    pool.emplace_back(text(kLetters).substring(3, 15), kLetters.substr(3, 15));
    for (int step = 0; step < 16; ++step) {
      const auto& left = pool[random.below(pool.size())];
      const auto& right = pool[random.below(pool.size())];
      pool.emplace_back(left.first + right.first, left.second + right.second);
      if (random.below(8) == 0) pool[random.below(pool.size())].first.last();
    }
    for (; !pool.empty(); pool.pop_back()) {
      const auto& [joined, expected] = pool.back();
      joined.check_invariants();
      ASSERT_EQ(joined.hash(), text(expected).hash());
      ASSERT_EQ(written(joined), expected);
    }
  }
}

TEST(Cons, RepeatDoublesUpToTheMaximumLength) {
  const ConsString longest = text("a").repeat((1 << 29) - 24);
  Outline outline;
  longest.describe(outline);
  EXPECT_LT(outline.parts().size(), 4 * 29);
  EXPECT_EQ(longest.length(), (1 << 29) - 24);
  EXPECT_THROW(longest + text("a"), std::length_error);
  EXPECT_THROW(text("a").repeat((1 << 29) - 23), std::length_error);
}

TEST(Cons, LargeDecodedStringsAreExternal) {
  EXPECT_EQ(top_part(text(std::string(1'031'912, 'a'))).kind, "sequential");
  const ConsString slice =
      text(std::string(1'031'887, '-').append(kLetters)).substring(1'031'887, 99);
  EXPECT_EQ(part_kinds(slice), "sliced external resource");
  EXPECT_EQ(written(slice), kLetters);
}

// The values are those of Name::GetIdentityHash under Node.js 20.20 with --hash-seed=1.
TEST(Cons, HashesAsV8Does) {
  const std::vector<std::pair<std::string, std::size_t>> known{{"", 294921},
                                                               {"a", 14385563},
                                                               {"hello", 605467987},
                                                               {"café", 122341127},
                                                               {"привет", 449244969},
                                                               {"a😀b", 665317031},
                                                               {"0", 16777216},
                                                               {"042", 184754595},
                                                               {std::string(16383, 'x'), 699028888},
                                                               {std::string(16384, 'x'), 16384}};
  for (const auto& [utf8, hash] : known) EXPECT_EQ(text(utf8).hash(), hash) << utf8.substr(0, 12);
}

TEST(Cons, AnArrayIndexHashesToItsDigitCountAndValue) {
  EXPECT_EQ(text("9999999").hash(), 7 << 24 | 9'999'999);
}

TEST(Cons, InternalizesInPlaceButCopiesASlice) {
  ConsString::InternTable table;
  const ConsString whole = text(kLetters);
  EXPECT_EQ(top_part(table.intern(whole)).block, top_part(whole).block);
  EXPECT_EQ(part_kinds(whole), "internalized");
  EXPECT_EQ(top_part(table.intern(text("abc") + whole.substring(3, 99))).block,
            top_part(whole).block);
  EXPECT_EQ(part_kinds(table.intern(whole.substring(1, 20))), "internalized");
}

TEST(Cons, EqualStringsFromDifferentTablesAreEqual) {
  ConsString::InternTable first;
  auto second = std::make_unique<ConsString::InternTable>();
  const ConsString from_second = second->intern(text("name"));
  EXPECT_EQ(first.intern(from_second), from_second);
  second = nullptr;
  EXPECT_EQ(ConsString::InternTable().intern(text("name")), from_second);
}

TEST(Cons, RefusesMoreTablesThanItCanTellApart) {
  const std::vector<ConsString::InternTable> tables(255);
  EXPECT_THROW(ConsString::InternTable(), std::length_error);
}

}  // namespace
}  // namespace strbench
