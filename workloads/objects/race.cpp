#include "workloads/objects/race.h"

#include <stdexcept>
#include <string>

namespace strbench::objects {

Spec IvarRace::spec() {
  return {
      .question = "Are writes lost when threads update and add an object's variables at once?",
      .unit = "write",
      .timed =
          "Making the objects, starting the threads, their writes, counting what is missing, and "
          "freeing. The threads meet before each object. Models of MRI run them one at a time. "
          "Each interleaving makes other shapes, so the time of a shape model is mostly that of "
          "its caches' misses.",
      .parameters = {Parameter::number("threads", "threads that write", "2,4", 2, 16),
                     Parameter::number("writes", "writes by all the threads together, at least",
                                       "131072,10000000", 1, 100'000'000)},
      .groups = {"threads=2 writes=131072"},
      .needs = "it has no defined result when two threads write one object",
      .focus = "lost_writes",
      .uses_kernels = false,
      .threaded = true,
  };
}

IvarRace::Input IvarRace::input(const Params& params, Source& /*source*/) {
  const std::size_t threads = params.number("threads");
  const std::size_t each = threads * kWrites;
  return {static_cast<std::uint32_t>(threads), (params.number("writes") + each - 1) / each};
}

// At worst every definition makes a shape, and every object leaves outgrown arrays behind.
std::size_t IvarRace::memory(const Params& params, const Source& /*source*/) {
  return 16 * params.number("writes");
}

void IvarRace::report(std::size_t attempted, Losses lost, RacingWrites promise, Sink& sink) {
  const std::size_t total = lost.updates + lost.definitions;
  if (total != 0 && promise != RacingWrites::kMayBeLost) {
    throw std::runtime_error("lost " + std::to_string(total) + " of " + std::to_string(attempted) +
                             " racing writes, but promises to lose none");
  }
  sink.count(attempted);
  // Under a global lock no write races with another.
  const bool raced = promise != RacingWrites::kNeedGlobalLock;
  sink.metric("racing_writes", raced ? static_cast<double>(attempted) : 0);
  sink.metric("lost_writes", static_cast<double>(total));
  sink.metric("lost_updates", static_cast<double>(lost.updates));
  sink.metric("lost_definitions", static_cast<double>(lost.definitions));
}

}  // namespace strbench::objects
