#include "workloads/kernels/draw.h"

#include <algorithm>

#include "workloads/inputs/unicode.h"
#include "workloads/workload.h"

namespace strbench::kernel_workloads {
namespace {

std::size_t bytes_of(char32_t character, Form form) {
  if (form == Form::kLatin1) return 1;
  if (character > 0xFFFF) return 4;
  if (form == Form::kUtf16) return 2;
  if (character < 0x80) return 1;
  return character < 0x800 ? 2 : 3;
}

}  // namespace

std::string encode(std::u32string_view text, Form form) {
  if (form == Form::kUtf8) return to_utf8(text);
  if (form == Form::kUtf16) {
    const std::u16string units = to_utf16(text);
    return {reinterpret_cast<const char*>(units.data()), 2 * units.size()};
  }
  if (std::ranges::any_of(text, [](char32_t character) { return character > 0xFF; })) {
    throw Unsupported("this text does not fit Latin-1");
  }
  return {text.begin(), text.end()};
}

std::u32string Draw::text(std::string_view kind, Form form) const {
  std::size_t room = params.number("size");
  const std::size_t space = bytes_of(' ', form);
  if (room % space != 0 || params.number("offset") % space != 0) {
    throw Unsupported("UTF-16 needs an even size and offset");
  }
  std::u32string drawn = source.text(kind, room / space);
  std::size_t length = 0;
  while (length < drawn.size() && bytes_of(drawn[length], form) <= room) {
    room -= bytes_of(drawn[length++], form);
  }
  drawn.resize(length);
  return drawn.insert(0, room / space, ' ');
}

}  // namespace strbench::kernel_workloads
