// What a ByteText must do, in the plainest terms. Where text.h leaves a choice, it is MRI's.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "impls/strings/text.h"

namespace strbench::strings {

struct ByteModel {
  std::string bytes;
  Encoding encoding = Encoding::kUtf8;

  bool ascii() const;
  CodeRange code_range() const;
  // Where each character starts, and then the size.
  std::vector<std::size_t> boundaries() const;
  std::u32string characters() const;
  // The first match of whole characters.
  std::size_t find(std::string_view needle, std::size_t from) const;
  // The encoding of this string once `other` is joined to it; none if they are incompatible.
  std::optional<Encoding> joined_encoding(const ByteModel& other) const;
};

}  // namespace strbench::strings
