#pragma once

#include <cstdint>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct Index {
  static constexpr std::string_view kName = "index";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kCalls = 1024;

  enum class At : std::uint8_t { kRandom, kLast, kEach };

  static Parameter where() {
    return Parameter::choice("at", "random positions, -1, or each in order", "random,last,each");
  }

  static Spec spec() {
    return {
        .question = "What does it cost to read one character by its position?",
        .unit = "call",
        .timed =
            "The call alone, on a prebuilt string. A contender that indexes text which is read "
            "often does so before the timer, and pays in retained memory.",
        .parameters = {where(),
                       Parameter::number("size", "characters", "16,256,4096,65536", 1, 1 << 26),
                       Parameter::text()},
        .groups = {"at=random size=4096 text=cjk,ascii,emoji", "at=last size=4096 text=cjk",
                   "at=each size=4096 text=ascii,mostly-ascii"},
    };
  }

  struct Input {
    At at = At::kRandom;
    std::string text;
    std::vector<std::size_t> positions;
  };

  static Input input(const Params& params, Source& source) {
    const std::size_t size = params.number("size");
    Input input{static_cast<At>(params.choice(where())),
                to_utf8(source.text(params.word("text"), size))};
    input.positions.resize(input.at == At::kEach ? size : kCalls, size - 1);
    for (std::size_t i = 0; i < input.positions.size(); ++i) {
      if (input.at == At::kEach) input.positions[i] = i;
      if (input.at == At::kRandom) input.positions[i] = source.below(size);
    }
    return input;
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 40 * params.number("size");
  }
  static std::string note(const Input& input) { return astral_note(input.text); }
  static std::size_t operations(const Input& input) { return input.positions.size(); }
  static void reference(const Input& input, Sink& sink) {
    const std::u32string text = to_utf32(input.text);
    std::size_t total = 0;
    for (const std::size_t position : input.positions) total += text[position];
    sink.count(total);
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input), text_(prebuilt<S>(input.text)) {}

    void run(Sink& sink) {
      std::size_t total = 0;
      if (input_.at == At::kLast) {
        for (std::size_t call = 0; call < kCalls; ++call) {
          clobber();
          total += text_.last();
        }
      } else {
        for (const std::size_t position : input_.positions) {
          clobber();
          total += text_.at(position);
        }
      }
      sink.count(total);
      sink.holding(text_);
    }

   private:
    const Input& input_;
    S text_;
  };
};

}  // namespace strbench::strings
