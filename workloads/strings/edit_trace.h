#pragma once

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct EditTrace {
  static constexpr std::string_view kName = "edit.trace";
  static constexpr std::string_view kBaseline = "std";

  static Spec spec() {
    return {
        .question = "What does an edit cost when a string holds an editor's document?",
        .unit = "patch",
        .timed = "Decoding and splicing in each patch, writing the final text out, and freeing it.",
        .parameters = {{.name = "trace",
                        .about = "the built-in editing trace, or a file's",
                        .kind = Parameter::Kind::kTrace,
                        .values = {std::string(kGeneratedTrace)}}},
        .groups = {std::string("trace=").append(kGeneratedTrace)},
    };
  }

  struct Input {
    std::vector<Patch> patches;
  };

  static Input input(const Params& params, Source& source) {
    Input input{source.trace(params.word("trace"))};
    if (input.patches.empty()) throw Unsupported("the trace changes nothing");
    return input;
  }
  // A one-character patch takes 12 bytes in the file, and may leave several nodes behind.
  static std::size_t memory(const Params& params, const Source& source) {
    return 64 * source.trace_bytes(params.word("trace"));
  }
  static std::string note(const Input& input) {
    std::string inserted;
    for (const Patch& patch : input.patches) inserted += patch.inserted;
    return astral_note(inserted);
  }
  static std::size_t operations(const Input& input) { return input.patches.size(); }
  static void reference(const Input& input, Sink& sink) { sink.text(replay(input.patches)); }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input) {}

    void run(Sink& sink) {
      S document;
      for (const Patch& patch : input_.patches) {
        document.splice(patch.position, patch.deleted, S::from_utf8(patch.inserted));
      }
      sink.holding(document);
      sink.write(document);
    }

   private:
    const Input& input_;
  };
};

}  // namespace strbench::strings
