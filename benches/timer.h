// Timing, by Google Benchmark.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "benches/core_probe.h"
#include "benches/counters.h"
#include "benches/trial.h"

namespace strbench {

// For one iteration.
struct Timing {
  double ns = 0;
  double cpu_ns = 0;
  // The untimed work before it, if the trial needs preparing.
  double prepare_ns = 0;
  std::optional<double> cycles;
  std::optional<double> instructions;
  // Of the core, and not divided among the iterations.
  CoreReading before;
  CoreReading after;
};

// Gives a trial that has run once. It is called at the last moment, so that the library's own
// set-up does not disturb the heap and the caches between that run and the timed ones.
using WarmTrial = std::function<Trial&()>;

// The first time that a process runs a benchmark, the library finds the CPU's clock rate. Where the
// system does not give one, as on Apple Silicon, it spins for a second to estimate it. A run starts
// thousands of workers, so there the same two clocks are read without the library.
enum class Stopwatch : std::uint8_t { kLibrary, kOwn };

// On these, /proc/cpuinfo always has a figure that the library accepts.
#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
inline constexpr Stopwatch kStopwatch = Stopwatch::kLibrary;
#else
inline constexpr Stopwatch kStopwatch = Stopwatch::kOwn;
#endif

// Times exactly this many iterations. What the trial throws is passed on. The core is probed, and
// any counters are read, before the clock starts and after it stops.
Timing time_iterations(const WarmTrial& warm_trial, Sink& sink, std::size_t iterations,
                       const Counters* counters = nullptr, Stopwatch stopwatch = kStopwatch);

struct Case {
  std::string name;
  WarmTrial warm_trial;
  // Called after each timed loop; throws if the output is wrong.
  std::function<void()> verify;
};

// Takes Google Benchmark's flags, and returns the other arguments.
std::vector<std::string> take_benchmark_flags(int argc, char** argv, void (*print_usage)());

// Times the cases as those flags say, and prints the library's own report. Returns whether some
// case ran and none failed.
bool time_and_print(const std::vector<Case>& cases, Sink& sink);

}  // namespace strbench
