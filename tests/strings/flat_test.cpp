// What is particular to MRI's strings.
#include "impls/strings/flat/flat.h"

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "impls/strings/operations.h"
#include "tests/strings/kernel_calls.h"
#include "tests/strings/parts.h"

namespace strbench {
namespace {

using enum CodeRange;

constexpr std::string_view kLong = "abcdefghijklmnopqrstuvwxyz0123456789";

Flat text(std::string_view utf8) { return Flat::from_utf8(utf8); }
Flat unscanned(std::string_view bytes) { return Flat::from_bytes(bytes, Encoding::kUtf8); }
Flat scanned(std::string_view bytes, Encoding encoding = Encoding::kUtf8) {
  Flat result = Flat::from_bytes(bytes, encoding);
  result.code_range();
  return result;
}

Flat with_range(CodeRange range) {
  if (range == kUnknown) return unscanned("a");
  if (range == kBroken) return scanned("\xE3");
  return text(range == kAscii ? "a" : "é");
}

const char* address(const Cow& string) { return string.storage().data(); }

TEST(Flat, Embeds23Bytes) {
  EXPECT_EQ(part_kinds(text(kLong.substr(0, 23))), "embedded");
  EXPECT_EQ(part_kinds(text(kLong.substr(0, 24))), "buffer");
}

TEST(Flat, AppendGrowsToTwiceTheCapacityPlusOne) {
  Flat out;
  std::vector<std::size_t> capacities{out.storage().capacity()};
  while (out.byte_size() < 200) {
    out.append(text("x"));
    const std::size_t capacity = out.storage().capacity();
    if (capacity != capacities.back()) capacities.push_back(capacity);
  }
  EXPECT_EQ(capacities, (std::vector<std::size_t>{23, 47, 95, 191, 383}));
  out.append(text("x").repeat(1000));
  EXPECT_EQ(out.storage().capacity(), 1535);
}

TEST(Flat, ConcatHasNoSpareRoom) { EXPECT_EQ((text(kLong) + text("!")).storage().capacity(), 37); }

TEST(Flat, JoinsPropagateTheCodeRange) {
  const struct {
    CodeRange left, right, concat, append;
  } rules[] = {{kAscii, kAscii, kAscii, kAscii},       {kAscii, kValid, kValid, kValid},
               {kAscii, kBroken, kBroken, kBroken},    {kAscii, kUnknown, kUnknown, kAscii},
               {kValid, kAscii, kValid, kValid},       {kValid, kValid, kValid, kValid},
               {kValid, kBroken, kBroken, kBroken},    {kValid, kUnknown, kUnknown, kValid},
               {kBroken, kAscii, kUnknown, kUnknown},  {kBroken, kBroken, kUnknown, kUnknown},
               {kUnknown, kAscii, kUnknown, kUnknown}, {kUnknown, kUnknown, kUnknown, kUnknown}};
  for (const auto& rule : rules) {
    SCOPED_TRACE(&rule - rules);
    Flat left = with_range(rule.left);
    EXPECT_EQ((left + with_range(rule.right)).cached_code_range(), rule.concat);
    left.append(with_range(rule.right));
    EXPECT_EQ(left.cached_code_range(), rule.append);
  }
}

TEST(Flat, AppendScansItsArgumentOnlyToKeepAKnownCodeRange) {
  const Flat tail = unscanned("é");
  unscanned("a").append(tail);
  EXPECT_EQ(tail.cached_code_range(), kUnknown);
  Flat empty = unscanned("");
  empty.append(tail);
  EXPECT_EQ(tail.cached_code_range(), kValid);
  EXPECT_EQ(empty.cached_code_range(), kValid);
}

TEST(Flat, SlicesPropagateTheCodeRange) {
  EXPECT_EQ(text("abc").substring(1, 1).cached_code_range(), kAscii);
  EXPECT_EQ(text("aéc").substring(0, 1).cached_code_range(), kAscii);
  EXPECT_EQ(text("aéc").substring(1, 1).cached_code_range(), kValid);
  EXPECT_EQ(scanned("a\xE3").substring(0, 1).cached_code_range(), kUnknown);
  EXPECT_EQ(scanned("a\xE3").substring(0, 0).cached_code_range(), kAscii);
  EXPECT_EQ(text("abc").byte_slice(1, 1).cached_code_range(), kAscii);
  EXPECT_EQ(text("aéc").byte_slice(0, 1).cached_code_range(), kUnknown);
}

TEST(Flat, SpliceKeepsTheCodeRangeOfAsciiTextOnly) {
  Flat edited = text("abc");
  edited.splice(1, 1, text("é"));
  EXPECT_EQ(edited.cached_code_range(), kValid);
  edited.splice(0, 1, text("x"));
  EXPECT_EQ(edited.cached_code_range(), kUnknown);
}

TEST(Flat, SetByteRechecksOneCharacterOfAHeapString) {
  const auto after = [](Flat string, std::size_t offset, std::uint8_t byte) {
    string.set_byte(offset, byte);
    string.check_invariants();
    return string.cached_code_range();
  };
  const Flat wide = text("é") + text(kLong);
  EXPECT_EQ(after(text("abc"), 0, 'x'), kUnknown);
  EXPECT_EQ(after(text(kLong), 0, 'x'), kAscii);
  EXPECT_EQ(after(text(kLong), 0, 0xC3), kBroken);
  EXPECT_EQ(after(scanned(kLong, Encoding::kBinary), 0, 0xC3), kValid);
  EXPECT_EQ(after(wide, 1, 0xA8), kValid);
  EXPECT_EQ(after(wide, 1, 'x'), kBroken);
  EXPECT_EQ(after(wide, 0, 'x'), kUnknown);
  EXPECT_EQ(after(wide, 2, 'x'), kUnknown);
}

TEST(Flat, ForceEncodingForgetsTheCodeRangeAndLengthFindsIt) {
  Flat body = text("é");
  body.force_encoding(Encoding::kUtf8);
  EXPECT_EQ(body.cached_code_range(), kUnknown);
  EXPECT_EQ(body.length(), 1);
  EXPECT_EQ(body.cached_code_range(), kValid);
}

// Which of them scan is as in Ruby 3.1.2.
TEST(Flat, OnlySomeReadsFindAnUnknownCodeRange) {
  const auto scans = [](const std::function<void(const Flat&)>& read) {
    const Flat unread = unscanned("éa é b");
    read(unread);
    return unread.cached_code_range() != kUnknown;
  };
  const Flat space = text(" ");
  EXPECT_FALSE(scans([](const Flat& s) { EXPECT_EQ(s.at(3), U'é'); }));
  EXPECT_FALSE(scans([](const Flat& s) { EXPECT_EQ(s.last(), U'b'); }));
  EXPECT_FALSE(scans([](const Flat& s) { EXPECT_EQ(s.substring(1, 3), text("a é")); }));
  EXPECT_FALSE(scans([](const Flat& s) { EXPECT_EQ(ops::character_at(s, 3), text("é")); }));
  EXPECT_FALSE(scans([](const Flat& s) { EXPECT_EQ(ops::strip(s, 1, 2), text("a é")); }));
  EXPECT_FALSE(scans([&](const Flat& s) { EXPECT_EQ(s.find(space, 0), 2); }));
  EXPECT_FALSE(scans([&](const Flat& s) { EXPECT_EQ(ops::find_in(s, space, 0), 2); }));
  EXPECT_TRUE(scans([&](const Flat& s) { s.find(space, 1); }));
  EXPECT_TRUE(scans([&](const Flat& s) { ops::find_in(s, space, 1); }));
  EXPECT_TRUE(scans([&](const Flat& s) { ops::rfind_in(s, space, 0); }));
  EXPECT_TRUE(scans([&](const Flat& s) { ops::split(s, space, 2, [](Flat&&) {}); }));
  EXPECT_TRUE(scans([](const Flat& s) { ops::borrow(s, 0, 1, [](ops::Borrowed) {}); }));
}

TEST(Flat, AWalkFindsTheCharactersThatAScanWould) {
  const std::string bytes = std::string(kLong) + "é\xE3\x81 and 😀\x82" + std::string(kLong);
  const Flat known = scanned(bytes);
  const Flat unknown = unscanned(bytes);
  for (std::size_t i = 0; i < known.length(); ++i) {
    EXPECT_EQ(unknown.at(i), known.at(i));
    const Flat piece = known.substring(i, 9);
    EXPECT_EQ(unknown.substring(i, 9), piece);
    EXPECT_EQ(unknown.find(piece, 0), known.find(piece, 0));
  }
  EXPECT_THROW(unknown.at(known.length()), std::out_of_range);
  EXPECT_THROW(unknown.substring(known.length() + 1, 0), std::out_of_range);
  EXPECT_EQ(unknown.cached_code_range(), kUnknown);
}

TEST(Flat, CountsTheWholeTextToCheckAPosition) {
  Flat wide = text("é").repeat(100);
  const Flat absent = text("x");  // So that nothing is counted to give a match's position.
  const auto counts = [](auto use) { return calls_to<&Kernels::count_utf8>(use); };
  EXPECT_EQ(counts([&] { wide.find(absent, 0); }), 0);
  EXPECT_EQ(counts([&] { wide.find(absent, 1); }), 1);
  EXPECT_EQ(counts([&] { ops::find_in(wide, absent, 0); }), 0);
  EXPECT_EQ(counts([&] { ops::find_in(wide, absent, 1); }), 1);
  EXPECT_EQ(counts([&] { ops::rfind_in(wide, absent, 0); }), 2);
  EXPECT_EQ(counts([&] { ops::starts_with(wide, absent); }), 0);
  EXPECT_EQ(counts([&] { wide.splice(0, 1, absent); }), 1);
}

TEST(Flat, AReplacementKnowsItsCodeRange) {
  EXPECT_EQ(ops::replace(text("aéb"), text("é"), text("e")).cached_code_range(), kAscii);
}

TEST(Flat, EachBadByteIsOneCharacter) {
  EXPECT_EQ(unscanned("\xE3\x81").length(), 2);
  EXPECT_EQ(unscanned("\xF0\x9F\x98").length(), 3);
  EXPECT_EQ(unscanned("\xC0\x80").length(), 2);
  EXPECT_EQ(unscanned("\xED\xA0\x80").length(), 3);
  EXPECT_EQ((scanned("\xE3") + scanned("\x81\x82")).length(), 1);
}

TEST(Flat, ABrokenNeedleMatchesNoPartOfACharacter) {
  const Flat haystack = unscanned("\xE3\x81\x82\x82\xE3");
  EXPECT_EQ(haystack.find(unscanned("\x82"), 0), 1);
  EXPECT_EQ(haystack.find(unscanned("\xE3"), 0), 2);
  EXPECT_EQ(haystack.find(unscanned("\x81"), 0), kNotFound);
}

TEST(Flat, HashMixesInTheEncodingUnlessAscii) {
  EXPECT_EQ(text("abc").hash(), siphash13("abc"));
  EXPECT_EQ(scanned("abc", Encoding::kBinary).hash(), siphash13("abc"));
  EXPECT_NE(text("é").hash(), scanned("é", Encoding::kBinary).hash());
}

TEST(Flat, SharesNothing) {
  const Flat parent = text(kLong);
  EXPECT_EQ(part_kinds(Flat(parent)), "buffer");
  EXPECT_EQ(part_kinds(parent.substring(1, kLong.size())), "buffer");
}

TEST(Cow, SharesCopiesAndTailsThatAreTooLongToEmbed) {
  const Cow parent = Cow::from_utf8(kLong);
  EXPECT_EQ(part_kinds(parent.substring(1, 34)), "buffer");
  EXPECT_EQ(part_kinds(parent.substring(13, 23)), "embedded");
  EXPECT_EQ(part_kinds(parent), "buffer");
  EXPECT_EQ(address(parent.substring(12, 24)), address(parent) + 12);
  EXPECT_EQ(address(parent.byte_slice(12, 24)), address(parent) + 12);
  EXPECT_EQ(address(Cow(parent)), address(parent));
  EXPECT_EQ(part_kinds(parent), "shared");
}

TEST(Cow, ARepeatOfOneSharesButAJoinOfOneCopies) {
  const Cow only = Cow::from_utf8(kLong);
  const std::array parts{&only};
  EXPECT_EQ(part_kinds(ops::join(Cow(), parts)), "buffer");
  EXPECT_EQ(part_kinds(ops::concatenate<Cow>(parts)), "buffer");
  EXPECT_EQ(address(only.repeat(1)), address(only));
}

TEST(Cow, TheNextWriteCopiesEvenWhenTheOtherSharerIsDead) {
  Cow survivor = Cow::from_utf8(kLong);
  const char* before = address(survivor);
  survivor.set_byte(0, 'x');
  EXPECT_EQ(address(survivor), before);

  EXPECT_EQ(address(Cow(survivor)), before);
  survivor.set_byte(0, 'y');
  EXPECT_NE(address(survivor), before);
  EXPECT_EQ(part_kinds(survivor), "buffer");
}

TEST(Cow, DetachCopiesATailButNotAWholeString) {
  const Cow parent = Cow::from_utf8(kLong);
  Cow tail = parent.substring(1, kLong.size());
  tail.detach();
  EXPECT_EQ(part_kinds(tail), "buffer");
  Cow whole = parent;
  whole.detach();
  EXPECT_EQ(address(whole), address(parent));
}

}  // namespace
}  // namespace strbench
