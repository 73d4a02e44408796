// cmake/Kernels.cmake forbids the compiler to vectorise these loops or to hand them to libc.
#include "impls/kernels/scalar.h"

#include <algorithm>
#include <type_traits>

#include "impls/kernels/utf16.h"
#include "impls/kernels/utf8.h"

namespace strbench::scalar {
namespace {

template <typename Unit>
std::uint32_t value_of(Unit unit) {
  return static_cast<std::make_unsigned_t<Unit>>(unit);
}

bool starts_character(char byte) { return !utf8::is_continuation(byte); }
bool starts_character(char16_t unit) { return !utf16::is_low_surrogate(unit); }

template <typename Unit>
bool all_below(std::uint32_t limit, const Unit* units, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) {
    if (value_of(units[i]) >= limit) return false;
  }
  return true;
}

template <typename Unit>
std::size_t count_starts(const Unit* units, std::size_t size) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < size; ++i) count += starts_character(units[i]) ? 1 : 0;
  return count;
}

template <typename Unit>
std::size_t find_start(const Unit* units, std::size_t size, std::size_t index) {
  std::size_t seen = 0;
  for (std::size_t i = 0; i < size; ++i) {
    seen += starts_character(units[i]) ? 1 : 0;
    if (seen > index) return i;
  }
  return size;
}

}  // namespace

bool is_ascii(const char* bytes, std::size_t size) { return all_below(0x80, bytes, size); }

Utf8Scan scan_utf8(const char* bytes, std::size_t size) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < size; ++count) {
    const std::size_t width = utf8::valid_width({bytes + i, size - i});
    if (width == 0) return {CodeRange::kBroken, 0};
    i += width;
  }
  return {count == size ? CodeRange::kAscii : CodeRange::kValid, count};
}

std::size_t count_utf8(const char* bytes, std::size_t size) { return count_starts(bytes, size); }

std::size_t offset_utf8(const char* bytes, std::size_t size, std::size_t index) {
  return find_start(bytes, size, index);
}

bool fits_latin1(const char16_t* units, std::size_t size) { return all_below(0x100, units, size); }

std::size_t count_utf16(const char16_t* units, std::size_t size) {
  return count_starts(units, size);
}

std::size_t offset_utf16(const char16_t* units, std::size_t size, std::size_t index) {
  return find_start(units, size, index);
}

void widen(const char* latin1, std::size_t size, char16_t* out) {
  for (std::size_t i = 0; i < size; ++i) out[i] = utf8::byte_of(latin1[i]);
}

void narrow(const char16_t* units, std::size_t size, char* out) {
  for (std::size_t i = 0; i < size; ++i) out[i] = static_cast<char>(units[i]);
}

std::size_t latin1_to_utf8(const char* latin1, std::size_t size, char* out) {
  char* end = out;
  for (std::size_t i = 0; i < size; ++i) end = utf8::encode(utf8::byte_of(latin1[i]), end);
  return end - out;
}

std::size_t utf8_to_latin1(const char* utf8, std::size_t size, char* out) {
  char* end = out;
  for (std::size_t i = 0; i < size;) {
    const char32_t character = utf8::decode(utf8 + i);
    i += utf8::width(utf8[i]);
    *end++ = static_cast<char>(character);
  }
  return end - out;
}

std::size_t utf8_to_utf16(const char* utf8, std::size_t size, char16_t* out) {
  char16_t* end = out;
  for (std::size_t i = 0; i < size;) {
    const char32_t character = utf8::decode(utf8 + i);
    i += utf8::width(utf8[i]);
    end = utf16::encode(character, end);
  }
  return end - out;
}

std::size_t utf16_to_utf8(const char16_t* units, std::size_t size, char* out) {
  char* end = out;
  for (std::size_t i = 0; i < size; ++i) {
    char32_t character = units[i];
    if (utf16::is_high_surrogate(units[i])) {
      character = utf16::combine(units[i], units[i + 1]);
      ++i;
    }
    end = utf8::encode(character, end);
  }
  return end - out;
}

std::uint8_t max_byte(const char* bytes, std::size_t size) {
  std::uint8_t greatest = 0;
  for (std::size_t i = 0; i < size; ++i) greatest = std::max(greatest, utf8::byte_of(bytes[i]));
  return greatest;
}

std::size_t utf16_length(const char* utf8, std::size_t size) {
  std::size_t length = 0;
  for (std::size_t i = 0; i < size; ++i) {
    length += starts_character(utf8[i]) ? 1 : 0;
    length += utf8::byte_of(utf8[i]) >= 0xF0 ? 1 : 0;
  }
  return length;
}

bool equal(const char* a, const char* b, std::size_t size) { return mismatch(a, b, size) == size; }

template <typename A, typename B>
std::size_t mismatch(const A* a, const B* b, std::size_t size) {
  std::size_t i = 0;
  while (i < size && value_of(a[i]) == value_of(b[i])) ++i;
  return i;
}
template std::size_t mismatch(const char*, const char*, std::size_t);
template std::size_t mismatch(const char*, const char16_t*, std::size_t);
template std::size_t mismatch(const char16_t*, const char16_t*, std::size_t);

template <typename Unit>
std::size_t find(const Unit* text, std::size_t size, const Unit* needle, std::size_t length) {
  for (std::size_t i = 0; i + length <= size; ++i) {
    if (mismatch(text + i, needle, length) == length) return i;
  }
  return kNotFound;
}
template std::size_t find(const char*, std::size_t, const char*, std::size_t);
template std::size_t find(const char16_t*, std::size_t, const char16_t*, std::size_t);

template <typename Unit>
std::uint32_t hash31(std::uint32_t hash, const Unit* units, std::size_t size) {
  for (std::size_t i = 0; i < size; ++i) hash = 31 * hash + value_of(units[i]);
  return hash;
}
template std::uint32_t hash31(std::uint32_t, const char*, std::size_t);
template std::uint32_t hash31(std::uint32_t, const char16_t*, std::size_t);

}  // namespace strbench::scalar
