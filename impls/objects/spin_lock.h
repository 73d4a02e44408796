// A lock small enough for an object's header. Taking it is one atomic exchange and leaving it one
// store, which is the least that a JVM's monitor could cost. std::mutex would not do: it has 40
// bytes, and glibc's skips its atomic instructions until a process starts a second thread.
#pragma once

#include <atomic>

namespace strbench::objects {

// Paces a loop that waits for another thread. It spins at first, since such waits last a few
// instructions; then it yields, since the other thread may need this CPU.
class Backoff {
 public:
  void wait();

 private:
  unsigned spins_ = 0;
};

class SpinLock {
 public:
  bool try_lock() { return !held_.exchange(true, std::memory_order_acquire); }
  void lock() {
    if (!try_lock()) [[unlikely]]
      lock_contended();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  void lock_contended();

  std::atomic<bool> held_ = false;
};

}  // namespace strbench::objects
