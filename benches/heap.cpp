#include "benches/heap.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <new>

#include "benches/system.h"

namespace strbench {
namespace {

constinit std::atomic<bool> counting = false;
constinit std::mutex counts_mutex;
constinit HeapCounts totals;

std::int64_t size_of(void* block) { return static_cast<std::int64_t>(system::usable_size(block)); }

[[gnu::cold, gnu::noinline]] void count_allocation(void* block) {
  const std::int64_t bytes = size_of(block);
  const std::scoped_lock lock(counts_mutex);
  ++totals.allocations;
  totals.allocated_bytes += bytes;
  totals.largest_allocation = std::max(totals.largest_allocation, bytes);
  totals.live_bytes += bytes;
  totals.peak_bytes = std::max(totals.peak_bytes, totals.live_bytes);
}

[[gnu::cold, gnu::noinline]] void count_release(void* block) {
  const std::int64_t bytes = size_of(block);
  const std::scoped_lock lock(counts_mutex);
  totals.live_bytes -= bytes;
}

void* acquired(void* block) {
  if (block == nullptr) [[unlikely]]
    throw std::bad_alloc();
  if (counting.load(std::memory_order_relaxed)) [[unlikely]]
    count_allocation(block);
  return block;
}

void release(void* block) {
  if (counting.load(std::memory_order_relaxed)) [[unlikely]]
    count_release(block);
  std::free(block);
}

// Switches counting on or off for a scope.
class Counting {
 public:
  explicit Counting(bool on) : was_on_(counting.exchange(on)) {}
  Counting(const Counting&) = delete;
  Counting& operator=(const Counting&) = delete;
  ~Counting() { counting = was_on_; }

 private:
  bool was_on_;
};

// Too large for the holes that earlier cells leave. A request of this size also makes glibc merge
// the small blocks that they freed.
constexpr std::size_t kShiftBase = std::size_t{128} << 10;

}  // namespace

HeapCounter::HeapCounter() {
  totals = {};
  counting = true;
}

HeapCounter::~HeapCounter() { counting = false; }

HeapCounts HeapCounter::counts() {
  const std::scoped_lock lock(counts_mutex);
  return totals;
}

void HeapCounter::restart() {
  const std::scoped_lock lock(counts_mutex);
  totals = {.live_bytes = totals.live_bytes, .peak_bytes = totals.live_bytes};
}

void HeapCounter::excluding(const std::function<void()>& bookkeeping) {
  const Counting off(false);
  bookkeeping();
}

std::size_t weigh(const std::function<void()>& build) {
  const Counting on(true);
  const std::int64_t before = HeapCounter::counts().live_bytes;
  build();
  return static_cast<std::size_t>(HeapCounter::counts().live_bytes - before);
}

HeapShift::HeapShift(std::size_t offset) : block_(std::malloc(kShiftBase + offset)) {}

HeapShift::~HeapShift() { std::free(block_); }

}  // namespace strbench

// The array and nothrow forms are defined by the standard to call these.

void* operator new(std::size_t bytes) { return strbench::acquired(std::malloc(bytes)); }

void* operator new(std::size_t bytes, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return strbench::acquired(std::aligned_alloc(unit, (bytes + unit - 1) / unit * unit));
}

void operator delete(void* block) noexcept { strbench::release(block); }

void operator delete(void* block, std::size_t /*bytes*/) noexcept { strbench::release(block); }

void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  strbench::release(block);
}

void operator delete(void* block, std::size_t /*bytes*/, std::align_val_t /*alignment*/) noexcept {
  strbench::release(block);
}
