// A parser slices its input by character offsets. One non-ASCII character can make that quadratic.
#pragma once

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct Tokenize {
  static constexpr std::string_view kName = "tokenize";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kTokenLength = 8;

  static Spec spec() {
    return {
        .question = "What does it cost to slice a text into tokens by their offsets?",
        .unit = "token",
        .timed =
            "Slicing each 8-character token from a prebuilt text, writing it out, and freeing it.",
        .parameters = {Parameter::number("size", "characters", "256,4096,16384,100000", 1, 1 << 26),
                       Parameter::text()},
        .groups = {"size=16384 text=mostly-ascii,ascii"},
    };
  }

  struct Input {
    std::string text;
    std::size_t length;
  };

  static Input input(const Params& params, Source& source) {
    const std::size_t size = params.number("size");
    return {to_utf8(source.text(params.word("text"), size)), size};
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 32 * params.number("size");
  }
  static std::string note(const Input& input) { return astral_note(input.text); }
  static std::size_t operations(const Input& input) {
    return (input.length + kTokenLength - 1) / kTokenLength;
  }
  static void reference(const Input& input, Sink& sink) { sink.text(input.text); }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : text_(prebuilt<S>(input.text)), length_(input.length) {}

    void run(Sink& sink) {
      for (std::size_t offset = 0; offset < length_; offset += kTokenLength) {
        const S token = text_.substring(offset, kTokenLength);
        escape(token);
        sink.write(token);
      }
      sink.holding(text_);
    }

   private:
    S text_;
    std::size_t length_;
  };
};

}  // namespace strbench::strings
