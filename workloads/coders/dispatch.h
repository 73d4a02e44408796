#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "impls/coders/coded_text.h"
#include "workloads/workload.h"

namespace strbench::coders {

struct Dispatch {
  static constexpr std::string_view kName = "coder.dispatch";
  static constexpr std::string_view kBaseline = "coder-field";
  // Few strings, so that short ones stay in the first-level cache; and many calls, so that a
  // branch predictor cannot learn their order from one iteration to the next.
  static constexpr std::size_t kStrings = 100;
  static constexpr std::size_t kCalls = 1 << 17;

  enum class Op : std::uint8_t { kLength, kIndex, kCompare };

  struct Specimen {
    std::u16string text;
    std::string latin1;  // The same text, if it fits; otherwise empty.
  };
  struct Call {
    std::uint8_t receiver;
    std::uint8_t argument;  // Never the receiver.
  };
  struct Input {
    Op op;
    std::size_t last_position;
    std::vector<Specimen> strings;  // They differ in their last character only.
    std::vector<Call> calls;
  };

  static Spec spec();
  static Input input(const Params& params, Source& source);
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 3 * kStrings * params.number("size") + sizeof(Call) * kCalls;
  }
  static std::size_t operations(const Input& /*input*/) { return kCalls; }
  static void reference(const Input& input, Sink& sink);

  template <CodedText S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : input_(input) {
      strings_.reserve(input.strings.size());
      for (const auto& [text, latin1] : input.strings) {
        const std::string_view utf16(reinterpret_cast<const char*>(text.data()), 2 * text.size());
        strings_.push_back(latin1.empty() ? S(utf16, Coder::kUtf16) : S(latin1, Coder::kLatin1));
      }
    }

    void run(Sink& sink) {
      const std::size_t position = input_.last_position;
      switch (input_.op) {
        case Op::kLength:
          sink.count(sum([](const S& text, const S& /*other*/) { return text.length(); }));
          break;
        case Op::kIndex:
          sink.count(
              sum([position](const S& text, const S& /*other*/) { return text.at(position); }));
          break;
        case Op::kCompare:
          sink.count(sum([](const S& text, const S& other) { return text.compare(other) < 0; }));
          break;
      }
      sink.holding();
    }

   private:
    template <typename Operation>
    std::size_t sum(Operation operation) const {
      const S* strings = strings_.data();
      std::size_t total = 0;
      for (const Call call : input_.calls) {
        clobber();
        total +=
            static_cast<std::size_t>(operation(strings[call.receiver], strings[call.argument]));
      }
      return total;
    }

    const Input& input_;
    std::vector<S> strings_;
  };
};

}  // namespace strbench::coders
