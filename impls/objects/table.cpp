#include "impls/objects/table.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace strbench::objects {
namespace {

// A prime just above each power of two. Past the last, the chains simply grow longer.
constexpr std::array<std::uint32_t, 10> kBinCounts = {11,  19,  37,   67,   131,
                                                      283, 521, 1033, 2053, 4099};
// The average chain may have this many entries, rounded down, before the table grows.
constexpr std::uint32_t kDensity = 5;

}  // namespace

const ChainedTable::KeyType ChainedTable::kNumberKeys = {
    .hash = [](std::uint64_t key) { return static_cast<std::uint32_t>(key); },
    .equal = [](std::uint64_t a, std::uint64_t b) { return a == b; },
};

ChainedTable::ChainedTable(Arena& arena)
    : bin_count_(kBinCounts.front()), bins_(arena.make_array<Entry*>(kBinCounts.front())) {}

void ChainedTable::add(Arena& arena, Symbol name, Value value) {
  if (size_ >= (kDensity + 1) * bin_count_ && bin_count_ < kBinCounts.back()) rehash(arena);
  const std::uint64_t key = number_of(name);
  // The name is a number, so this is the hash that find() has just asked for.
  link(arena.make<Entry>(Entry{.hash = number_of(name), .key = key, .value = value}));
  ++size_;
}

void ChainedTable::rehash(Arena& arena) {
  const std::span<Entry*> old_bins(bins_, bin_count_);
  const std::uint32_t count = *std::ranges::upper_bound(kBinCounts, bin_count_);
  bins_ = arena.make_array<Entry*>(count);
  bin_count_ = count;
  for (Entry* entry : old_bins) {
    while (entry != nullptr) link(std::exchange(entry, entry->next));
  }
}

void ChainedTable::link(Entry* entry) {
  entry->next = std::exchange(bins_[entry->hash % bin_count_], entry);
}

}  // namespace strbench::objects
