// A request body grows, is tagged as UTF-8 again, and is validated. If the tag drops the cached
// code range, the whole body is scanned each time.
#pragma once

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct BufferRetag {
  static constexpr std::string_view kName = "buffer.retag";
  static constexpr std::string_view kBaseline = "flat";
  static constexpr std::size_t kChunkLength = 64;

  static Spec spec() {
    return {
        .question = "What does a force_encoding that changes nothing cost a growing buffer?",
        .unit = "step",
        .timed =
            "Steps that each append 64 characters, with `retag` force the encoding to UTF-8, "
            "and ask whether the buffer is valid; then writing it out and freeing it.",
        .parameters = {Parameter::choice("retag", "whether the encoding is forced", "0,1"),
                       Parameter::number("size", "steps", "16,256,4096", 1, 1 << 20),
                       Parameter::text()},
        .groups = {"retag=1,0 size=256 text=cyrillic"},
        .needs = "it is not a byte buffer (ByteText)",
    };
  }

  struct Input {
    std::vector<std::string> chunks;
    bool retag = false;
    // Whether the last chunk is a stray byte.
    bool broken = false;
  };

  static Input input(const Params& params, Source& source) {
    return {source.pieces(params.word("text"), params.number("size"), kChunkLength, kChunkLength),
            params.number("retag") == 1};
  }
  static std::vector<Input> checks(const Params& params, Source& source) {
    Input broken = input(params, source);
    broken.chunks.back().assign(1, '\xFF');
    broken.broken = true;
    return {broken};
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 48 * kChunkLength * params.number("size");
  }
  static std::size_t operations(const Input& input) { return input.chunks.size(); }
  static void reference(const Input& input, Sink& sink) {
    for (const std::string& chunk : input.chunks) sink.text(chunk);
    sink.count(input.chunks.size() - (input.broken ? 1 : 0));
  }

  template <ByteText S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : retag_(input.retag) {
      chunks_.reserve(input.chunks.size());
      for (const std::string& chunk : input.chunks) {
        chunks_.push_back(S::from_bytes(chunk, Encoding::kUtf8));
      }
    }

    void run(Sink& sink) {
      S body;
      std::size_t valid = 0;
      for (const S& chunk : chunks_) {
        body.append(chunk);
        if (retag_) body.force_encoding(Encoding::kUtf8);
        if (body.code_range() != CodeRange::kBroken) ++valid;
      }
      sink.holding(body);
      sink.write(body);
      sink.count(valid);
    }

   private:
    bool retag_;
    std::vector<S> chunks_;
  };
};

}  // namespace strbench::strings
