#include "tests/kernels/oracle.h"

#include <algorithm>
#include <array>

namespace strbench::kernel_tests {
namespace {

struct Width {
  char32_t first;
  char32_t last;
  std::size_t bytes;
  unsigned lead;
};

constexpr std::array<Width, 5> kWidths = {{{0, 0x7F, 1, 0},
                                           {0x80, 0x7FF, 2, 0xC0},
                                           {0x800, 0xD7FF, 3, 0xE0},
                                           {0xE000, 0xFFFF, 3, 0xE0},
                                           {0x10000, 0x10FFFF, 4, 0xF0}}};

// The well-formed sequences of more than one byte, by their first two.
struct Form {
  unsigned first_low, first_high, second_low, second_high, bytes;
};

constexpr std::array<Form, 8> kForms = {{{0xC2, 0xDF, 0x80, 0xBF, 2},
                                         {0xE0, 0xE0, 0xA0, 0xBF, 3},
                                         {0xE1, 0xEC, 0x80, 0xBF, 3},
                                         {0xED, 0xED, 0x80, 0x9F, 3},
                                         {0xEE, 0xEF, 0x80, 0xBF, 3},
                                         {0xF0, 0xF0, 0x90, 0xBF, 4},
                                         {0xF1, 0xF3, 0x80, 0xBF, 4},
                                         {0xF4, 0xF4, 0x80, 0x8F, 4}}};

}  // namespace

std::string as_latin1(std::u32string_view text) { return {text.begin(), text.end()}; }

std::string as_utf8(std::u32string_view text) {
  std::string bytes;
  for (char32_t rest : text) {
    const Width& width = *std::ranges::find_if(kWidths, [&](Width w) { return rest <= w.last; });
    const std::size_t start = bytes.size();
    bytes.resize(start + width.bytes);
    for (std::size_t i = width.bytes - 1; i > 0; --i, rest /= 64) {
      bytes[start + i] = static_cast<char>(128 + rest % 64);
    }
    bytes[start] = static_cast<char>(width.lead + rest);
  }
  return bytes;
}

std::u16string as_utf16(std::u32string_view text) {
  std::u16string units;
  for (const char32_t character : text) {
    if (character > 0xFFFF) units += static_cast<char16_t>(0xD7C0 + character / 1024);
    units += static_cast<char16_t>(character > 0xFFFF ? 0xDC00 + character % 1024 : character);
  }
  return units;
}

std::optional<std::size_t> well_formed_length(std::string_view bytes) {
  const auto within = [&](std::size_t i, unsigned low, unsigned high) {
    if (i >= bytes.size()) return false;
    const unsigned byte = static_cast<unsigned char>(bytes[i]);
    return low <= byte && byte <= high;
  };
  std::size_t length = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i, ++length) {
    if (within(i, 0, 0x7F)) continue;
    const auto* form = std::ranges::find_if(kForms, [&](const Form& f) {
      return within(i, f.first_low, f.first_high) && within(i + 1, f.second_low, f.second_high);
    });
    if (form == kForms.end()) return std::nullopt;
    for (unsigned k = 1; k < form->bytes; ++k) {
      if (!within(++i, 0x80, 0xBF)) return std::nullopt;
    }
  }
  return length;
}

std::u32string Texts::of_utf8_size(std::size_t size, char32_t greatest) {
  return fill(size, greatest, true);
}

std::u32string Texts::of_utf16_size(std::size_t size, char32_t greatest) {
  return fill(size, greatest, false);
}

std::u32string Texts::fill(std::size_t size, char32_t greatest, bool in_utf8) {
  const std::size_t usual = below(kWidths.size());
  const std::size_t rarity = std::array{1, 4, 60, 1000}[below(4)];
  const std::size_t kinds = 1 + below(kWidths.size());
  std::u32string text;
  while (size > 0) {
    Width width = kWidths[below(rarity) == 0 ? kWidths.size() - 1 - below(kinds) : usual];
    if (width.first > greatest) width = kWidths[greatest < 0x80 ? 0 : below(2)];
    std::size_t units = in_utf8 ? width.bytes : 1 + width.bytes / 4;
    if (units > size) {
      width = kWidths[0];
      units = 1;
    }
    const char32_t last = std::min(width.last, greatest);
    const char32_t any = width.first + below(last - width.first + 1);
    text += std::array{width.first, last, any, any, any}[below(5)];
    size -= units;
  }
  return text;
}

}  // namespace strbench::kernel_tests
