#pragma once

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct CopyText {
  static constexpr std::string_view kName = "copy";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kCalls = 16;

  static Spec spec() {
    return {
        .question = "What does a copy cost, with and without a later write to it?",
        .unit = "copy",
        .timed =
            "Copying a prebuilt string, replacing the copy's first character if `write` is "
            "1, reading its last, and freeing it.",
        .parameters = {Parameter::number("size", "characters", "8,64,512,4096,65536", 1, 1 << 24),
                       Parameter::choice("write", "whether the copy is changed", "0,1"),
                       Parameter::text()},
        .groups = {"size=4096,8,64,512,65536 write=0 text=ascii", "size=4096 write=1 text=ascii"},
    };
  }

  struct Input {
    std::string text;
    bool write = false;
    Glance glance;
  };

  static Input input(const Params& params, Source& source) {
    return {to_utf8(source.text(params.word("text"), params.number("size"))),
            params.number("write") == 1};
  }
  static std::vector<Input> checks(const Params& params, Source& source) {
    return Glance::checked(input(params, source));
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return (32 + 8 * kCalls) * params.number("size");
  }
  static std::size_t operations(const Input& /*input*/) { return kCalls; }
  static void reference(const Input& input, Sink& sink) {
    std::u32string copy = to_utf32(input.text);
    if (input.write) copy.front() = U'#';
    std::size_t total = 0;
    for (std::size_t call = 0; call < kCalls; ++call) total += input.glance(copy, sink);
    sink.count(total);
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : input_(input), text_(prebuilt<S>(input.text)), mark_(prebuilt<S>("#")) {}

    void run(Sink& sink) {
      std::size_t total = 0;
      for (std::size_t call = 0; call < kCalls; ++call) {
        S copy = text_;
        escape(copy);
        if (input_.write) copy.splice(0, 1, mark_);
        total += input_.glance(copy, sink);
        sink.holding(text_, mark_, copy);
      }
      sink.count(total);
    }

   private:
    const Input& input_;
    S text_;
    S mark_;
  };
};

}  // namespace strbench::strings
