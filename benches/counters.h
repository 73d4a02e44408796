// The CPU's counts of cycles and instructions, for the calling thread in user mode.
#pragma once

#include <cstdint>
#include <optional>

namespace strbench {

// One event of perf_event_open(2). Many virtual machines and containers offer none.
class Counter {
 public:
  // The type and config of a perf_event_attr.
  struct Event {
    std::uint32_t type;
    std::uint64_t config;
  };
  static constexpr Event kCycles = {.type = 0, .config = 0};
  static constexpr Event kInstructions = {.type = 0, .config = 1};

  // As the kernel gives it.
  struct Reading {
    std::uint64_t count = 0;
    std::uint64_t enabled_ns = 0;
    std::uint64_t running_ns = 0;
  };

  explicit Counter(Event event);
  Counter(const Counter&) = delete;
  Counter& operator=(const Counter&) = delete;
  ~Counter();

  // All zeros if the event is absent.
  Reading read() const;

 private:
  int descriptor_ = -1;
};

// The count for one iteration. Nothing if the counter stood still, or was lent to another event for
// part of the time: a scaled count would be a guess.
std::optional<double> count_between(const Counter::Reading& before, const Counter::Reading& after,
                                    std::uint64_t iterations);

struct Counters {
  Counter cycles{Counter::kCycles};
  Counter instructions{Counter::kInstructions};
};

}  // namespace strbench
