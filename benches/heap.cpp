#include "benches/heap.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <new>
#include <unordered_map>

#include "benches/region.h"
#include "benches/system.h"

namespace strbench {
namespace {

constinit std::atomic<bool> counting = false;
constinit std::mutex counts_mutex;
constinit HeapCounts totals;

constinit Region region;
constinit bool region_is_on = false;

// While something is weighed, the size that was asked for each block that it holds.
using Requests = std::unordered_map<void*, std::size_t>;
constinit Requests* weighed = nullptr;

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

std::int64_t size_of(void* block) { return static_cast<std::int64_t>(system::usable_size(block)); }

// NOLINTBEGIN(misc-no-recursion): the map of requests allocates, but with counting off.
[[gnu::cold, gnu::noinline]] void count_allocation(void* block, std::size_t requested) {
  if (weighed != nullptr) {
    const Counting off(false);
    weighed->emplace(block, requested);
  }
  const std::int64_t bytes = size_of(block);
  const std::scoped_lock lock(counts_mutex);
  ++totals.allocations;
  totals.allocated_bytes += bytes;
  totals.largest_allocation = std::max(totals.largest_allocation, bytes);
  totals.live_bytes += bytes;
  totals.peak_bytes = std::max(totals.peak_bytes, totals.live_bytes);
}

[[gnu::cold, gnu::noinline]] void count_release(void* block) {
  if (weighed != nullptr) {
    const Counting off(false);
    weighed->erase(block);
  }
  const std::int64_t bytes = size_of(block);
  const std::scoped_lock lock(counts_mutex);
  totals.live_bytes -= bytes;
}

void* acquired(void* block, std::size_t requested) {
  if (block == nullptr) [[unlikely]]
    throw std::bad_alloc();
  if (counting.load(std::memory_order_relaxed)) [[unlikely]]
    count_allocation(block, requested);
  return block;
}

// Apart from its callers, so that a block from the region costs them no stack frame.
[[gnu::noinline]] void* from_malloc(std::size_t bytes) {
  return acquired(std::malloc(bytes), bytes);
}

[[gnu::always_inline]] inline void* allocate(std::size_t bytes) {
  if (region_is_on && !counting.load(std::memory_order_relaxed)) {
    if (void* const block = region.allocate(bytes)) [[likely]]
      return block;
  }
  return from_malloc(bytes);
}

void* acquired_or_null(void* block, std::size_t requested) {
  return block == nullptr ? nullptr : acquired(block, requested);
}

void* aligned_block(std::size_t bytes, std::align_val_t alignment) {
  const auto unit = static_cast<std::size_t>(alignment);
  return std::aligned_alloc(unit, (bytes + unit - 1) / unit * unit);
}

void release(void* block) {
  if (region.release(block)) return;
  if (counting.load(std::memory_order_relaxed)) [[unlikely]]
    count_release(block);
  std::free(block);
}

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
  // The map's own blocks are not counted, whether they come or go.
  const Counting off(false);
  struct Weighing {
    Requests held;
    Weighing() { weighed = &held; }
    Weighing(const Weighing&) = delete;
    Weighing& operator=(const Weighing&) = delete;
    ~Weighing() { weighed = nullptr; }
  } weighing;
  {
    const Counting on(true);
    build();
  }
  std::size_t total = 0;
  for (const auto& [block, requested] : weighing.held) total += requested;
  return total;
}

UsingRegion::UsingRegion(bool on) : was_on_(region_is_on) {
  if (on) region.reserve();
  region_is_on = on;
}

UsingRegion::~UsingRegion() { region_is_on = was_on_; }

HeapShift::HeapShift(std::size_t offset) : block_(std::malloc(kShiftBase + offset)) {}

HeapShift::~HeapShift() { std::free(block_); }

}  // namespace strbench

// Every form is replaced. The standard library's array and nothrow forms would call the plain ones,
// but a preloaded jemalloc or mimalloc brings its own, which would go uncounted.

using std::align_val_t;
using std::nothrow_t;
using std::size_t;
using strbench::acquired;
using strbench::acquired_or_null;
using strbench::aligned_block;
using strbench::allocate;
using strbench::release;

void* operator new(size_t bytes) { return allocate(bytes); }
void* operator new[](size_t bytes) { return allocate(bytes); }
void* operator new(size_t bytes, align_val_t unit) {
  return acquired(aligned_block(bytes, unit), bytes);
}
void* operator new[](size_t bytes, align_val_t unit) {
  return acquired(aligned_block(bytes, unit), bytes);
}

void* operator new(size_t bytes, const nothrow_t& /*tag*/) noexcept {
  return acquired_or_null(std::malloc(bytes), bytes);
}
void* operator new[](size_t bytes, const nothrow_t& /*tag*/) noexcept {
  return acquired_or_null(std::malloc(bytes), bytes);
}
void* operator new(size_t bytes, align_val_t unit, const nothrow_t& /*tag*/) noexcept {
  return acquired_or_null(aligned_block(bytes, unit), bytes);
}
void* operator new[](size_t bytes, align_val_t unit, const nothrow_t& /*tag*/) noexcept {
  return acquired_or_null(aligned_block(bytes, unit), bytes);
}

void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, size_t /*bytes*/) noexcept { release(block); }
void operator delete[](void* block, size_t /*bytes*/) noexcept { release(block); }
void operator delete(void* block, align_val_t /*unit*/) noexcept { release(block); }
void operator delete[](void* block, align_val_t /*unit*/) noexcept { release(block); }
void operator delete(void* block, size_t /*bytes*/, align_val_t /*unit*/) noexcept {
  release(block);
}
void operator delete[](void* block, size_t /*bytes*/, align_val_t /*unit*/) noexcept {
  release(block);
}
void operator delete(void* block, const nothrow_t& /*tag*/) noexcept { release(block); }
void operator delete[](void* block, const nothrow_t& /*tag*/) noexcept { release(block); }
void operator delete(void* block, align_val_t /*unit*/, const nothrow_t& /*tag*/) noexcept {
  release(block);
}
void operator delete[](void* block, align_val_t /*unit*/, const nothrow_t& /*tag*/) noexcept {
  release(block);
}
// NOLINTEND(misc-no-recursion)
