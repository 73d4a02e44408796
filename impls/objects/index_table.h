// The class that YARV and JRuby both have: it numbers its objects' variables in the order that any
// of them first sets one. A name keeps its index for good, so a call site can cache it by class.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "impls/objects/spin_lock.h"
#include "impls/objects/symbol.h"

namespace strbench::objects {

// Looking a name up takes no lock. Entries are only ever added, each at the head of its chain.
class IndexTable {
 public:
  // Beyond every object's storage, so the bounds check that follows a look-up also handles it.
  static constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

  IndexTable();
  IndexTable(const IndexTable&) = delete;
  IndexTable& operator=(const IndexTable&) = delete;
  ~IndexTable();

  // Unique to this table, and never 0.
  std::uint64_t serial() const { return serial_; }
  // Above every index that this thread has been given.
  std::uint32_t size() const { return size_.load(std::memory_order_relaxed); }

  std::uint32_t find(Symbol name) const;
  std::uint32_t find_or_add(Symbol name);

 private:
  // Enough that a class of ordinary size has chains of one.
  static constexpr std::size_t kBins = 32;

  struct Entry {
    Symbol name;
    std::uint32_t index;
    const Entry* next;
  };

  std::uint64_t serial_;
  std::atomic<std::uint32_t> size_ = 0;
  SpinLock adding_;
  std::array<std::atomic<const Entry*>, kBins> bins_{};
};

// A call site's cache of one entry.
struct IndexCache {
  std::uint64_t serial = 0;
  std::size_t index = 0;

  // After a miss. An absent name is not cached: another object of the class may set it later.
  std::size_t refill_to_read(const IndexTable& table, Symbol name) {
    const std::uint32_t found = table.find(name);
    if (found != IndexTable::kAbsent) *this = {table.serial(), found};
    return found;
  }
  std::size_t refill_to_write(IndexTable& table, Symbol name) {
    *this = {table.serial(), table.find_or_add(name)};
    return index;
  }
};

}  // namespace strbench::objects
