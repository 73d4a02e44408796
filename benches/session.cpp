#include "benches/session.h"

#include <algorithm>
#include <cmath>

#include "benches/heap.h"
#include "benches/profile_pass.h"
#include "benches/system.h"
#include "workloads/workload.h"

namespace strbench {
namespace {

// The limit is meant for one iteration. Other steps hold two, or run slower for being counted.
constexpr double kAllowance = 4;
// One very short iteration does not wake the vector units, or train the branch predictor.
constexpr std::size_t kTimedPerUntimed = 4;
// Iterations that last this long are too costly to repeat for calibration's sake.
constexpr double kSlowIterationNs = 20e6;
// Enough for a steady median, and odd so that it is a sample.
constexpr std::size_t kLatencyIterations = 9;

class AlarmGuard {
 public:
  AlarmGuard() = default;
  AlarmGuard(const AlarmGuard&) = delete;
  AlarmGuard& operator=(const AlarmGuard&) = delete;
  ~AlarmGuard() { system::set_alarm(0); }
};

}  // namespace

Session::Session(Group& group, double limit_seconds, StepListener listener)
    : group_(group),
      limit_seconds_(limit_seconds),
      listener_(std::move(listener)),
      sink_(weigh),
      counters_(group.spec().threaded ? nullptr : std::make_unique<Counters>()) {}

void Session::begin(const Cell& cell, std::string_view step) {
  system::set_alarm(0);
  listener_(cell, step);
  system::set_alarm(step == "iterate" ? limit_seconds_ : kAllowance * limit_seconds_);
}

bool Session::uses_region(const Cell& cell) const {
  if (cell.on_region && group_.spec().threaded) throw Unsupported("the region serves one thread");
  return cell.on_region || region_for_all_;
}

std::unique_ptr<Trial> Session::prepare(const Cell& cell) {
  begin(cell, "prepare");
  std::unique_ptr<Trial> trial = group_.prepare(cell);
  trial->prepare();
  return trial;
}

void Session::warm_up(const Cell& cell, Trial& trial) {
  begin(cell, "iterate");
  trial.run(sink_);
  begin(cell, "measure");
}

Timing Session::estimate_iteration(const Cell& cell, Trial& trial, double slice_ns) {
  const WarmTrial warm = [&trial]() -> Trial& { return trial; };
  Timing least = time_iterations(warm, sink_, 1);
  // The wall clock alone could be slow because another process had the CPU.
  if (std::min(least.ns, least.cpu_ns) + least.prepare_ns > kSlowIterationNs) return least;

  // The least of several, since noise only ever adds time.
  for (int attempt = 0; attempt < 3; ++attempt) {
    begin(cell, "measure");
    const double iterations = std::ceil(slice_ns / std::max(least.ns + least.prepare_ns, 1.0));
    const Timing timing = time_iterations(warm, sink_, static_cast<std::size_t>(iterations));
    least.ns = std::min(least.ns, timing.ns);
    least.prepare_ns = std::min(least.prepare_ns, timing.prepare_ns);
  }
  return least;
}

void Session::check_other_answers(const Cell& cell) {
  if (!checks_) checks_ = group_.draw_checks();
  for (const AnyInput& input : *checks_) {
    begin(cell, "measure");
    group_.check(cell, input, sink_);
  }
}

Calibration Session::calibrate(const Cell& cell, double slice_ns) {
  const AlarmGuard guard;
  Calibration result;
  Metrics profiled;
  {
    const UsingRegion allocator(uses_region(cell));
    const std::unique_ptr<Trial> trial = prepare(cell);
    warm_up(cell, *trial);
    const Timing estimate = estimate_iteration(cell, *trial, slice_ns);
    result.iteration_ns = estimate.ns;
    result.prepare_ns = estimate.prepare_ns;
    result.iterations =
        std::max<std::size_t>(1, std::llround(slice_ns / (estimate.ns + estimate.prepare_ns)));
    result.digest = sink_.digest();
    begin(cell, "measure");
    profiled = measure_profile(*trial, sink_);
    if (group_.spec().laps) {
      begin(cell, "measure");
      const bool quick = result.iteration_ns < kSlowIterationNs;
      result.latencies = measure_latencies(*trial, sink_, quick ? kLatencyIterations : 1);
    }
  }
  begin(cell, "measure");
  result.memory = count_memory(group_, cell, sink_);
  result.memory.metrics.merge(profiled);
  check_other_answers(cell);
  return result;
}

Slice Session::time(const Cell& cell, std::size_t iterations, const Layout& layout) {
  const AlarmGuard guard;
  std::optional<UsingRegion> allocator;
  std::optional<HeapShift> state_shift;
  std::optional<HeapShift> work_shift;
  std::unique_ptr<Trial> trial;
  const WarmTrial warm = [&]() -> Trial& {
    allocator.emplace(uses_region(cell));
    state_shift.emplace(layout.state_offset);
    trial = prepare(cell);
    work_shift.emplace(layout.work_offset);
    warm_up(cell, *trial);
    for (std::size_t i = 0; i < iterations / kTimedPerUntimed; ++i) trial->run(sink_);
    return *trial;
  };
  const Timing timing = time_iterations(warm, sink_, iterations, counters_.get());
  return {timing, sink_.digest()};
}

}  // namespace strbench
