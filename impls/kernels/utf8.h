// UTF-8, one character at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace strbench::utf8 {

inline constexpr std::size_t kMaxWidth = 4;

constexpr std::uint8_t byte_of(char byte) { return static_cast<std::uint8_t>(byte); }

constexpr bool is_continuation(char byte) { return (byte_of(byte) & 0xC0) == 0x80; }

// The bytes in the character that `lead` starts, in valid text.
constexpr std::size_t width(char lead) {
  if (byte_of(lead) < 0x80) return 1;
  if (byte_of(lead) < 0xE0) return 2;
  return byte_of(lead) < 0xF0 ? 3 : 4;
}

// The character that starts at `bytes`, in valid text.
constexpr char32_t decode(const char* bytes) {
  const char32_t lead = byte_of(bytes[0]);
  const auto payload = [bytes](int i) -> char32_t { return byte_of(bytes[i]) & 0x3FU; };
  if (lead < 0x80) return lead;
  if (lead < 0xE0) return (lead & 0x1F) << 6 | payload(1);
  if (lead < 0xF0) return (lead & 0x0F) << 12 | payload(1) << 6 | payload(2);
  return (lead & 0x07) << 18 | payload(1) << 12 | payload(2) << 6 | payload(3);
}

// Writes `character` and returns the end of what was written.
constexpr char* encode(char32_t character, char* out) {
  const auto put = [&out](char32_t byte) { *out++ = static_cast<char>(byte); };
  const auto put_payload = [&](int shift) { put(0x80 | (character >> shift & 0x3F)); };
  if (character < 0x80) {
    put(character);
    return out;
  }
  if (character < 0x800) {
    put(0xC0 | character >> 6);
  } else if (character < 0x10000) {
    put(0xE0 | character >> 12);
    put_payload(6);
  } else {
    put(0xF0 | character >> 18);
    put_payload(12);
    put_payload(6);
  }
  put_payload(0);
  return out;
}

// The width of the well-formed character that starts `bytes`, or 0 if there is none.
constexpr std::size_t valid_width(std::string_view bytes) {
  if (bytes.empty()) return 0;
  const std::uint8_t lead = byte_of(bytes[0]);
  if (lead < 0x80) return 1;
  const std::size_t needed = width(bytes[0]);
  if (lead < 0xC2 || lead > 0xF4 || bytes.size() < needed) return 0;
  for (std::size_t i = 1; i < needed; ++i) {
    if (!is_continuation(bytes[i])) return 0;
  }
  const std::uint8_t second = byte_of(bytes[1]);
  const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool surrogate = lead == 0xED && second > 0x9F;
  const bool beyond_unicode = lead == 0xF4 && second > 0x8F;
  return overlong || surrogate || beyond_unicode ? 0 : needed;
}

}  // namespace strbench::utf8
