#include "impls/objects/spin_lock.h"

#include <thread>

namespace strbench::objects {
namespace {

// Long enough to outlast a critical section that misses the cache a few times.
constexpr unsigned kSpins = 128;

void relax() {
#if defined(__x86_64__) || defined(__i386__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("isb");
#endif
}

}  // namespace

void Backoff::wait() {
  if (spins_ < kSpins) {
    ++spins_;
    relax();
  } else {
    std::this_thread::yield();
  }
}

// Waiting by loads leaves the cache line with the holder.
void SpinLock::lock_contended() {
  Backoff backoff;
  while (held_.load(std::memory_order_relaxed) || !try_lock()) backoff.wait();
}

}  // namespace strbench::objects
