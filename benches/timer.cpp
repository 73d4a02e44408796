#include "benches/timer.h"

#include <benchmark/benchmark.h>

#include <chrono>
#include <exception>
#include <stdexcept>

#include "benches/system.h"
#include "workloads/workload.h"

namespace strbench {
namespace {

using Clock = std::chrono::steady_clock;

struct Seconds {
  double wall = 0;
  double cpu = 0;
};

// Stands in for benchmark::State. Like it, it reads the wall clock and then the CPU's at each end.
class OwnState {
 public:
  explicit OwnState(std::size_t iterations) : iterations_(iterations) {}

  void repeat(const auto& step) {
    const Clock::time_point start = Clock::now();
    const double cpu_start = system::cpu_seconds();
    for (std::size_t left = iterations_; left > 0; --left) step();
    taken_.wall = std::chrono::duration<double>(Clock::now() - start).count();
    taken_.cpu = system::cpu_seconds() - cpu_start;
  }

  Seconds taken() const { return taken_; }

 private:
  std::size_t iterations_;
  Seconds taken_;
};

void repeat(OwnState& state, const auto& step) { state.repeat(step); }

void repeat(benchmark::State& state, const auto& step) {
  for ([[maybe_unused]] auto iteration : state) step();
}

// Every cell that needs no preparing is timed by this one loop.
void iterate(auto& state, Trial& trial, Sink& sink) {
  repeat(state, [&] { trial.run(sink); });
}

struct Readings {
  Counter::Reading cycles;
  Counter::Reading instructions;
};

Readings read(const Counters* counters) {
  if (counters == nullptr) return {};
  return {.cycles = counters->cycles.read(), .instructions = counters->instructions.read()};
}

void add_difference(Counter::Reading& sum, const Counter::Reading& before,
                    const Counter::Reading& after) {
  sum.count += after.count - before.count;
  sum.enabled_ns += after.enabled_ns - before.enabled_ns;
  sum.running_ns += after.running_ns - before.running_ns;
}

// Returns the nanoseconds of the runs alone, and moves `readings` on by their counts. The library's
// own PauseTiming would leave a system call inside each of them.
double iterate_prepared(auto& state, Trial& trial, Sink& sink, const Counters* counters,
                        Readings& readings) {
  Clock::duration timed{};
  repeat(state, [&] {
    trial.prepare();
    const Readings before = read(counters);
    const Clock::time_point start = Clock::now();
    trial.run(sink);
    timed += Clock::now() - start;
    const Readings after = read(counters);
    add_difference(readings.cycles, before.cycles, after.cycles);
    add_difference(readings.instructions, before.instructions, after.instructions);
  });
  return std::chrono::duration<double, std::nano>(timed).count();
}

void iterate_for_print(benchmark::State& state, Trial& trial, Sink& sink) {
  if (!trial.needs_preparing()) {
    iterate(state, trial, sink);
    return;
  }
  // The library's columns keep the set-up, so that it stops in time however long that takes.
  Readings unused;
  const double ns = iterate_prepared(state, trial, sink, nullptr, unused);
  state.counters["ns_without_set_up"] = {ns, benchmark::Counter::kAvgIterations};
}

class Collector final : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& reported) override {
    runs.insert(runs.end(), reported.begin(), reported.end());
  }

  std::vector<Run> runs;
};

Seconds time_by_library(std::size_t iterations, const auto& slice) {
  const auto wanted = static_cast<benchmark::IterationCount>(iterations);
  std::exception_ptr failure;
  const auto body = [&](benchmark::State& state) {
    try {
      slice(state);
    } catch (...) {
      failure = std::current_exception();
      state.SkipWithError("");
    }
  };
  benchmark::RegisterBenchmark("slice", body)
      ->Iterations(wanted)
      ->Repetitions(1)
      ->MeasureProcessCPUTime()
      ->UseRealTime();
  Collector collector;
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  benchmark::ClearRegisteredBenchmarks();

  if (failure) std::rethrow_exception(failure);
  if (collector.runs.size() != 1 || collector.runs[0].iterations != wanted) {
    throw std::runtime_error("Google Benchmark did not run as asked: unset BENCHMARK_* variables");
  }
  return {.wall = collector.runs[0].real_accumulated_time,
          .cpu = collector.runs[0].cpu_accumulated_time};
}

Seconds time_alone(std::size_t iterations, const auto& slice) {
  OwnState state(iterations);
  slice(state);
  return state.taken();
}

}  // namespace

Timing time_iterations(const WarmTrial& warm_trial, Sink& sink, std::size_t iterations,
                       const Counters* counters, Stopwatch stopwatch) {
  Timing timing;
  std::optional<double> prepared_runs_ns;
  const auto slice = [&](auto& state) {
    Trial& trial = warm_trial();
    timing.before = probe_before_slice();
    const Readings before = read(counters);
    Readings after = before;
    if (trial.needs_preparing()) {
      prepared_runs_ns = iterate_prepared(state, trial, sink, counters, after);
    } else {
      iterate(state, trial, sink);
      after = read(counters);
    }
    timing.after = probe_after_slice();
    timing.cycles = count_between(before.cycles, after.cycles, iterations);
    timing.instructions = count_between(before.instructions, after.instructions, iterations);
  };
  const Seconds taken = stopwatch == Stopwatch::kLibrary ? time_by_library(iterations, slice)
                                                         : time_alone(iterations, slice);
  const double scale = 1e9 / static_cast<double>(iterations);
  timing.ns = taken.wall * scale;
  timing.cpu_ns = taken.cpu * scale;
  if (prepared_runs_ns) {
    const double ns = *prepared_runs_ns / static_cast<double>(iterations);
    // Reading the CPU's clock is a system call, so its time is shared out as the wall's is.
    timing.cpu_ns *= ns / timing.ns;
    timing.prepare_ns = timing.ns - ns;
    timing.ns = ns;
  }
  return timing;
}

std::vector<std::string> take_benchmark_flags(int argc, char** argv, void (*print_usage)()) {
  static void (*print_own_usage)() = print_usage;
  benchmark::Initialize(&argc, argv, [] {
    print_own_usage();
    benchmark::PrintDefaultHelp();
  });
  return {argv + 1, argv + argc};
}

bool time_and_print(const std::vector<Case>& cases, Sink& sink) {
  bool failed = false;
  for (const Case& one : cases) {
    const auto body = [&](benchmark::State& state) {
      try {
        iterate_for_print(state, one.warm_trial(), sink);
        one.verify();
      } catch (const Unsupported& reason) {
        state.SkipWithError((std::string("skipped: ") + reason.what()).c_str());
      } catch (const std::exception& error) {
        failed = true;
        state.SkipWithError(error.what());
      }
    };
    benchmark::RegisterBenchmark(one.name.c_str(), body)->MeasureProcessCPUTime()->UseRealTime();
  }
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::ClearRegisteredBenchmarks();
  return matched > 0 && !failed;
}

}  // namespace strbench
