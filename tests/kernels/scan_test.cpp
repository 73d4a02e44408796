// The kernels that classify and count.
#include <algorithm>
#include <array>
#include <vector>

#include "tests/kernels/every_isa.h"

namespace strbench::kernel_tests {
namespace {

testing::AssertionResult scans_right(const Kernels& kernel, const char* held,
                                     const std::string& bytes) {
  const auto length = well_formed_length(bytes);
  Utf8Scan expected = {CodeRange::kBroken, 0};
  if (length) expected = {*length == bytes.size() ? CodeRange::kAscii : CodeRange::kValid, *length};
  const Utf8Scan scan = kernel.scan_utf8(held, bytes.size());
  if (scan.range == expected.range && scan.count == expected.count)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "range " << static_cast<int>(scan.range) << " and count "
                                     << scan.count << " for " << testing::PrintToString(bytes);
}

// Where each character starts, and then the size.
template <typename Encode>
std::vector<std::size_t> starts_of(const std::u32string& text, Encode encode) {
  std::vector<std::size_t> starts = {0};
  for (const char32_t character : text)
    starts.push_back(starts.back() + encode({&character, 1}).size());
  return starts;
}

TEST_P(EveryIsa, AcceptsNarrowText) {
  for_each_size([&](std::size_t size) {
    const auto ascii = texts.noise<char>(size, 0x80);
    const auto latin1 = texts.noise<char16_t>(size, 0x100);
    for_each_place(size, [&](std::size_t place) {
      const char* bytes = first.hold(ascii, place);
      EXPECT_TRUE(kernel().is_ascii(bytes, size));
      EXPECT_EQ(kernel().scan_utf8(bytes, size).range, CodeRange::kAscii);
      EXPECT_EQ(kernel().scan_utf8(bytes, size).count, size);
      EXPECT_TRUE(kernel().fits_latin1(first.hold(latin1, place), size));
    });
  });
}

TEST_P(EveryIsa, NoticesOneWideUnit) {
  for_each_position([&](std::size_t size, std::size_t position, std::size_t place) {
    char* bytes = first.hold(std::string(size, '\x7F'), place);
    const std::size_t byte = 0x80 + texts.below(0x80);
    bytes[position] = static_cast<char>(byte);
    EXPECT_FALSE(kernel().is_ascii(bytes, size));
    EXPECT_EQ(kernel().scan_utf8(bytes, size).range, CodeRange::kBroken);
    EXPECT_EQ(kernel().max_byte(bytes, size), byte);

    char16_t* units = first.hold(std::u16string(size, 0xFF), place);
    units[position] = 0x100 << texts.below(8);
    EXPECT_FALSE(kernel().fits_latin1(units, size));
  });
}

TEST_P(EveryIsa, MeasuresUtf8) {
  for_each_size([&](std::size_t size) {
    const auto text = texts.of_utf8_size(size);
    const auto utf8 = as_utf8(text);
    const auto starts = starts_of(text, as_utf8);
    const std::size_t units = as_utf16(text).size();
    std::uint8_t greatest = 0;
    for (const std::uint8_t byte : utf8) greatest = std::max(greatest, byte);

    for_each_place(size, [&](std::size_t place) {
      const char* bytes = first.hold(utf8, place);
      const Utf8Scan scan = kernel().scan_utf8(bytes, size);
      EXPECT_EQ(scan.range, greatest < 0x80 ? CodeRange::kAscii : CodeRange::kValid);
      EXPECT_EQ(scan.count, text.size());
      EXPECT_EQ(kernel().count_utf8(bytes, size), text.size());
      EXPECT_EQ(kernel().utf16_length(bytes, size), units);
      EXPECT_EQ(kernel().max_byte(bytes, size), greatest);
      for (const std::size_t index :
           {texts.below(starts.size()), text.size() - 1, text.size(), size - 1, kNotFound}) {
        EXPECT_EQ(kernel().offset_utf8(bytes, size, index), starts[std::min(index, text.size())])
            << index;
      }
    });
  });
}

TEST_P(EveryIsa, MeasuresUtf16) {
  for_each_size([&](std::size_t size) {
    const auto text = texts.of_utf16_size(size);
    const auto utf16 = as_utf16(text);
    const auto starts = starts_of(text, as_utf16);
    for_each_place(size, [&](std::size_t place) {
      const char16_t* units = first.hold(utf16, place);
      EXPECT_EQ(kernel().count_utf16(units, size), text.size());
      for (const std::size_t index :
           {texts.below(starts.size()), text.size() - 1, text.size(), size - 1, kNotFound}) {
        EXPECT_EQ(kernel().offset_utf16(units, size, index), starts[std::min(index, text.size())])
            << index;
      }
    });
  });
}

TEST_P(EveryIsa, FindsALoneCharacterAmongContinuations) {
  for_each_position([&](std::size_t size, std::size_t position, std::size_t place) {
    char* bytes = first.hold(std::string(size, '\xBF'), place);
    bytes[position] = '\xC0';
    EXPECT_EQ(kernel().count_utf8(bytes, size), 1);
    EXPECT_EQ(kernel().offset_utf8(bytes, size, 0), position);
    EXPECT_EQ(kernel().offset_utf8(bytes, size, 1), size);
  });
}

TEST_P(EveryIsa, TalliesDoNotOverflow) {
  constexpr std::size_t kSize = 70'000;
  EXPECT_EQ(kernel().count_utf8(first.hold(std::string(kSize, '\x80'), 1), kSize), 0);
  EXPECT_EQ(kernel().count_utf16(first.hold(std::u16string(kSize, 0xDC00), 2), kSize), 0);
}

TEST_P(EveryIsa, ScansDamageAtEveryPosition) {
  const std::array<std::string, 13> pieces = {"\xC3\xA9",
                                              "\xE2\x82\xAC",
                                              "\xF0\x9F\x98\x80",
                                              "\xC3",
                                              "\xE2\x82",
                                              "\xF0\x9F\x98",
                                              "\xC3\xA9\x80",
                                              "\xC1\xBF",
                                              "\xE0\x9F\xBF",
                                              "\xED\xA0\x80",
                                              "\xF0\x8F\xBF\xBF",
                                              "\xF4\x90\x80\x80",
                                              "\xF0\x9F\x98\x80\x80"};
  for_each_position([&](std::size_t size, std::size_t position, std::size_t place) {
    // A character near the start keeps the scan from taking the rest as a run of ASCII.
    for (const std::string_view start : {"", "\xD0\xB6"}) {
      std::string bytes(size, 'a');
      bytes.replace(0, start.size(), start);
      bytes.replace(position, 0, pieces[texts.below(pieces.size())]);
      bytes.resize(size);
      EXPECT_TRUE(scans_right(kernel(), first.hold(bytes, place), bytes));
    }
  });
}

TEST_P(EveryIsa, ScansEveryPairOfBytes) {
  for (unsigned lead = 0x7F; lead <= 0xFF; ++lead) {
    // The second byte's first and last value for each high nibble.
    for (unsigned next = 0; next <= 0xFF; next += next % 16 == 0 ? 15 : 1) {
      for (const std::string_view rest : {"", "\x80", "\xBF\x80"}) {
        std::string bytes(texts.below(2 * isa().vector_bytes), 'a');
        bytes += {static_cast<char>(lead), static_cast<char>(next)};
        bytes += rest;
        bytes.append(texts.below(4), 'a');
        ASSERT_TRUE(scans_right(kernel(), first.hold(bytes, kAgainstEnd), bytes));
      }
    }
  }
}

TEST_P(EveryIsa, AcceptsNullWithSizeZero) {
  EXPECT_TRUE(kernel().is_ascii(nullptr, 0));
  EXPECT_EQ(kernel().scan_utf8(nullptr, 0).range, CodeRange::kAscii);
  EXPECT_EQ(kernel().count_utf8(nullptr, 0), 0);
  EXPECT_TRUE(kernel().equal(nullptr, nullptr, 0));
  EXPECT_EQ(kernel().utf8_to_utf16(nullptr, 0, nullptr), 0);
  EXPECT_EQ(kernel().utf16_to_utf8(nullptr, 0, nullptr), 0);
}

}  // namespace
}  // namespace strbench::kernel_tests
