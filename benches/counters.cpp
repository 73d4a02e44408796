#include "benches/counters.h"

#include <unistd.h>

#ifdef __linux__
#include <linux/perf_event.h>
#include <sys/syscall.h>
#endif

namespace strbench {

Counter::Counter([[maybe_unused]] Event event) {
#ifdef __linux__
  static_assert(kCycles.type == PERF_TYPE_HARDWARE && kCycles.config == PERF_COUNT_HW_CPU_CYCLES);
  static_assert(kInstructions.type == PERF_TYPE_HARDWARE &&
                kInstructions.config == PERF_COUNT_HW_INSTRUCTIONS);
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  attributes.type = event.type;
  attributes.config = event.config;
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  // Counting the kernel takes privileges, and a count must mean the same with or without them.
  attributes.exclude_kernel = 1;
  attributes.exclude_hv = 1;
  descriptor_ = static_cast<int>(syscall(SYS_perf_event_open, &attributes, /*pid=*/0, /*cpu=*/-1,
                                         /*group_fd=*/-1, PERF_FLAG_FD_CLOEXEC));
#endif
}

Counter::~Counter() {
  if (descriptor_ >= 0) close(descriptor_);
}

Counter::Reading Counter::read() const {
  Reading reading;
  if (descriptor_ < 0 || ::read(descriptor_, &reading, sizeof reading) != sizeof reading) return {};
  return reading;
}

std::optional<double> count_between(const Counter::Reading& before, const Counter::Reading& after,
                                    std::uint64_t iterations) {
  const bool throughout =
      after.running_ns - before.running_ns == after.enabled_ns - before.enabled_ns;
  if (!throughout || before.enabled_ns == 0 || after.count <= before.count) return std::nullopt;
  return static_cast<double>(after.count - before.count) / static_cast<double>(iterations);
}

}  // namespace strbench
