// A read buffer kept in a string: drop what has been handled, and append what has arrived.
#pragma once

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct BufferConsume {
  static constexpr std::string_view kName = "buffer.consume";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kSteps = 64;
  static constexpr std::size_t kStepLength = 100;

  static Spec spec() {
    return {
        .question = "What does it cost to drop a buffer's head while appending to its tail?",
        .unit = "step",
        .timed =
            "Copying the buffer, 64 steps that each slice off all but the first 100 "
            "characters and append 100, writing the buffer out, and freeing it.",
        .parameters = {Parameter::number("size", "characters in the buffer",
                                         "1024,16384,262144,1048576", kStepLength, 1 << 26),
                       Parameter::text()},
        .groups = {"size=262144,1024 text=ascii"},
    };
  }

  struct Input {
    std::string buffer;
    std::size_t length;
    std::vector<std::string> arrivals;
  };

  static Input input(const Params& params, Source& source) {
    const std::string& kind = params.word("text");
    const std::size_t size = params.number("size");
    return {to_utf8(source.text(kind, size)), size,
            source.pieces(kind, kSteps, kStepLength, kStepLength)};
  }
  // A slice may keep each step's flattened copy alive.
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return (32 + 4 * kSteps) * params.number("size");
  }
  static std::string note(const Input& input) { return astral_note(input.buffer); }
  static std::size_t operations(const Input& /*input*/) { return kSteps; }
  static void reference(const Input& input, Sink& sink) {
    std::u32string all = to_utf32(input.buffer);
    for (const std::string& arrival : input.arrivals) all += to_utf32(arrival);
    sink.text(to_utf8(all.substr(kSteps * kStepLength)));
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : original_(prebuilt<S>(input.buffer)),
          kept_length_(input.length - kStepLength),
          arrivals_(prebuilt_all<S>(input.arrivals)) {}

    void run(Sink& sink) {
      S buffer = original_;
      for (const S& arrival : arrivals_) {
        buffer = buffer.substring(kStepLength, kept_length_);
        buffer.append(arrival);
      }
      sink.holding(original_, buffer);
      sink.write(buffer);
    }

   private:
    S original_;
    std::size_t kept_length_;
    std::vector<S> arrivals_;
  };
};

}  // namespace strbench::strings
