#include "tests/kernels/fence.h"

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace strbench::kernel_tests {
namespace {

// Both are multiples of any page size.
constexpr std::size_t kGuard = 1 << 16;
constexpr std::size_t kUsable = 1 << 19;
constexpr std::size_t kMapped = kUsable + 2 * kGuard;
// Two of the widest vectors.
constexpr std::size_t kWatched = 128;
// Not ASCII, Latin-1 or valid UTF-8, so reading it also changes most answers.
constexpr char kFiller = '\xFD';

}  // namespace

Fence::Fence() {
  void* pages = mmap(nullptr, kMapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::runtime_error("mmap failed");
  usable_ = static_cast<char*>(pages) + kGuard;
  if (mprotect(usable_, kUsable, PROT_READ | PROT_WRITE) != 0) {
    throw std::runtime_error("mprotect failed");
  }
}

Fence::~Fence() {
  ASAN_UNPOISON_MEMORY_REGION(usable_, kUsable);
  munmap(usable_ - kGuard, kMapped);
}

char* Fence::open(std::size_t size, std::size_t place) {
  if (size + place > kUsable) throw std::length_error("too long for the fence");
  ASAN_UNPOISON_MEMORY_REGION(watched_.data(), watched_.size());
  const std::size_t start = place == kAgainstEnd ? kUsable - size : place;
  const std::size_t from = start - std::min(start, kWatched);
  const std::size_t to = std::min(start + size + kWatched, kUsable);
  range_ = {usable_ + start, size};
  watched_ = {usable_ + from, to - from};
  std::memset(usable_ + from, kFiller, to - from);
  ASAN_POISON_MEMORY_REGION(watched_.data(), watched_.size());
  ASAN_UNPOISON_MEMORY_REGION(range_.data(), range_.size());
  return usable_ + start;
}

bool Fence::intact() {
  static const std::string filler(kWatched, kFiller);
  ASAN_UNPOISON_MEMORY_REGION(watched_.data(), watched_.size());
  const std::size_t before = range_.data() - watched_.data();
  return filler.starts_with(watched_.substr(0, before)) &&
         filler.starts_with(watched_.substr(before + range_.size()));
}

}  // namespace strbench::kernel_tests
