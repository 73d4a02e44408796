// The byte-level routines that every string shares, as one table of function pointers per ISA.
//
// No kernel reads or writes outside the ranges that it is given, and each accepts a size of 0.
// Narrow text is `char`, whether it holds UTF-8 or Latin-1, and is always read as unsigned.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace strbench {

inline constexpr std::size_t kNotFound = static_cast<std::size_t>(-1);

// What is known about a run of bytes, in MRI's terms. A kernel never answers kUnknown.
enum class CodeRange : std::uint8_t { kUnknown, kAscii, kValid, kBroken };

struct Utf8Scan {
  CodeRange range;
  std::size_t count;  // Code points; 0 when the range is kBroken.
};

struct Kernels {
  bool (*is_ascii)(const char* bytes, std::size_t size);
  Utf8Scan (*scan_utf8)(const char* bytes, std::size_t size);
  // The number of bytes that are not continuation bytes, so `bytes` may cut a character.
  std::size_t (*count_utf8)(const char* bytes, std::size_t size);
  // Where non-continuation byte number `index` lies, or `size` when there are too few.
  std::size_t (*offset_utf8)(const char* bytes, std::size_t size, std::size_t index);

  bool (*fits_latin1)(const char16_t* units, std::size_t size);
  // The number of units that are not low surrogates.
  std::size_t (*count_utf16)(const char16_t* units, std::size_t size);
  // Where the unit number `index` of those lies, or `size` when there are too few.
  std::size_t (*offset_utf16)(const char16_t* units, std::size_t size, std::size_t index);

  void (*widen)(const char* latin1, std::size_t size, char16_t* out);
  // Every unit must fit Latin-1.
  void (*narrow)(const char16_t* units, std::size_t size, char* out);

  // The transcoders take valid input and return the units written. `out` needs room for exactly
  // that many: they write nothing beyond their result.
  std::size_t (*latin1_to_utf8)(const char* latin1, std::size_t size, char* out);
  std::size_t (*utf8_to_latin1)(const char* utf8, std::size_t size, char* out);
  std::size_t (*utf8_to_utf16)(const char* utf8, std::size_t size, char16_t* out);
  std::size_t (*utf16_to_utf8)(const char16_t* units, std::size_t size, char* out);
  // The greatest byte. In valid UTF-8 it tells whether the text fits Latin-1 (below 0xC4) and
  // whether it needs surrogate pairs (from 0xF0).
  std::uint8_t (*max_byte)(const char* bytes, std::size_t size);
  // How many UTF-16 units valid UTF-8 becomes.
  std::size_t (*utf16_length)(const char* utf8, std::size_t size);

  bool (*equal)(const char* a, const char* b, std::size_t size);
  // The first position at which the units differ, or `size`.
  std::size_t (*mismatch_8_8)(const char* a, const char* b, std::size_t size);
  std::size_t (*mismatch_8_16)(const char* a, const char16_t* b, std::size_t size);
  std::size_t (*mismatch_16_16)(const char16_t* a, const char16_t* b, std::size_t size);

  // The first position of the needle, or kNotFound. An empty needle is at 0.
  std::size_t (*find_8)(const char* text, std::size_t size, const char* needle, std::size_t length);
  std::size_t (*find_16)(const char16_t* text, std::size_t size, const char16_t* needle,
                         std::size_t length);

  // Continues `hash = 31 * hash + unit` over the units.
  std::uint32_t (*hash31_8)(std::uint32_t hash, const char* bytes, std::size_t size);
  std::uint32_t (*hash31_16)(std::uint32_t hash, const char16_t* units, std::size_t size);
};

struct Isa {
  std::string_view name;    // As `--isa` spells it.
  std::string_view target;  // The Highway target behind it; empty for plain code.
  std::size_t vector_bytes;
  Kernels kernels;
};

// The ISAs that this build has and this CPU runs, best first. `scalar` is always last.
std::span<const Isa> supported_isas();

// Makes `isa` the one that kernels() gives. No other thread may be using a string meanwhile.
void select_isa(const Isa& isa);
const Isa& selected_isa();

namespace detail {
extern Kernels active_kernels;
}  // namespace detail

// The selected ISA's table: the best one, from before main() starts, until select_isa is called.
inline const Kernels& kernels() { return detail::active_kernels; }

}  // namespace strbench
