#pragma once

#include "workloads/strings/contender_strings.h"
#include "workloads/strings/text_map.h"

namespace strbench::strings {

struct Dedupe {
  static constexpr std::string_view kName = "dedupe";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kStrings = 2000;
  static constexpr std::size_t kDistinct = 200;

  static Spec spec() {
    return {
        .question = "How much memory does uniting equal strings save?",
        .unit = "string",
        .timed =
            "Decoding 2,000 strings that have 200 values, uniting each with its first "
            "equal (by the runtime's intern table, or else by a map and a copy), writing "
            "them out, and freeing them. The table counts as retained.",
        .parameters = {Parameter::choice("unite", "whether equal strings are united", "0,1"),
                       Parameter::number("size", "characters", "8,48,512", 1, 65536),
                       Parameter::text()},
        .groups = {"unite=1,0 size=48 text=ascii"},
        .focus = "memory",
    };
  }

  struct Input {
    std::vector<std::string> texts;
    bool unite = false;
  };

  static Input input(const Params& params, Source& source) {
    const std::size_t size = params.number("size");
    const auto values = source.pieces(params.word("text"), kDistinct, size, size);
    Input input{.unite = params.number("unite") == 1};
    while (input.texts.size() < kStrings) input.texts.push_back(values[source.below(kDistinct)]);
    return input;
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 16 * kStrings * params.number("size");
  }
  static std::size_t operations(const Input& /*input*/) { return kStrings; }
  static void reference(const Input& input, Sink& sink) {
    for (const std::string& text : input.texts) sink.text(text);
  }

  template <Text S>
  class Table {
   public:
    S intern(S text) { return first_seen_.try_emplace(std::move(text), 0).first->first; }

   private:
    TextMap<S> first_seen_;
  };

  template <InternedText S>
  class Table<S> : public S::InternTable {};

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input) {}

    void run(Sink& sink) {
      Table<S> table;
      std::vector<S> kept;
      kept.reserve(kStrings);
      for (const std::string& utf8 : input_.texts) {
        S text = S::from_utf8(utf8);
        kept.push_back(input_.unite ? table.intern(std::move(text)) : std::move(text));
      }
      sink.holding();
      for (const S& text : kept) sink.write(text);
    }

   private:
    const Input& input_;
  };
};

}  // namespace strbench::strings
