#include "benches/session.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "benches/heap.h"
#include "benches/system.h"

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

std::unique_ptr<Trial> Session::prepare(const Cell& cell) {
  begin(cell, "prepare");
  return group_.prepare(cell);
}

void Session::warm_up(const Cell& cell, Trial& trial) {
  begin(cell, "iterate");
  trial.run(sink_);
  begin(cell, "measure");
}

double Session::estimate_iteration_ns(const Cell& cell, Trial& trial, double slice_ns) {
  const WarmTrial warm = [&trial]() -> Trial& { return trial; };
  std::size_t iterations = 1;
  const Timing first = time_iterations(warm, sink_, iterations);
  double ns = first.ns;
  // The wall clock alone could be slow because another process had the CPU.
  if (std::min(ns, first.cpu_ns) > kSlowIterationNs) return ns;

  // The least of several, since noise only ever adds time.
  for (int attempt = 0; attempt < 3; ++attempt) {
    begin(cell, "measure");
    iterations = static_cast<std::size_t>(std::ceil(slice_ns / std::max(ns, 1.0)));
    ns = std::min(ns, time_iterations(warm, sink_, iterations).ns);
  }
  return ns;
}

void Session::check_other_answers(const Cell& cell) {
  if (!checks_) checks_ = group_.draw_checks();
  for (const AnyInput& input : *checks_) {
    begin(cell, "measure");
    const std::string expected = group_.reference_digest(input, sink_);
    group_.prepare(cell, input)->run(sink_);
    if (sink_.digest() != expected) {
      throw std::runtime_error("wrong output on an input that has another answer");
    }
  }
}

Calibration Session::calibrate(const Cell& cell, double slice_ns) {
  const AlarmGuard guard;
  Calibration result;
  {
    const std::unique_ptr<Trial> trial = prepare(cell);
    warm_up(cell, *trial);
    result.iteration_ns = estimate_iteration_ns(cell, *trial, slice_ns);
    result.iterations = std::max<std::size_t>(1, std::llround(slice_ns / result.iteration_ns));
    result.digest = sink_.digest();
    if (group_.spec().laps) {
      begin(cell, "measure");
      const bool quick = result.iteration_ns < kSlowIterationNs;
      result.latencies = measure_latencies(*trial, sink_, quick ? kLatencyIterations : 1);
    }
  }
  begin(cell, "measure");
  result.memory = count_memory(group_, cell, sink_);
  check_other_answers(cell);
  return result;
}

Slice Session::time(const Cell& cell, std::size_t iterations, const Layout& layout) {
  const AlarmGuard guard;
  std::optional<HeapShift> state_shift;
  std::optional<HeapShift> work_shift;
  std::unique_ptr<Trial> trial;
  const WarmTrial warm = [&]() -> Trial& {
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
