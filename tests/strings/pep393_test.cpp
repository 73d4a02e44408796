// What is particular to CPython's strings.
#include "impls/strings/pep393/pep393.h"

#include <gtest/gtest.h>

#include <string>

#include "impls/strings/operations.h"
#include "tests/strings/kernel_calls.h"
#include "tests/strings/parts.h"

namespace strbench {
namespace {

Pep393String str(std::string_view utf8) { return Pep393String::from_utf8(utf8); }

// A string with one owner and room to spare, as it is in the middle of a loop of appends.
Pep393String growing_str(std::string_view unit) {
  Pep393String text = str(unit).repeat(1000);
  text.append(str(unit));
  return text;
}

bool appends_in_place(Pep393String& text, std::string_view added) {
  const void* const before = top_part(text).block;
  text.append(str(added));
  return top_part(text).block == before;
}

TEST(Pep393, HasTheSizesThatGetsizeofReports) {
  EXPECT_EQ(top_part(str("ab")).detail, "51 bytes");
  EXPECT_EQ(top_part(str("éa")).detail, "75 bytes");
  EXPECT_EQ(top_part(str("яa")).detail, "78 bytes");
  EXPECT_EQ(top_part(str("😀a")).detail, "84 bytes");
  EXPECT_EQ(top_part(ops::encode(str("ab"))).detail, "35 bytes");
}

TEST(Pep393, OneCharacterWidensAllAndAPartNarrowsAgain) {
  const Pep393String text = str("abéя") + str("😀");
  EXPECT_EQ(top_part(text).width, "ucs-4");
  EXPECT_EQ(top_part(text.substring(0, 4)).width, "ucs-2");
  EXPECT_EQ(top_part(text.substring(0, 3)).width, "latin-1");
  EXPECT_EQ(top_part(text.substring(0, 2)).width, "ascii");
}

TEST(Pep393, SharesTheEmptyStringAndLatin1Characters) {
  EXPECT_EQ(top_part(str("")).detail, "preallocated");
  EXPECT_EQ(top_part(str("é")).detail, "preallocated");
  EXPECT_EQ(top_part(str("яé").substring(1, 1)).detail, "preallocated");
  EXPECT_NE(top_part(ops::character_at(str("яé"), 0)).block, nullptr);
}

TEST(Pep393, AppendsInPlaceOnlyWhatItsKindHolds) {
  Pep393String wide = growing_str("я");
  EXPECT_TRUE(appends_in_place(wide, "é"));
  EXPECT_FALSE(appends_in_place(wide, "😀"));
  Pep393String ascii = growing_str("a");
  EXPECT_TRUE(appends_in_place(ascii, "b"));
  EXPECT_FALSE(appends_in_place(ascii, "é"));
}

TEST(Pep393, ASecondOwnerOrAHashMakesAnAppendCopy) {
  Pep393String shared = growing_str("a");
  const Pep393String other_owner = shared;
  EXPECT_FALSE(appends_in_place(shared, "b"));
  EXPECT_EQ(other_owner.last(), U'a');
  Pep393String hashed = growing_str("a");
  hashed.hash();
  EXPECT_FALSE(appends_in_place(hashed, "b"));
}

TEST(Pep393, ASmallBlockMovesWheneverItOutgrowsItsSizeClass) {
  Pep393String text = str("ab");
  text.append(str("c"));
  EXPECT_EQ(top_part(text).detail, "64 bytes");
  EXPECT_TRUE(appends_in_place(text, "defghijklmno"));
  EXPECT_FALSE(appends_in_place(text, "p"));
  EXPECT_EQ(top_part(text).detail, "80 bytes");
}

TEST(Pep393, CachesUtf8OnlyWhenAskedForItsSizeAndUntilAnAppend) {
  Pep393String text = growing_str("я");
  const std::string utf8 = written(text);
  ops::encode(text);
  EXPECT_EQ(part_kinds(text), "str");
  EXPECT_EQ(ops::utf8_size(text), utf8.size());
  EXPECT_EQ(part_kinds(text), "str cache");
  EXPECT_EQ(written(text), utf8);
  EXPECT_TRUE(appends_in_place(text, "a"));
  EXPECT_EQ(written(text), utf8 + "a");
  EXPECT_EQ(ops::utf8_size(str("é")), 2);
  EXPECT_EQ(part_kinds(str("é")), "str");
}

TEST(Pep393, FindsNoHalvesOfUcs4Characters) {
  // U+10041 and U+20041 share their low half, and U+0001 is the high half of the first.
  const Pep393String text = str("\U00010041\U00020041A");
  EXPECT_EQ(text.find(str("A"), 0), 2);
  EXPECT_EQ(text.find(str("\U00020041"), 0), 1);
  EXPECT_EQ(text.find(str("\x01"), 0), kNotFound);
}

TEST(Pep393, SetsAByteInPlace) {
  auto bytes = ops::from_binary<Pep393String>("abc");
  const void* const before = top_part(bytes).block;
  ops::set_byte(bytes, 1, 0xFF);
  EXPECT_EQ(top_part(bytes).block, before);
}

TEST(Pep393, OnlyAReplacementKnowsThatAsciiHoldsNoLatin1) {
  const Pep393String ascii = str("plain text");
  const auto searches = [](auto use) { return calls_to<&Kernels::find_8>(use); };
  EXPECT_EQ(searches([&] { ops::replace(ascii, str("é"), str("e")); }), 0);
  EXPECT_EQ(searches([&] { ascii.find(str("é"), 0); }), 1);
}

}  // namespace
}  // namespace strbench
