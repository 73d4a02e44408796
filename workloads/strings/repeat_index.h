#pragma once

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct RepeatIndex {
  static constexpr std::string_view kName = "repeat.index";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kWordLength = 12;
  static constexpr std::size_t kLookUps = 8;

  static Spec spec() {
    return {
        .question = "What does it cost to read a few characters of s * n?",
        .unit = "repeat",
        .timed = "Repeating 12 characters, reading 8 at random, and freeing the result.",
        .parameters = {Parameter::number("size", "repetitions", "1,10,100,1000,10000", 1, 1 << 24),
                       Parameter::text()},
        .groups = {"size=10000 text=ascii,cjk", "size=10 text=ascii"},
    };
  }

  struct Input {
    std::string word;
    std::size_t times = 0;
    std::vector<std::size_t> positions;
  };

  static Input input(const Params& params, Source& source) {
    Input input{to_utf8(source.text(params.word("text"), kWordLength)), params.number("size")};
    while (input.positions.size() < kLookUps) {
      input.positions.push_back(source.below(kWordLength * input.times));
    }
    return input;
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 8 * kWordLength * params.number("size");
  }
  static std::string note(const Input& input) { return astral_note(input.word); }
  static std::size_t operations(const Input& /*input*/) { return 1; }
  static void reference(const Input& input, Sink& sink) {
    const std::u32string word = to_utf32(input.word);
    std::size_t total = 0;
    for (const std::size_t position : input.positions) total += word[position % kWordLength];
    sink.count(total);
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input), word_(prebuilt<S>(input.word)) {}

    void run(Sink& sink) {
      const S repeated = word_.repeat(input_.times);
      escape(repeated);
      std::size_t total = 0;
      for (const std::size_t position : input_.positions) total += repeated.at(position);
      sink.count(total);
      sink.holding(word_, repeated);
    }

   private:
    const Input& input_;
    S word_;
  };
};

}  // namespace strbench::strings
