// Evaluates an expression on one contender and lists the structure of the result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "impls/strings/text.h"

namespace strbench {

// An expression is a list of these, in postfix order.
struct Step {
  enum class Op : std::uint8_t { kLiteral, kConcat, kRepeat, kSlice };

  Op op = Op::kLiteral;
  std::string text;
  std::size_t count = 0;
  std::optional<std::int64_t> start;
  std::optional<std::int64_t> stop;
};

struct Explanation {
  std::size_t handle_bytes = 0;
  std::size_t length = 0;
  Outline outline;
};

// The receiver is called while the string, and so every block in the outline, is alive.
using Explainer = void (*)(const std::vector<Step>&,
                           const std::function<void(const Explanation&)>& receiver);

// As in Python: a negative bound counts from the end, and any bound is cut to fit.
inline std::size_t slice_bound(std::int64_t bound, std::size_t length) {
  const auto bits = static_cast<std::size_t>(bound);
  return bound < 0 ? length - std::min(0 - bits, length) : std::min(bits, length);
}

template <InspectedText S>
[[gnu::cold]] void explain(const std::vector<Step>& program,
                           const std::function<void(const Explanation&)>& receiver) {
  std::vector<S> stack;
  const auto pop = [&stack] {
    if (stack.empty()) throw std::invalid_argument("an operator lacks an operand");
    S top = std::move(stack.back());
    stack.pop_back();
    return top;
  };
  const auto apply = [&pop](const Step& step) {
    if (step.op == Step::Op::kLiteral) return S::from_utf8(step.text);
    const S operand = pop();
    if (step.op == Step::Op::kConcat) return pop() + operand;
    if (step.op == Step::Op::kRepeat) return operand.repeat(step.count);
    const std::size_t length = operand.length();
    const std::size_t start = slice_bound(step.start.value_or(0), length);
    const std::size_t stop = step.stop ? slice_bound(*step.stop, length) : length;
    return operand.substring(start, std::max(start, stop) - start);
  };
  for (const Step& step : program) stack.push_back(apply(step));

  const S result = pop();
  Explanation explanation{.handle_bytes = sizeof(S)};
  // Before length(), which may teach the string something about itself.
  result.describe(explanation.outline);
  explanation.length = result.length();
  receiver(explanation);
}

}  // namespace strbench
