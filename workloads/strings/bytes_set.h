// A Ruby string as a pixel buffer, which is where ropes lost worst.
#pragma once

#include <cstdint>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct BytesSet {
  static constexpr std::string_view kName = "bytes.set";
  static constexpr std::string_view kBaseline = "flat";
  static constexpr std::size_t kPixelBytes = 3;

  static Spec spec() {
    return {
        .question = "What does it cost to overwrite the bytes of a binary string one at a time?",
        .unit = "write",
        .timed =
            "Copying the buffer, overwriting each byte in order, with `slice` reading the "
            "latest 3 through a slice after each write, writing it out, and freeing it.",
        .parameters = {Parameter::number("size", "bytes; 196608 is 256 by 256 pixels",
                                         "192,3072,49152,196608", kPixelBytes, 1 << 26),
                       Parameter::choice("slice", "whether a slice follows each write", "0,1")},
        .groups = {"size=3072 slice=0,1"},
        .needs = "it is not a byte buffer (ByteText)",
    };
  }

  struct Input {
    std::string before;
    std::string after;
    bool slice = false;
  };

  static Input input(const Params& params, Source& source) {
    Input input{.slice = params.number("slice") == 1};
    for (std::size_t i = params.number("size"); i > 0; --i) {
      input.before += static_cast<char>(source.below(256));
      input.after += static_cast<char>(source.below(256));
    }
    return input;
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 256 * params.number("size");
  }
  static std::size_t operations(const Input& input) { return input.after.size(); }
  static void reference(const Input& input, Sink& sink) {
    std::size_t total = 0;
    for (std::size_t end = kPixelBytes; input.slice && end <= input.after.size(); ++end) {
      total += static_cast<std::uint8_t>(input.after[end - kPixelBytes]);
    }
    sink.text(input.after);
    sink.count(total);
  }

  template <ByteText S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : input_(input), original_(S::from_bytes(input.before, Encoding::kBinary)) {}

    void run(Sink& sink) {
      S pixels = original_;
      std::size_t total = 0;
      std::size_t written = 0;
      for (const char byte : input_.after) {
        pixels.set_byte(written++, static_cast<std::uint8_t>(byte));
        if (input_.slice && written >= kPixelBytes) {
          const S pixel = pixels.byte_slice(written - kPixelBytes, kPixelBytes);
          escape(pixel);
          total += pixel.byte_at(0);
        }
      }
      sink.holding(original_, pixels);
      sink.write(pixels);
      sink.count(total);
    }

   private:
    const Input& input_;
    S original_;
  };
};

}  // namespace strbench::strings
