// Test texts and their encodings, written from the Unicode standard's tables. Nothing here uses
// the code under test.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>

namespace strbench::kernel_tests {

std::string as_latin1(std::u32string_view text);
std::string as_utf8(std::u32string_view text);
std::u16string as_utf16(std::u32string_view text);

// How many characters well-formed UTF-8 has.
std::optional<std::size_t> well_formed_length(std::string_view bytes);

class Texts {
 public:
  std::size_t below(std::size_t bound) { return random_() % bound; }

  // Characters up to `greatest` that fill exactly `size` bytes of UTF-8, or units of UTF-16. Each
  // text has its own mix of widths, and favours the first and last character of each.
  std::u32string of_utf8_size(std::size_t size, char32_t greatest = 0x10FFFF);
  std::u32string of_utf16_size(std::size_t size, char32_t greatest = 0x10FFFF);

  // Any units below `limit`.
  template <typename Unit>
  std::basic_string<Unit> noise(std::size_t size, std::size_t limit = 1 << 8 * sizeof(Unit)) {
    std::basic_string<Unit> units(size, 0);
    for (Unit& unit : units) unit = static_cast<Unit>(below(limit));
    return units;
  }

 private:
  std::u32string fill(std::size_t size, char32_t greatest, bool in_utf8);

  std::minstd_rand random_;
};

}  // namespace strbench::kernel_tests
