// What one process does to the cells of one group: calibrate them, or time slices of them.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "benches/group.h"
#include "benches/latency_pass.h"
#include "benches/memory_pass.h"
#include "benches/timer.h"

namespace strbench {

struct Calibration {
  double iteration_ns = 0;
  double prepare_ns = 0;
  std::size_t iterations = 0;
  std::string digest;
  MemoryUse memory;
  std::optional<Latencies> latencies;
};

// In bytes. With one shift alone, a copy would always lie at the same distance from its source.
struct Layout {
  std::size_t state_offset = 0;
  std::size_t work_offset = 0;
};

struct Slice {
  Timing timing;
  std::string digest;
};

class Session {
 public:
  // Told before each step, so that a crash or an alarm can be pinned on it.
  using StepListener = std::function<void(const Cell&, std::string_view step)>;

  Session(Group& group, double limit_seconds, StepListener listener);

  // As if every cell were `on_region`. A threaded workload keeps malloc.
  void use_region_for_all() { region_for_all_ = !group_.spec().threaded; }

  std::string reference_digest() { return group_.reference_digest(group_.input(), sink_); }

  // Both throw Unsupported for a skip, and anything else for a failure. The caller judges digests.
  Calibration calibrate(const Cell& cell, double slice_ns);
  // Builds the contender's state anew, on a shifted heap: a layout that happens to be lucky then
  // lasts for one slice only.
  Slice time(const Cell& cell, std::size_t iterations, const Layout& layout);

 private:
  void begin(const Cell& cell, std::string_view step);
  bool uses_region(const Cell& cell) const;
  std::unique_ptr<Trial> prepare(const Cell& cell);
  void warm_up(const Cell& cell, Trial& trial);
  Timing estimate_iteration(const Cell& cell, Trial& trial, double slice_ns);
  void check_other_answers(const Cell& cell);

  Group& group_;
  double limit_seconds_;
  StepListener listener_;
  Sink sink_;
  // None for a threaded workload, whose work is not on this thread.
  std::unique_ptr<Counters> counters_;
  std::optional<std::vector<AnyInput>> checks_;
  bool region_for_all_ = false;
};

}  // namespace strbench
