#include "workloads/kernels/compare.h"

#include <algorithm>
#include <cstdint>

namespace strbench::kernel_workloads {
namespace {

// A word or two, in characters.
constexpr std::size_t kNeedleLength = 8;

Parameter width() { return Parameter::choice("width", "bits in a unit", "8,16"); }
bool is_wide(const Params& params) { return params.word("width") == "16"; }

}  // namespace

Spec Equal::spec() {
  return kernel_spec("How fast can two runs of bytes be found equal?",
                     "Calls on two equal copies, each of `size` bytes.", {}, {""});
}

Case Equal::make(const Draw& draw) {
  const std::string bytes = encode(draw.text("ascii", Form::kLatin1), Form::kLatin1);
  Case copies = {.first = bytes, .second = bytes, .answer = draw.is_check() ? 0U : 1U};
  if (draw.is_check()) copies.second[draw.source.below(bytes.size())] ^= 1;
  return copies;
}

Spec Mismatch::spec() {
  return kernel_spec(
      "How fast is the first difference found, for each pair of coders?",
      "Calls on texts that differ only at the end. `size` is that of the first.",
      {Parameter::choice("pair", "the two coders", "narrow-narrow,narrow-wide,wide-wide")},
      {"pair=narrow-wide", "pair=narrow-narrow", "pair=wide-wide"});
}

std::size_t Mismatch::variant(const Params& params) {
  const std::string& pair = params.word("pair");
  return (pair.starts_with("wide") ? 1 : 0) + (pair.ends_with("wide") ? 1 : 0);
}

Case Mismatch::make(const Draw& draw) {
  const Form first = variant(draw.params) == 2 ? Form::kUtf16 : Form::kLatin1;
  const Form second = variant(draw.params) == 0 ? Form::kLatin1 : Form::kUtf16;
  const std::u32string text = draw.text("latin1", first);
  std::u32string changed = text;
  if (!draw.is_check()) changed.back() ^= 1;
  return {.first = encode(text, first),
          .second = encode(changed, second),
          .answer = draw.is_check() ? text.size() : text.size() - 1};
}

Spec Find::spec() {
  return kernel_spec("How fast is a substring found?",
                     "Calls that seek the text's last 8 characters, or its second half if that is "
                     "shorter. Earlier copies of them are spoilt.",
                     {width(), Parameter::text()},
                     {"width=8 text=ascii", "width=8 text=cyrillic", "width=16 text=cyrillic"});
}

std::size_t Find::variant(const Params& params) { return is_wide(params) ? 1 : 0; }

Case Find::make(const Draw& draw) {
  const Form form = is_wide(draw.params) ? Form::kUtf16 : Form::kUtf8;
  std::u32string text = draw.text(form);
  const std::size_t length = std::min(kNeedleLength, (text.size() + 1) / 2);
  const std::size_t start = text.size() - length;
  const std::u32string needle = text.substr(start);
  // In a check the last copy goes too. Going backwards, a spoilt character cannot make a new copy
  // that is missed; and its neighbour in Unicode has the same width.
  for (std::size_t i = draw.is_check() ? start + 1 : start; i-- > 0;) {
    if (text.compare(i, length, needle) == 0) text[i] ^= 1;
  }
  const std::size_t bytes = encode(text.substr(0, start), form).size();
  return {.first = encode(text, form),
          .second = encode(needle, form),
          .answer = draw.is_check() ? kNotFound : bytes / (form == Form::kUtf16 ? 2 : 1)};
}

Spec Hash31::spec() {
  return kernel_spec("How fast is Java's string hash?", "The calls alone.", {width()},
                     {"width=8", "width=16"});
}

std::size_t Hash31::variant(const Params& params) { return is_wide(params) ? 1 : 0; }

Case Hash31::make(const Draw& draw) {
  const Form form = is_wide(draw.params) ? Form::kUtf16 : Form::kLatin1;
  const std::u32string text = draw.text(form == Form::kUtf16 ? "cyrillic" : "latin1", form);
  std::uint32_t hash = 0;
  for (const char32_t character : text) hash = 31 * hash + character;
  return {.first = encode(text, form), .answer = hash};
}

}  // namespace strbench::kernel_workloads
