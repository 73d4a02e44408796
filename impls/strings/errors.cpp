#include "impls/strings/errors.h"

#include <string>

#include "impls/kernels/utf8.h"

namespace strbench {

InvalidUtf8::InvalidUtf8(std::size_t offset)
    : std::invalid_argument("invalid UTF-8 at byte " + std::to_string(offset)), offset_(offset) {}

IncompatibleEncodings::IncompatibleEncodings()
    : std::invalid_argument("cannot join non-ASCII UTF-8 and non-ASCII binary text") {}

void throw_invalid_utf8(std::string_view broken) {
  std::size_t offset = 0;
  while (const std::size_t width = utf8::valid_width(broken.substr(offset))) offset += width;
  throw InvalidUtf8(offset);
}

void throw_incompatible_encodings() { throw IncompatibleEncodings(); }

void throw_out_of_range() { throw std::out_of_range("position past the end of the string"); }

void throw_too_long() { throw std::length_error("string too long"); }

void require_invariant(bool holds, const char* invariant) {
  if (!holds) throw std::logic_error(std::string("broken invariant: ") + invariant);
}

}  // namespace strbench
