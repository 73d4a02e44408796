#include "benches/system.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <stdexcept>
#include <system_error>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <unistd.h>
#endif

namespace strbench::system {
namespace {

void require_success(int result, const char* action) {
  if (result != 0) throw std::system_error(errno, std::generic_category(), action);
}

}  // namespace

void pin_to(std::span<const int> cpus) {
  if (cpus.empty()) return;
#ifdef __linux__
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int cpu : cpus) CPU_SET(cpu, &set);
  require_success(sched_setaffinity(0, sizeof set, &set), "cannot pin to the given CPUs");
#else
  throw std::system_error(std::make_error_code(std::errc::not_supported), "cannot pin");
#endif
}

void set_alarm(double seconds) {
  itimerval timer{};
  timer.it_value.tv_sec = static_cast<time_t>(seconds);
  timer.it_value.tv_usec =
      static_cast<suseconds_t>((seconds - static_cast<double>(timer.it_value.tv_sec)) * 1e6);
  require_success(setitimer(ITIMER_REAL, &timer, nullptr), "cannot set the time limit");
}

void bind_to_parent() {
  const rlimit none{};
  require_success(setrlimit(RLIMIT_CORE, &none), "cannot switch core files off");
#ifdef __linux__
  require_success(prctl(PR_SET_PDEATHSIG, SIGKILL), "cannot follow the parent");
  pollfd errors{.fd = STDERR_FILENO};
  if (poll(&errors, 1, 0) > 0 && (errors.revents & POLLERR) != 0) {
    throw std::runtime_error("the parent has ended");
  }
#endif
}

void limit_memory([[maybe_unused]] std::size_t bytes) {
#ifdef __linux__  // macOS refuses to lower this limit.
  rlimit limit{};
  require_success(getrlimit(RLIMIT_DATA, &limit), "cannot read the memory limit");
  limit.rlim_cur = std::min<rlim_t>(bytes, limit.rlim_cur);
  require_success(setrlimit(RLIMIT_DATA, &limit), "cannot set the memory limit");
#endif
}

void* reserve_addresses(std::size_t bytes) {
  void* const start = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require_success(start == MAP_FAILED ? -1 : 0, "cannot reserve addresses");
  return start;
}

bool commit(void* start, std::size_t bytes) {
  return mprotect(start, bytes, PROT_READ | PROT_WRITE) == 0;
}

double cpu_seconds() {
  timespec used{};
  require_success(clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used), "cannot read the CPU's clock");
  return static_cast<double>(used.tv_sec) + (static_cast<double>(used.tv_nsec) * 1e-9);
}

std::string emulator() {
  // An emulator answers for the first link itself, and leaves the second to the kernel.
  std::error_code absent;
  const auto claimed = std::filesystem::read_symlink("/proc/self/exe", absent);
  const auto real = std::filesystem::read_symlink("/proc/thread-self/exe", absent);
  return real == claimed ? "" : real.filename().string();
}

std::size_t usable_size(void* block) {
#ifdef __APPLE__
  return malloc_size(block);
#else
  return malloc_usable_size(block);
#endif
}

}  // namespace strbench::system
