// The kernels that compare, search and hash.
#include <type_traits>

#include "tests/kernels/every_isa.h"

namespace strbench::kernel_tests {
namespace {

std::u16string widened(const std::string& bytes) {
  std::u16string units;
  for (const unsigned char byte : bytes) units += byte;
  return units;
}

// The sum of each unit times its power of 31, with the earlier hash as one more unit in front.
std::uint32_t polynomial(std::uint32_t earlier, const std::u16string& units) {
  std::uint32_t sum = 0;
  std::uint32_t power = 1;
  for (std::size_t i = units.size(); i > 0; --i, power *= 31) sum += units[i - 1] * power;
  return sum + earlier * power;
}

TEST_P(EveryIsa, FindsNoDifferenceBetweenCopies) {
  for_each_size([&](std::size_t size) {
    const auto bytes = texts.noise<char>(size);
    const auto same_units = widened(bytes);
    const auto units = texts.noise<char16_t>(size);
    for_each_place(size, [&](std::size_t place) {
      const char* a = first.hold(bytes, other(place));
      const char* b = second.hold(bytes, place);
      EXPECT_TRUE(kernel().equal(a, b, size));
      EXPECT_EQ(kernel().mismatch_8_8(a, b, size), size);
      EXPECT_EQ(kernel().mismatch_8_16(a, second.hold(same_units, place), size), size);
      EXPECT_EQ(
          kernel().mismatch_16_16(first.hold(units, other(place)), second.hold(units, place), size),
          size);
    });
  });
}

TEST_P(EveryIsa, FindsTheFirstDifference) {
  const auto all_bytes = texts.noise<char>(2000);
  const auto all_units = widened(all_bytes);
  for_each_position([&](std::size_t size, std::size_t position, std::size_t place) {
    const auto bytes = all_bytes.substr(0, size);
    const auto units = all_units.substr(0, size);
    // Half the time another difference follows.
    const std::size_t later = position + texts.below(2) * texts.below(size - position);

    const char* a = first.hold(bytes, other(place));
    char* b = second.hold(bytes, place);
    b[later] = static_cast<char>(~bytes[later]);
    b[position] = static_cast<char>(bytes[position] ^ 1 << texts.below(8));
    EXPECT_FALSE(kernel().equal(a, b, size));
    EXPECT_EQ(kernel().mismatch_8_8(a, b, size), position);

    char16_t* wide = second.hold(units, place);
    wide[later] = ~units[later];
    wide[position] = units[position] ^ 1 << texts.below(16);
    EXPECT_EQ(kernel().mismatch_8_16(a, wide, size), position);
    EXPECT_EQ(kernel().mismatch_16_16(first.hold(units, other(place)), wide, size), position);
  });
}

TEST_P(EveryIsa, SearchesAmongNearMisses) {
  for_each_size([&](std::size_t size) {
    // Of so few letters, most positions match a part of the needle.
    std::string text = texts.noise<char>(size, 4);
    for (char& letter : text) letter = "a\0\xD0\xB6"[static_cast<unsigned char>(letter)];
    const std::size_t length = texts.below(texts.below(4) == 0 ? size + 2 : 9);
    std::string needle = text.substr(texts.below(size + 1), length);
    needle.resize(length);
    const std::size_t expected = text.find(needle);
    const auto wide_text = widened(text);
    const auto wide_needle = widened(needle);
    for_each_place(size, [&](std::size_t place) {
      EXPECT_EQ(
          kernel().find_8(first.hold(text, place), size, second.hold(needle, other(place)), length),
          expected);
      EXPECT_EQ(kernel().find_16(first.hold(wide_text, place), size,
                                 second.hold(wide_needle, other(place)), length),
                expected);
    });
  });
}

template <typename Unit>
std::size_t find_held(const Kernels& kernel, const Unit* text, std::size_t size, const Unit* needle,
                      std::size_t length) {
  if constexpr (std::is_same_v<Unit, char>) {
    return kernel.find_8(text, size, needle, length);
  } else {
    return kernel.find_16(text, size, needle, length);
  }
}

TEST_P(EveryIsa, FindsANeedleAtEveryPosition) {
  for_each_position([&](std::size_t size, std::size_t position, std::size_t place) {
    const auto check = [&]<typename Unit>(Unit background) {
      // One that runs past the end is cut, and must not be found.
      auto needle = texts.noise<Unit>(1 + texts.below(12), 0x70);
      for (Unit& unit : needle) unit = static_cast<Unit>(background + 1 + unit);
      std::basic_string<Unit> text(size, background);
      text.insert(position, needle).resize(size);
      EXPECT_EQ(find_held(kernel(), first.hold(text, place), size, second.hold(needle, kAgainstEnd),
                          needle.size()),
                position + needle.size() <= size ? position : kNotFound);
    };
    check('\x60');
    check(u'\x7FE0');
  });
}

TEST_P(EveryIsa, HashesAsJavaDoes) {
  EXPECT_EQ(kernel().hash31_8(0, "hello", 5), 99162322);
  for_each_size([&](std::size_t size) {
    const auto bytes = texts.noise<char>(size);
    const auto units = texts.noise<char16_t>(size);
    const auto earlier = static_cast<std::uint32_t>(texts.below(1 << 30) * 5);
    const std::uint32_t of_bytes = polynomial(earlier, widened(bytes));
    const std::uint32_t of_units = polynomial(earlier, units);
    for_each_place(size, [&](std::size_t place) {
      EXPECT_EQ(kernel().hash31_8(earlier, first.hold(bytes, place), size), of_bytes);
      EXPECT_EQ(kernel().hash31_16(earlier, first.hold(units, place), size), of_units);
    });
  });
}

}  // namespace
}  // namespace strbench::kernel_tests
