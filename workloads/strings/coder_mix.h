// The String Density note's question: how many wide strings does it take to cancel the gain?
#pragma once

#include <array>
#include <cstdint>

#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct CoderMix {
  static constexpr std::string_view kName = "coder.mix";
  static constexpr std::string_view kBaseline = "utf16";
  // So that `wide` is both a count and a percentage.
  static constexpr std::size_t kStrings = 100;
  static constexpr std::size_t kPicks = 4096;
  // A branch predictor would learn one order of the picks by heart, so iterations take turns.
  static constexpr std::size_t kOrders = 32;

  enum class Op : std::uint8_t { kEquals, kCompare, kFind, kHash, kIndex };

  struct Pick {
    std::uint8_t left;
    std::uint8_t right;
    std::uint16_t position;
  };

  struct Input {
    Op op = Op::kEquals;
    std::vector<std::string> left;
    // Strings to compare with, needles, or for `hash` what is joined on.
    std::vector<std::string> right;
    // The same picks in each.
    std::array<std::vector<Pick>, kOrders> orders;
  };

  static Spec spec();
  static Input input(const Params& params, Source& source);
  static std::vector<Input> checks(const Params& params, Source& source);
  static std::size_t operations(const Input& /*input*/) { return kPicks; }
  static void reference(const Input& input, Sink& sink);

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : input_(input), left_(prebuilt_all<S>(input.left)), right_(prebuilt_all<S>(input.right)) {
      if (input.op != Op::kHash) return;
      hashes_.reserve(kStrings);
      for (const std::string& text : input.left) {
        hashes_.push_back(prebuilt<S>(text + input.right.front()).hash());
      }
    }

    void run(Sink& sink) {
      order_ = (order_ + 1) % kOrders;
      sink.number(total());
      sink.holding();
    }

   private:
    template <typename Call>
    std::int64_t sum(Call call) const {
      std::int64_t total = 0;
      for (const Pick pick : input_.orders[order_]) total += static_cast<std::int64_t>(call(pick));
      return total;
    }

    std::int64_t total() const {
      switch (input_.op) {
        case Op::kEquals:
          return sum([this](Pick p) { return left_[p.left] == right_[p.right]; });
        case Op::kCompare:
          return sum([this](Pick p) { return sign(left_[p.left].compare(right_[p.right])); });
        case Op::kFind:
          return sum([this](Pick p) { return left_[p.left].find(right_[p.right], 0); });
        case Op::kHash:
          return sum(
              [this](Pick p) { return (left_[p.left] + right_[0]).hash() == hashes_[p.left]; });
        case Op::kIndex:
          break;
      }
      return sum([this](Pick p) { return left_[p.left].at(p.position); });
    }

    const Input& input_;
    std::vector<S> left_;
    std::vector<S> right_;
    std::vector<std::size_t> hashes_;
    std::size_t order_ = 0;
  };
};

}  // namespace strbench::strings
