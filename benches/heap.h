// The one allocation path that all contenders share: the global operator new, over malloc or the
// region. While nothing is being counted it adds two predictable branches. Sizes are usable block
// sizes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace strbench {

struct HeapCounts {
  std::int64_t allocations = 0;
  std::int64_t allocated_bytes = 0;
  std::int64_t largest_allocation = 0;
  std::int64_t live_bytes = 0;
  std::int64_t peak_bytes = 0;
};

// Counts, on every thread, for as long as it lives. There is at most one at a time.
class HeapCounter {
 public:
  HeapCounter();
  HeapCounter(const HeapCounter&) = delete;
  HeapCounter& operator=(const HeapCounter&) = delete;
  ~HeapCounter();

  static HeapCounts counts();
  // Forgets everything but what is live.
  static void restart();

  // Keeps the worker's own allocations out of the counts. No other thread may be allocating.
  static void excluding(const std::function<void()>& bookkeeping);
};

// How many bytes `build` leaves allocated, on this thread alone. They are the sizes asked for:
// usable sizes vary with the holes in the heap, and work that depends on a weight must not.
std::size_t weigh(const std::function<void()>& build);

// For as long as it lives, small blocks come from the region of region.h, or with `on` false do
// not. They may be freed later. No other thread may allocate or free while it is on. Blocks that
// are counted or weighed always come from malloc, so that a figure of memory means the same either
// way.
class UsingRegion {
 public:
  explicit UsingRegion(bool on);
  UsingRegion(const UsingRegion&) = delete;
  UsingRegion& operator=(const UsingRegion&) = delete;
  ~UsingRegion();

 private:
  bool was_on_;
};

// Shifts what is allocated next by `offset` bytes, for as long as it lives.
class HeapShift {
 public:
  explicit HeapShift(std::size_t offset);
  HeapShift(const HeapShift&) = delete;
  HeapShift& operator=(const HeapShift&) = delete;
  ~HeapShift();

 private:
  void* block_;
};

}  // namespace strbench
