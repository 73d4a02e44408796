// An identifier put together with + can hold many times its own size until something reads it.
#pragma once

#include <algorithm>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct ConcatRetain {
  static constexpr std::string_view kName = "concat.retain";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kConcats = 4000;
  // As if from a table of hex pairs and separators, which every string shares.
  static constexpr std::size_t kTableSize = 16;

  static Spec spec() {
    return {
        .question = "How much memory does a string built from tiny pieces hold?",
        .unit = "string",
        .timed =
            "Joining pieces of 1 to 3 characters with +, with `read` reading one character "
            "of the result, and after memory is taken, writing it out and freeing it.",
        .parameters = {Parameter::number("size", "pieces in a string", "4,20,200,4000", 1, 1 << 24),
                       Parameter::choice("read", "whether it has been indexed", "0,1"),
                       Parameter::text()},
        .groups = {"size=20,4 read=0,1 text=ascii"},
        .focus = "memory",
    };
  }

  struct Input {
    std::vector<std::string> table;
    // For each string, its pieces' places in the table.
    std::vector<std::vector<std::size_t>> recipes;
    bool read = false;
  };

  static Input input(const Params& params, Source& source) {
    const std::size_t size = params.number("size");
    Input input{.table = source.pieces(params.word("text"), kTableSize, 1, 3),
                .read = params.number("read") == 1};
    input.recipes.assign(std::max<std::size_t>(1, kConcats / size), std::vector<std::size_t>(size));
    for (auto& recipe : input.recipes) {
      for (std::size_t& piece : recipe) piece = source.below(kTableSize);
    }
    return input;
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 160 * params.number("size");
  }
  static std::size_t operations(const Input& input) { return input.recipes.size(); }
  static void reference(const Input& input, Sink& sink) {
    std::size_t total = 0;
    for (const auto& recipe : input.recipes) {
      if (input.read) total += to_utf32(input.table[recipe.front()]).front();
      for (const std::size_t piece : recipe) sink.text(input.table[piece]);
    }
    sink.count(total);
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input), table_(prebuilt_all<S>(input.table)) {}

    void run(Sink& sink) {
      std::vector<S> kept;
      kept.reserve(input_.recipes.size());
      std::size_t total = 0;
      for (const auto& recipe : input_.recipes) {
        S text;
        for (const std::size_t piece : recipe) text = text + table_[piece];
        if (input_.read) total += text.at(0);
        kept.push_back(std::move(text));
      }
      sink.holding();
      for (const S& text : kept) sink.write(text);
      sink.count(total);
    }

   private:
    const Input& input_;
    std::vector<S> table_;
  };
};

}  // namespace strbench::strings
