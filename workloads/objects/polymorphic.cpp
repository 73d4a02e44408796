#include "workloads/objects/polymorphic.h"

#include <algorithm>
#include <vector>

namespace strbench::objects {
namespace {

// As ivar.read's headline.
constexpr std::size_t kObjects = 256;
// Four variables can be set in this many orders.
constexpr std::size_t kOrders = 24;

}  // namespace

Spec IvarPolymorphic::spec() {
  return {
      .question = "What does a read cost when its call site meets several kinds of object?",
      .unit = "read",
      .timed =
          "`object = object.next` round a ring of 256 objects with four variables each. The kinds "
          "come in a random order, but the same on every lap, so a branch predictor can learn it.",
      .parameters = {Parameter::number("shapes", "kinds of object", "1,2,4,8,9,16", 1, kOrders),
                     Parameter::choice("differ",
                                       "whether each kind is a class, or all are one class and "
                                       "differ only in the order that they set their variables",
                                       "class,order")},
      .groups = {"differ=class shapes=4,1,2,8,16", "differ=order shapes=16"},
      .uses_kernels = false,
  };
}

RingPlan IvarPolymorphic::input(const Params& params, Source& source) {
  RingPlan plan = RingPlan::draw(kObjects, source);
  plan.variants.clear();
  const bool by_class = params.word("differ") == "class";
  std::vector<Symbol> order = {kValue, kNext, Symbol{2}, Symbol{3}};
  for (std::size_t kind = 0; kind < params.number("shapes"); ++kind) {
    plan.variants.push_back({by_class ? kind : 0, order});
    std::ranges::next_permutation(order);
  }
  return plan;
}

}  // namespace strbench::objects
