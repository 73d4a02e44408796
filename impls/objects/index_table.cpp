#include "impls/objects/index_table.h"

#include <mutex>
#include <utility>

namespace strbench::objects {
namespace {

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

}  // namespace

IndexTable::IndexTable() : serial_(next_serial()) {}

IndexTable::~IndexTable() {
  for (const auto& bin : bins_) {
    const Entry* entry = bin.load(std::memory_order_relaxed);
    while (entry != nullptr) delete std::exchange(entry, entry->next);
  }
}

std::uint32_t IndexTable::find(Symbol name) const {
  const Entry* entry = bins_[number_of(name) % kBins].load(std::memory_order_acquire);
  while (entry != nullptr && entry->name != name) entry = entry->next;
  return entry != nullptr ? entry->index : kAbsent;
}

std::uint32_t IndexTable::find_or_add(Symbol name) {
  if (const std::uint32_t index = find(name); index != kAbsent) return index;
  const std::scoped_lock lock(adding_);
  if (const std::uint32_t index = find(name); index != kAbsent) return index;

  auto& bin = bins_[number_of(name) % kBins];
  const auto* const entry = new Entry{name, size(), bin.load(std::memory_order_relaxed)};
  // The size goes first, so that whoever finds the entry also sees a size that covers it.
  size_.store(entry->index + 1, std::memory_order_relaxed);
  bin.store(entry, std::memory_order_release);
  return entry->index;
}

}  // namespace strbench::objects
