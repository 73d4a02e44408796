#include "tests/strings/suite/byte_model.h"

#include <algorithm>
#include <string_view>

#include "impls/kernels/utf8.h"

namespace strbench::strings {

bool ByteModel::ascii() const {
  return std::ranges::all_of(bytes, [](char byte) { return utf8::byte_of(byte) < 0x80; });
}

CodeRange ByteModel::code_range() const {
  if (ascii()) return CodeRange::kAscii;
  if (encoding == Encoding::kBinary) return CodeRange::kValid;
  std::string_view rest = bytes;
  while (const std::size_t width = utf8::valid_width(rest)) rest.remove_prefix(width);
  return rest.empty() ? CodeRange::kValid : CodeRange::kBroken;
}

std::vector<std::size_t> ByteModel::boundaries() const {
  std::vector<std::size_t> offsets;
  offsets.reserve(bytes.size() + 1);
  for (std::size_t offset = 0; offset < bytes.size();) {
    offsets.push_back(offset);
    const std::string_view rest = std::string_view(bytes).substr(offset);
    offset += encoding == Encoding::kBinary ? 1 : std::max<std::size_t>(utf8::valid_width(rest), 1);
  }
  offsets.push_back(bytes.size());
  return offsets;
}

std::u32string ByteModel::characters() const {
  const std::vector<std::size_t> offsets = boundaries();
  std::u32string text(offsets.size() - 1, 0);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* start = &bytes[offsets[i]];
    text[i] = offsets[i + 1] - offsets[i] == 1 ? utf8::byte_of(*start) : utf8::decode(start);
  }
  return text;
}

std::size_t ByteModel::find(std::string_view needle, std::size_t from) const {
  const std::vector<std::size_t> offsets = boundaries();
  for (std::size_t i = from; i < offsets.size(); ++i) {
    if (std::string_view(bytes).substr(offsets[i]).starts_with(needle) &&
        std::ranges::binary_search(offsets, offsets[i] + needle.size())) {
      return i;
    }
  }
  return kNotFound;
}

std::optional<Encoding> ByteModel::joined_encoding(const ByteModel& other) const {
  if (encoding == other.encoding || other.ascii()) return encoding;
  if (ascii()) return other.encoding;
  return std::nullopt;
}

}  // namespace strbench::strings
