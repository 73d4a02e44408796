// The errors that strings report. The throws are out of line, to keep them off the fast paths.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace strbench {

class InvalidUtf8 : public std::invalid_argument {
 public:
  explicit InvalidUtf8(std::size_t offset);

  // Where the first bad sequence starts, in bytes.
  std::size_t offset() const { return offset_; }

 private:
  std::size_t offset_;
};

class IncompatibleEncodings : public std::invalid_argument {
 public:
  IncompatibleEncodings();
};

// `broken` must hold a bad sequence; this finds its offset.
[[noreturn, gnu::cold]] void throw_invalid_utf8(std::string_view broken);
[[noreturn, gnu::cold]] void throw_incompatible_encodings();
[[noreturn, gnu::cold]] void throw_out_of_range();
[[noreturn, gnu::cold]] void throw_too_long();

// Throws std::logic_error, naming the invariant, unless it holds.
void require_invariant(bool holds, const char* invariant);

inline std::size_t checked_sum(std::size_t a, std::size_t b, std::size_t limit) {
  std::size_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum) || sum > limit) throw_too_long();
  return sum;
}

inline std::size_t checked_product(std::size_t a, std::size_t b, std::size_t limit) {
  std::size_t product = 0;
  if (__builtin_mul_overflow(a, b, &product) || product > limit) throw_too_long();
  return product;
}

// How many of `count` items from `position` exist, in a sequence of `length`.
inline std::size_t clamped_count(std::size_t position, std::size_t count, std::size_t length) {
  if (position > length) throw_out_of_range();
  return count < length - position ? count : length - position;
}

}  // namespace strbench
