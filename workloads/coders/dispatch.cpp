#include "workloads/coders/dispatch.h"

namespace strbench::coders {
namespace {

// Each string ends in a character of its own: from here in Latin-1, or in Cyrillic.
constexpr char16_t kFirstNarrowEnding = 0x100 - Dispatch::kStrings;
constexpr char16_t kFirstWideEnding = 0x400;

Dispatch::Op op_named(std::string_view name) {
  if (name == "length") return Dispatch::Op::kLength;
  return name == "index" ? Dispatch::Op::kIndex : Dispatch::Op::kCompare;
}

}  // namespace

Spec Dispatch::spec() {
  return {
      .question = "What does it cost to choose the coder by a field, a virtual call or a variant?",
      .unit = "call",
      .timed =
          "Calls on strings picked at random from 100 that differ only in their last character. "
          "All contenders read the same bytes with the same routines.",
      .parameters = {Parameter::choice("op", "the operation", "index,length,compare"),
                     Parameter::number("size", "characters", "1,16,1024", 1, 1 << 14),
                     Parameter::number("wide", "percent of the strings that need UTF-16",
                                       "0,5,50,100", 0, 100)},
      .groups = {"op=index size=16 wide=0,50", "op=length size=16 wide=50",
                 "op=compare size=1 wide=0,50", "op=compare size=1024 wide=0"},
  };
}

Dispatch::Input Dispatch::input(const Params& params, Source& source) {
  Input input{.op = op_named(params.word("op")), .last_position = params.number("size") - 1};
  const std::u32string stem = source.text("ascii", input.last_position);
  for (std::size_t i = 0; i < kStrings; ++i) {
    const bool wide = 100 * i < params.number("wide") * kStrings;
    std::u16string text(stem.begin(), stem.end());
    text += static_cast<char16_t>((wide ? kFirstWideEnding : kFirstNarrowEnding) + i);
    input.strings.push_back({text, wide ? "" : std::string(text.begin(), text.end())});
  }
  for (std::size_t call = 0; call < kCalls; ++call) {
    const std::size_t receiver = source.below(kStrings);
    const std::size_t argument = (receiver + source.between(1, kStrings - 1)) % kStrings;
    input.calls.push_back(
        {static_cast<std::uint8_t>(receiver), static_cast<std::uint8_t>(argument)});
  }
  return input;
}

void Dispatch::reference(const Input& input, Sink& sink) {
  std::size_t total = 0;
  for (const Call call : input.calls) {
    const std::u16string& text = input.strings[call.receiver].text;
    if (input.op == Op::kLength) total += text.size();
    if (input.op == Op::kIndex) total += text.back();
    if (input.op == Op::kCompare && text.back() < input.strings[call.argument].text.back()) ++total;
  }
  sink.count(total);
}

}  // namespace strbench::coders
