// UTF-16, one character at a time.
#pragma once

namespace strbench::utf16 {

constexpr bool is_high_surrogate(char16_t unit) { return (unit & 0xFC00) == 0xD800; }
constexpr bool is_low_surrogate(char16_t unit) { return (unit & 0xFC00) == 0xDC00; }

// The character that a surrogate pair stands for.
constexpr char32_t combine(char16_t high, char16_t low) {
  return 0x10000 + ((high & 0x3FFU) << 10 | (low & 0x3FFU));
}

// Writes `character` and returns the end of what was written.
constexpr char16_t* encode(char32_t character, char16_t* out) {
  if (character < 0x10000) {
    *out++ = static_cast<char16_t>(character);
  } else {
    *out++ = static_cast<char16_t>(0xD800 | (character - 0x10000) >> 10);
    *out++ = static_cast<char16_t>(0xDC00 | (character & 0x3FF));
  }
  return out;
}

}  // namespace strbench::utf16
