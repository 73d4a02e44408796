// The heap counter, the timer and the latency histogram.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <thread>

#include "benches/heap.h"
#include "benches/latency_pass.h"
#include "benches/memory_pass.h"
#include "benches/system.h"
#include "benches/timer.h"
#include "workloads/barrier.h"

namespace strbench {
namespace {

std::unique_ptr<char[]> block_of(std::size_t bytes) {
  auto block = std::make_unique<char[]>(bytes);
  escape(*block.get());
  return block;
}

std::int64_t usable(const std::unique_ptr<char[]>& block) {
  return static_cast<std::int64_t>(system::usable_size(block.get()));
}

TEST(HeapCounter, CountsUsableBytesLiveAndAtTheirPeak) {
  const HeapCounter counter;
  const auto kept = block_of(100);
  const std::int64_t dropped = usable(block_of(5000));
  const HeapCounts counts = HeapCounter::counts();
  HeapCounter::restart();
  const HeapCounts restarted = HeapCounter::counts();

  EXPECT_EQ(counts.allocations, 2);
  EXPECT_EQ(counts.allocated_bytes, usable(kept) + dropped);
  EXPECT_EQ(counts.largest_allocation, dropped);
  EXPECT_EQ(counts.live_bytes, usable(kept));
  EXPECT_EQ(counts.peak_bytes, usable(kept) + dropped);
  EXPECT_EQ(restarted.allocations, 0);
  EXPECT_EQ(restarted.peak_bytes, usable(kept));
}

TEST(HeapCounter, SeesOtherThreadsAndAlignedBlocks) {
  struct alignas(256) Aligned {
    std::array<char, 4096> bytes;
  };
  const HeapCounter counter;
  std::unique_ptr<Aligned> block;
  std::thread([&block] { block = std::make_unique<Aligned>(); }).join();
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(block.get()) % 256, 0U);
  EXPECT_GE(HeapCounter::counts().live_bytes, 4096);
  block.reset();
  EXPECT_EQ(HeapCounter::counts().live_bytes, 0);
}

TEST(Weigh, GivesWhatIsLeftAllocated) {
  std::unique_ptr<char[]> kept;
  const std::size_t weight = weigh([&kept] {
    block_of(9000);
    kept = block_of(300);
  });
  EXPECT_EQ(weight, 300U);
}

TEST(MemoryPass, RetainedBytesAreTheBlockAndTheHandle) {
  const Group group(registry().workload("footprint"), Params::expand("size=1000 text=ascii")[0], 1,
                    {});
  Sink sink;
  const MemoryUse use = count_memory(group, {"std", "scalar"}, sink);
  EXPECT_EQ(use.allocations, 1);
  EXPECT_GT(use.allocated_bytes, 1000);
  EXPECT_LT(use.allocated_bytes, 1040);
  // The adapter's bit takes a word beside the string.
  EXPECT_EQ(use.retained_bytes - use.allocated_bytes, sizeof(std::string) + sizeof(void*));
  EXPECT_EQ(use.peak_bytes, use.retained_bytes);
}

TEST(MemoryPass, ASpentBuilderIsNotRetained) {
  if (std::ranges::count(registry().contenders(), "compact", &Contender::name) == 0) {
    GTEST_SKIP() << "STRBENCH_ONLY leaves compact out";
  }
  const auto retained = [](std::string_view workload) {
    const Group group(registry().workload(workload), Params::expand("size=1000 text=ascii")[0], 1,
                      {});
    Sink sink;
    return static_cast<double>(count_memory(group, {"compact", "scalar"}, sink).retained_bytes);
  };
  EXPECT_NEAR(retained("erb.append") / retained("erb.concat"), 1, 0.01);
}

class CountedTrial final : public Trial {
 public:
  void run(Sink& /*sink*/) override {
    if (++runs == failing_run) throw std::domain_error("failed");
  }

  int runs = 0;
  int failing_run = 0;
};

class Timer : public testing::TestWithParam<Stopwatch> {
 protected:
  static Timing time(Trial& trial, std::size_t iterations) {
    Sink sink;
    const WarmTrial warm = [&trial]() -> Trial& { return trial; };
    return time_iterations(warm, sink, iterations, nullptr, GetParam());
  }
};
INSTANTIATE_TEST_SUITE_P(Stopwatches, Timer, testing::Values(Stopwatch::kLibrary, Stopwatch::kOwn));

TEST_P(Timer, RunsExactlyTheIterationsAskedForAndPassesErrorsOn) {
  CountedTrial trial;
  time(trial, 37);
  EXPECT_EQ(trial.runs, 37);
  trial.failing_run = 40;
  EXPECT_THROW(time(trial, 10), std::domain_error);
  time(trial, 5);
  EXPECT_EQ(trial.runs, 45);
}

class SleepingTrial final : public Trial {
 public:
  void run(Sink& /*sink*/) override { std::this_thread::sleep_for(kSleep); }

  static constexpr std::chrono::nanoseconds kSleep{2'000'000};
};

TEST_P(Timer, GivesTheWallAndCpuTimesOfOneIteration) {
  SleepingTrial trial;
  const auto start = std::chrono::steady_clock::now();
  const Timing timing = time(trial, 10);
  const std::chrono::nanoseconds whole = std::chrono::steady_clock::now() - start;
  EXPECT_GE(timing.ns, SleepingTrial::kSleep.count());
  EXPECT_LE(10 * timing.ns, whole.count());
  EXPECT_GT(timing.cpu_ns, 0);
  EXPECT_LT(timing.cpu_ns, timing.ns / 2);
}

// Gives the order of its calls. Preparing reads the clock until it has moved on.
class PreparedTrial final : public Trial {
 public:
  bool needs_preparing() const override { return true; }
  void prepare() override {
    calls += 'p';
    const auto start = std::chrono::steady_clock::now();
    while (std::chrono::steady_clock::now() - start < kPreparing) clobber();
  }
  void run(Sink& /*sink*/) override { calls += 'r'; }

  static constexpr std::chrono::nanoseconds kPreparing{100'000};
  std::string calls;
};

TEST_P(Timer, PreparesBeforeEachIterationAndKeepsThatTimeApart) {
  PreparedTrial trial;
  const Timing timing = time(trial, 3);
  EXPECT_EQ(trial.calls, "prprpr");
  EXPECT_GE(timing.prepare_ns, PreparedTrial::kPreparing.count());
}

TEST(Latencies, ShowTheTailThatTheMeanHides) {
  std::vector<double> samples(97, 1000);
  samples.insert(samples.begin() + 40, 3, 8100);
  const Latencies summary = summarise_latencies(samples);
  EXPECT_EQ(summary.p50_ns, 1000);
  EXPECT_EQ(summary.p99_ns, 8100);
  EXPECT_EQ(summary.counts.front(), 97U);
  EXPECT_EQ(summary.counts.back(), 3U);
  EXPECT_EQ(summary.edges_ns.size(), summary.counts.size() + 1);
  EXPECT_LE(summary.edges_ns.front(), 1000);
  EXPECT_GT(summary.edges_ns.back(), 8100);
}

}  // namespace
}  // namespace strbench
