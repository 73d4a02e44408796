#include "workloads/objects/ring.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace strbench::objects {

// Sattolo's shuffle, which gives a single cycle.
RingPlan RingPlan::draw(std::size_t objects, Source& source) {
  RingPlan plan{.next = std::vector<std::size_t>(objects)};
  std::iota(plan.next.begin(), plan.next.end(), 0);
  for (std::size_t i = objects - 1; i > 0; --i) std::swap(plan.next[i], plan.next[source.below(i)]);
  return plan;
}

Parameter RingPlan::objects_parameter() {
  return Parameter::number("objects",
                           "1 is the loop of Daloze's slides; more make a dependent chain",
                           "1,16,256,4096,65536", 1, 1 << 22);
}

// The largest model's object, with the plan.
std::size_t RingPlan::memory(std::size_t objects) { return 320 * objects; }

// Enough to hide the cost of the call, and to reach every object. Never a whole number of laps,
// which would give the same output as not moving at all.
std::size_t RingPlan::steps() const {
  const std::size_t steps = std::max<std::size_t>(4096, next.size());
  return steps % next.size() == 0 && next.size() > 1 ? steps + 1 : steps;
}

std::size_t RingPlan::last() const {
  std::size_t at = 0;
  for (std::size_t left = steps(); left != 0; --left) at = next[at];
  return at;
}

}  // namespace strbench::objects
