// The pass that times each operation of an iteration, for workloads that mark them with laps.
#pragma once

#include <cstddef>
#include <vector>

#include "benches/trial.h"

namespace strbench {

struct Latencies {
  double p50_ns = 0;
  double p99_ns = 0;
  // Bin i runs from edge i to edge i + 1. Edges lie on one grid, so histograms can be overlaid.
  std::vector<double> edges_ns;
  std::vector<std::size_t> counts;
};

// There must be at least one.
Latencies summarise_latencies(std::vector<double> latencies_ns);

// An operation's latency is its median over the iterations, so the tail shows the input and not
// the machine's interrupts.
Latencies measure_latencies(Trial& trial, Sink& sink, std::size_t iterations);

}  // namespace strbench
