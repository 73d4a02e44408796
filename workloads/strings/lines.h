// Every non-empty line of a whole text. The output is the lines, joined by \n.
#pragma once

#include <algorithm>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct Lines {
  static constexpr std::string_view kBaseline = "std";

  struct Input {
    std::vector<std::string> lines;
  };

  static Input input(const Params& params, Source& source) {
    Input input{source.lines(params.word("text"))};
    if (input.lines.empty()) throw Unsupported("the text has no non-empty line");
    return input;
  }
  // Enough for a list of short words, where handles and headers outweigh the text.
  static std::size_t memory(const Params& params, const Source& source) {
    return 24 * source.text_bytes(params.word("text"));
  }
  static std::size_t operations(const Input& input) { return input.lines.size(); }

  template <typename Items, typename Write>
  static void write_joined(const Items& lines, Sink& sink, Write write) {
    for (const auto& line : lines) {
      if (&line != lines.data()) sink.text("\n");
      write(line);
    }
  }
  static void write_plain(const std::vector<std::string>& lines, Sink& sink) {
    write_joined(lines, sink, [&sink](const std::string& line) { sink.text(line); });
  }
};

struct LinesLoad : Lines {
  static constexpr std::string_view kName = "lines.load";

  static Spec spec() {
    return {
        .question = "How much memory does it take to hold every line of a text?",
        .unit = "line",
        .timed = "Decoding each line into an array, writing them all out, and freeing them.",
        .parameters = {Parameter::text()},
        .groups = {"text=mostly-ascii,cyrillic"},
        .focus = "memory",
    };
  }
  static void reference(const Input& input, Sink& sink) { write_plain(input.lines, sink); }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input) {}

    void run(Sink& sink) {
      std::vector<S> lines;
      lines.reserve(input_.lines.size());
      for (const std::string& line : input_.lines) lines.push_back(S::from_utf8(line));
      sink.holding();
      write_joined(lines, sink, [&sink](const S& line) { sink.write(line); });
    }

   private:
    const Input& input_;
  };
};

struct LinesSort : Lines {
  static constexpr std::string_view kName = "lines.sort";

  static Spec spec() {
    return {
        .question = "What does it cost to sort the lines of a text?",
        .unit = "line",
        .timed = "Sorting references to prebuilt lines by code point, and writing the lines out.",
        .parameters = {Parameter::text()},
        .groups = {"text=mostly-ascii,cyrillic"},
    };
  }
  // UTF-8 in byte order is in code point order.
  static void reference(Input input, Sink& sink) {
    std::ranges::sort(input.lines);
    write_plain(input.lines, sink);
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : lines_(prebuilt_all<S>(input.lines)) {}

    void run(Sink& sink) {
      sink.holding();
      // As a runtime does: moving the strings themselves would measure the handle's size.
      std::vector<const S*> order(lines_.size());
      for (std::size_t i = 0; i < order.size(); ++i) order[i] = &lines_[i];
      std::sort(order.begin(), order.end(),
                [](const S* a, const S* b) { return a->compare(*b) < 0; });
      write_joined(order, sink, [&sink](const S* line) { sink.write(*line); });
    }

   private:
    std::vector<S> lines_;
  };
};

}  // namespace strbench::strings
