#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "workloads/inputs/prose.h"
#include "workloads/inputs/source.h"
#include "workloads/inputs/unicode.h"

namespace strbench {
namespace {

Source with_corpus(const std::string& contents) {
  const std::string path =
      testing::TempDir() + testing::UnitTest::GetInstance()->current_test_info()->name();
  std::ofstream(path, std::ios::binary) << contents;
  return {1, {.corpora = {{"mine", path}}}};
}

double bytes_per_character(std::string_view kind) {
  constexpr std::size_t kLength = 50000;
  return static_cast<double>(to_utf8(Source(1, {}).text(kind, kLength)).size()) / kLength;
}

TEST(Random, GivesSplitMix64sSequence) {
  Random random(0);
  EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
}

TEST(Checksum, IsZlibsCrc32) {
  Checksum checksum;
  EXPECT_EQ(checksum.hex(), "00000000");
  checksum.add("1234");
  checksum.add(std::string_view());
  checksum.add("56789");
  EXPECT_EQ(checksum.hex(), "cbf43926");
}

TEST(Unicode, ConvertsAsTheCompilerDoes) {
  EXPECT_EQ(to_utf8(U"aéя€😀"), "aéя€😀");
  EXPECT_EQ(to_utf32("aéя€😀"), U"aéя€😀");
  EXPECT_EQ(to_utf16(U"aéя€😀"), u"aéя€😀");
  EXPECT_EQ(astral_note("aéя€"), "");
  EXPECT_NE(astral_note("😀"), "");
}

TEST(Prose, NeedsItsKindsWidthAtEveryLength) {
  const std::map<std::string, std::pair<char32_t, char32_t>> widest = {
      {"ascii", {0x20, 0x7E}},   {"latin1", {0x80, 0xFF}},      {"cyrillic", {0x400, 0x4FF}},
      {"cjk", {0x3000, 0xFFFF}}, {"emoji", {0x10000, 0x1FFFF}}, {"mostly-ascii", {0x2019, 0x2019}}};
  Random random(7);
  for (const std::string& kind : prose_kinds()) {
    for (std::size_t length = 1; length < 200; ++length) {
      const std::u32string text = generate_prose(kind, length, random);
      ASSERT_EQ(text.size(), length);
      ASSERT_GE(std::ranges::max(text), widest.at(kind).first) << kind << " " << length;
      ASSERT_LE(std::ranges::max(text), widest.at(kind).second) << kind << " " << length;
      ASSERT_GE(std::ranges::min(text), U' ');
    }
  }
}

TEST(Prose, MixesByteWidthsAsRealTextDoes) {
  EXPECT_EQ(bytes_per_character("ascii"), 1);
  EXPECT_NEAR(bytes_per_character("latin1"), 1.04, 0.01);
  EXPECT_NEAR(bytes_per_character("cyrillic"), 1.81, 0.03);
  EXPECT_NEAR(bytes_per_character("cjk"), 2.85, 0.05);
  EXPECT_NEAR(bytes_per_character("mostly-ascii"), 1.001, 0.0007);
}

// Results from different compilers and CPUs are comparable only if the input is the same.
TEST(Source, DrawsTheSameOnEveryPlatform) {
  Source source(1, {});
  for (const std::string& kind : prose_kinds()) source.lines(kind);
  source.trace(kGeneratedTrace);
  EXPECT_EQ(source.fingerprint(), "08fb2984");
}

TEST(Source, FingerprintFollowsTheSeedAndTheCorpus) {
  const auto fingerprint = [](Source source, std::string_view kind) {
    source.lines(kind);
    return source.fingerprint();
  };
  EXPECT_NE(fingerprint({1, {}}, "ascii"), fingerprint({2, {}}, "ascii"));
  const std::string two_lines = fingerprint(with_corpus("a\nbc"), "mine");
  EXPECT_NE(fingerprint(with_corpus("ab\nc"), "mine"), two_lines);
  EXPECT_EQ(fingerprint(with_corpus("\na\n\nbc\n"), "mine"), two_lines);
}

TEST(Source, ReadsOnThroughACorpusAndWrapsAround) {
  Source source = with_corpus("aя😀");
  EXPECT_EQ(source.text("mine", 2), U"aя");
  EXPECT_EQ(source.text("mine", 5), U"😀aя😀a");
}

TEST(Source, KeepsEveryNonEmptyLine) {
  const std::vector<std::string> expected = {"один", " ", "two"};
  EXPECT_EQ(with_corpus("\nодин\n\n \ntwo").lines("mine"), expected);
}

TEST(Source, RefusesUnknownNames) {
  Source source(1, {});
  EXPECT_THROW(source.text("klingon", 1), std::invalid_argument);
  EXPECT_THROW(source.trace("mine"), std::invalid_argument);
}

TEST(Trace, ParsesInsertionsThatLookLikeHeaders) {
  const std::vector<Patch> patches = parse_trace("0 0 8\n\n1 2 3\n 3 1 4\n😀0 2 0\n");
  ASSERT_EQ(patches.size(), 3U);
  EXPECT_EQ(replay(patches), " 😀 3\n ");
  EXPECT_THROW(parse_trace("0 0 5\nabc"), std::invalid_argument);
  EXPECT_THROW(replay({{.position = 1}}), std::invalid_argument);
}

TEST(Trace, ReplaysAsAPlainStringDoes) {
  Random random(3);
  const std::vector<Patch> patches = generate_trace(random);
  std::string document;
  for (const Patch& patch : patches)
    document.replace(patch.position, patch.deleted, patch.inserted);
  EXPECT_EQ(replay(patches), document);
}

}  // namespace
}  // namespace strbench
