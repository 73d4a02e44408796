// Many machines have no hardware counters, so the kernel's software events stand in for them.
#include "benches/counters.h"

#include <gtest/gtest.h>

#include "benches/timer.h"

#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/mman.h>
#endif

namespace strbench {
namespace {

TEST(Counters, ACountThatWasNotKeptThroughoutIsAbsent) {
  const Counter::Reading before = {.count = 100, .enabled_ns = 50, .running_ns = 40};
  EXPECT_EQ(count_between(before, {.count = 400, .enabled_ns = 60, .running_ns = 50}, 4), 75);
  EXPECT_FALSE(count_between(before, {.count = 400, .enabled_ns = 60, .running_ns = 49}, 4));
  EXPECT_FALSE(count_between(before, {.count = 100, .enabled_ns = 60, .running_ns = 50}, 4));
  EXPECT_FALSE(count_between(before, {}, 4));
}

#ifdef __linux__
class FaultingTrial final : public Trial {
 public:
  static constexpr int kFaults = 3;

  void run(Sink& /*sink*/) override {
    for (int fault = 0; fault < kFaults; ++fault) {
      void* page = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
      *static_cast<volatile char*>(page) = 1;
      munmap(page, 1);
    }
  }
};

TEST(Counters, CountTheTimedIterationsAloneAndAnUnknownEventIsAbsent) {
  const Counters counters{
      .cycles = Counter({.type = PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_PAGE_FAULTS}),
      .instructions = Counter({.type = PERF_TYPE_SOFTWARE, .config = 9999})};
  if (counters.cycles.read().enabled_ns == 0) GTEST_SKIP() << "perf_event_open is not allowed";

  Sink sink;
  FaultingTrial trial;
  const WarmTrial warm = [&]() -> Trial& {
    for (int untimed = 0; untimed < 100; ++untimed) trial.run(sink);
    return trial;
  };
  const Timing timing = time_iterations(warm, sink, 200, &counters);
  // The clock's own code may fault a page or two in.
  EXPECT_NEAR(timing.cycles.value_or(0), FaultingTrial::kFaults, 0.1);
  EXPECT_FALSE(timing.instructions);
}
#endif

}  // namespace
}  // namespace strbench
