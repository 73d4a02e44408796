// What is particular to the JDK's and the CLR's strings.
#include "impls/strings/compact/compact.h"

#include <gtest/gtest.h>

#include <array>
#include <stdexcept>
#include <string>
#include <vector>

#include "impls/strings/clr/clr.h"
#include "impls/strings/operations.h"
#include "tests/strings/kernel_calls.h"
#include "tests/strings/parts.h"

namespace strbench {
namespace {

using units::Coder;

template <typename S>
class Canonical : public testing::Test {};
using CanonicalStrings = testing::Types<CompactString, ClrCompactString>;
TYPED_TEST_SUITE(Canonical, CanonicalStrings);

TYPED_TEST(Canonical, IsWideFromU0100) {
  EXPECT_EQ(top_part(TypeParam::from_utf8("a\u00FF")).width, "latin-1");
  EXPECT_EQ(top_part(TypeParam::from_utf8("a\u0100")).width, "utf-16");
}

TYPED_TEST(Canonical, NarrowsWhenTheLastWideCharacterGoes) {
  TypeParam text = TypeParam::from_utf8("café я tea");
  EXPECT_EQ(top_part(text.substring(0, 5)).width, "latin-1");
  EXPECT_EQ(top_part(text.substring(0, 6)).width, "utf-16");
  text.splice(5, 1, TypeParam::from_utf8("or"));
  EXPECT_EQ(top_part(text).width, "latin-1");
  EXPECT_EQ(text, TypeParam::from_utf8("café or tea"));
}

TYPED_TEST(Canonical, BuilderWidensWhatItHoldsAlready) {
  typename TypeParam::Builder builder;
  std::string expected;
  for (const char* piece : {"é, and more than sixteen units", "!", "я", "é", "😀"}) {
    builder.append(TypeParam::from_utf8(piece));
    expected += piece;
  }
  const TypeParam built = std::move(builder).build();
  EXPECT_EQ(top_part(built).width, "utf-16");
  EXPECT_EQ(written(built), expected);
}

template <typename S>
class AlwaysWide : public testing::Test {};
using WideStrings = testing::Types<Utf16String, ClrString>;
TYPED_TEST_SUITE(AlwaysWide, WideStrings);

TYPED_TEST(AlwaysWide, LendsItsOwnStorageEvenForAscii) {
  const TypeParam text = TypeParam::from_utf8("plain").substring(1, 3);
  const Outline::Part part = top_part(text);
  EXPECT_EQ(part.width, "utf-16");
  const void* lent = nullptr;
  text.with_utf16([&lent](std::u16string_view units) { lent = units.data(); });
  const std::size_t header = std::is_same_v<TypeParam, ClrString> ? 20 : 40;
  EXPECT_EQ(lent, static_cast<const char*>(part.block) + header);
}

TEST(Compact, PassesAsciiStorageOnDirectly) {
  const auto text = CompactString::from_utf8(std::string(10'000, 'a'));
  std::vector<const void*> chunks;
  text.write_utf8([&chunks](std::string_view chunk) { chunks.push_back(chunk.data()); });
  EXPECT_EQ(chunks, std::vector<const void*>{static_cast<const char*>(top_part(text).block) + 40});
}

TEST(Compact, EncodesPairsThatStraddleTheEndOfAChunk) {
  for (const std::string prefix : {"", "a"}) {
    std::string utf8 = prefix;
    for (int i = 0; i < 3000; ++i) utf8 += "😀";
    EXPECT_EQ(written(CompactString::from_utf8(utf8)), utf8);
  }
}

TEST(Compact, LimitCountsBytes) {
  EXPECT_THROW(CompactString::from_utf8("a").repeat(std::size_t{1} << 31), std::length_error);
  EXPECT_THROW(CompactString::from_utf8("я").repeat(std::size_t{1} << 30), std::length_error);
}

// The values are OpenJDK 17's, read as unsigned.
TEST(Compact, HashesAsJavaDoes) {
  std::string fox;
  for (int i = 0; i < 20; ++i) fox += "The quick brown fox. ";
  const std::vector<std::pair<std::string, std::size_t>> known{
      {"hello", 99162322}, {"café", 3045921}, {"привет", 2093147784},
      {"a😀b", 57849694},  {"f5a5a608", 0},   {fox, 478490432}};
  for (const auto& [utf8, hash] : known) {
    EXPECT_EQ(CompactString::from_utf8(utf8).hash(), hash) << utf8;
    EXPECT_EQ(Utf16String::from_utf8(utf8).hash(), hash) << utf8;
  }
}

TEST(Compact, CopiesShareTheCachedHashEvenWhenItIsZero) {
  const auto text = CompactString::from_utf8("f5a5a608");
  EXPECT_EQ(top_part(text).detail, "");
  EXPECT_EQ(CompactString(text).hash(), 0);
  EXPECT_EQ(top_part(text).detail, "hash cached");
}

TEST(Compact, AJoinOfOnePartCopiesItWhereTheClrDoesNot) {
  const auto copies = [](const auto& only) {
    return top_part(ops::join(only, std::array{&only})).block != top_part(only).block;
  };
  EXPECT_TRUE(copies(CompactString::from_utf8("only")));
  EXPECT_FALSE(copies(ClrString::from_utf8("only")));
}

TEST(Clr, OrdersAStringAgainstItselfUnreadWhereTheJdkDoesNot) {
  const auto reads = [](const auto& text) {
    return calls_to<&Kernels::mismatch_16_16>([&] { EXPECT_EQ(text.compare(text), 0); });
  };
  EXPECT_EQ(reads(ClrString::from_utf8("same")), 0);
  EXPECT_EQ(reads(Utf16String::from_utf8("same")), 1);
}

// The capacities that a builder passes through as it takes `size` units one at a time.
template <typename Builder>
std::vector<std::size_t> capacities(Builder& builder, std::size_t size) {
  std::vector<std::size_t> seen{builder.capacity()};
  for (std::size_t i = 0; i < size; ++i) {
    builder.append({"x", 1, Coder::kLatin1, false});
    if (builder.capacity() != seen.back()) seen.push_back(builder.capacity());
  }
  return seen;
}

// The capacities are OpenJDK 17's.
TEST(Compact, BuilderGrowsAsJavasDoes) {
  jdk::StringBuilder<Coder::kLatin1> builder;
  EXPECT_EQ(capacities(builder, 300), (std::vector<std::size_t>{16, 34, 70, 142, 286, 574}));
  const std::string large(2000, 'y');
  builder.append({large.data(), 2000, Coder::kLatin1, false});
  EXPECT_EQ(builder.capacity(), 2300);
  builder.append({reinterpret_cast<const char*>(u"п"), 1, Coder::kUtf16, false});
  EXPECT_EQ(builder.capacity(), 4602);
}

TEST(Clr, BuilderDoublesUntilItsChunksHold8000Units) {
  clr::StringBuilder<Coder::kUtf16> builder;
  EXPECT_EQ(
      capacities(builder, 20'000),
      (std::vector<std::size_t>{16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16192, 24192}));
}

TEST(Clr, RefusesMoreThanItsMaximumLength) {
  EXPECT_THROW(ClrCompactString::from_utf8("a").repeat(0x3FFFFFE0), std::length_error);
}

// The vectors are from .NET's MarvinTests.cs, whose 64-bit results GetHashCode folds in half.
TEST(Clr, HashIsMarvin32) {
  const std::vector<std::pair<std::string_view, std::uint64_t>> known{
      {"", 0x30ED35C100CD3C7D},
      {"\xAF", 0x48E73FC77D75DDC1},
      {"\xE7\x0F", 0xB5F6E1FC485DBFF8},
      {"\x37\xF4\x95", 0xF0B07C789B8CF7E8},
      {"\x86\x42\xDC\x59", 0x7008F2E87E9CF556},
      {"\xAB\x42\x7E\xA8\xD1\x0F\xC7", 0xE11847E4F0678C41}};
  for (const auto& [bytes, hash] : known) {
    EXPECT_EQ(marvin32(bytes, 0x4FB61A001BDBCC), static_cast<std::uint32_t>(hash ^ hash >> 32));
  }
  EXPECT_EQ(ClrString::from_utf8("hi").hash(), marvin32({reinterpret_cast<const char*>(u"hi"), 4},
                                                        clr::String<Coder::kUtf16>::kHashSeed));
}

}  // namespace
}  // namespace strbench
