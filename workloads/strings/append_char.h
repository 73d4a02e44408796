// The worst case for a rope, and with a second reference, for any string that appends in place.
#pragma once

#include <algorithm>
#include <cstdint>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct AppendChar {
  static constexpr std::string_view kName = "append.char";
  static constexpr std::string_view kBaseline = "std";

  static Spec spec() {
    return {
        .question = "What does it cost to build a string one character at a time?",
        .unit = "character",
        .timed =
            "Every append, then reading the first character, hashing, writing out and "
            "freeing. With `held`, the value before each append is kept until the next, so "
            "no builder can be used.",
        .parameters = {Parameter::number("size", "characters", "100,10000,100000", 1, 100'000'000),
                       Parameter::choice("held", "whether an earlier value is held", "0,1"),
                       Parameter::text()},
        .groups = {"size=10000 held=0,1 text=ascii"},
    };
  }

  struct Input {
    std::vector<std::string> alphabet;
    // Places in the alphabet.
    std::vector<std::uint32_t> letters;
    bool held = false;
  };

  static Input input(const Params& params, Source& source) {
    const std::u32string text = source.text(params.word("text"), params.number("size"));
    std::u32string alphabet;
    Input input{.held = params.number("held") == 1};
    input.letters.reserve(text.size());
    for (const char32_t character : text) {
      const std::size_t place = std::min(alphabet.find(character), alphabet.size());
      if (place == alphabet.size()) {
        alphabet += character;
        input.alphabet.push_back(to_utf8({&character, 1}));
      }
      input.letters.push_back(static_cast<std::uint32_t>(place));
    }
    return input;
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 160 * params.number("size");
  }
  static std::size_t operations(const Input& input) { return input.letters.size(); }
  static void reference(const Input& input, Sink& sink) {
    for (const std::uint32_t letter : input.letters) sink.text(input.alphabet[letter]);
    sink.count(to_utf32(input.alphabet.front()).front());
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input), alphabet_(prebuilt_all<S>(input.alphabet)) {}

    void run(Sink& sink) {
      const S text = input_.held ? build_held() : build_alone();
      sink.holding(text);
      sink.count(text.at(0));
      const std::size_t hash = text.hash();
      escape(hash);
      sink.write(text);
    }

   private:
    S build_alone() const {
      Appender<S> out;
      for (const std::uint32_t letter : input_.letters) out.append(alphabet_[letter]);
      return std::move(out).build();
    }

    S build_held() const {
      S out;
      S before;
      for (const std::uint32_t letter : input_.letters) {
        before = out;
        escape(before);
        out.append(alphabet_[letter]);
      }
      return out;
    }

    const Input& input_;
    std::vector<S> alphabet_;
  };
};

}  // namespace strbench::strings
