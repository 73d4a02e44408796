// The definition of every kernel: a plain loop, one unit at a time. kernels.h has the contracts.
#pragma once

#include <cstddef>
#include <cstdint>

#include "impls/kernels/kernels.h"

namespace strbench::scalar {

bool is_ascii(const char* bytes, std::size_t size);
Utf8Scan scan_utf8(const char* bytes, std::size_t size);
std::size_t count_utf8(const char* bytes, std::size_t size);
std::size_t offset_utf8(const char* bytes, std::size_t size, std::size_t index);

bool fits_latin1(const char16_t* units, std::size_t size);
std::size_t count_utf16(const char16_t* units, std::size_t size);
std::size_t offset_utf16(const char16_t* units, std::size_t size, std::size_t index);

void widen(const char* latin1, std::size_t size, char16_t* out);
void narrow(const char16_t* units, std::size_t size, char* out);

std::size_t latin1_to_utf8(const char* latin1, std::size_t size, char* out);
std::size_t utf8_to_latin1(const char* utf8, std::size_t size, char* out);
std::size_t utf8_to_utf16(const char* utf8, std::size_t size, char16_t* out);
std::size_t utf16_to_utf8(const char16_t* units, std::size_t size, char* out);
std::uint8_t max_byte(const char* bytes, std::size_t size);
std::size_t utf16_length(const char* utf8, std::size_t size);

bool equal(const char* a, const char* b, std::size_t size);

// These are instantiated for char and char16_t.
template <typename A, typename B>
std::size_t mismatch(const A* a, const B* b, std::size_t size);
template <typename Unit>
std::size_t find(const Unit* text, std::size_t size, const Unit* needle, std::size_t length);
template <typename Unit>
std::uint32_t hash31(std::uint32_t hash, const Unit* units, std::size_t size);

inline constexpr Kernels kKernels = {
    .is_ascii = is_ascii,
    .scan_utf8 = scan_utf8,
    .count_utf8 = count_utf8,
    .offset_utf8 = offset_utf8,
    .fits_latin1 = fits_latin1,
    .count_utf16 = count_utf16,
    .offset_utf16 = offset_utf16,
    .widen = widen,
    .narrow = narrow,
    .latin1_to_utf8 = latin1_to_utf8,
    .utf8_to_latin1 = utf8_to_latin1,
    .utf8_to_utf16 = utf8_to_utf16,
    .utf16_to_utf8 = utf16_to_utf8,
    .max_byte = max_byte,
    .utf16_length = utf16_length,
    .equal = equal,
    .mismatch_8_8 = mismatch<char, char>,
    .mismatch_8_16 = mismatch<char, char16_t>,
    .mismatch_16_16 = mismatch<char16_t, char16_t>,
    .find_8 = find<char>,
    .find_16 = find<char16_t>,
    .hash31_8 = hash31<char>,
    .hash31_16 = hash31<char16_t>,
};

}  // namespace strbench::scalar
