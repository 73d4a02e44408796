#include "impls/objects/arena.h"

#include <algorithm>

namespace strbench::objects {
namespace {

// A chunk is a sixteenth of what came before it, so the unused end adds little to memory figures.
constexpr std::size_t kGrowthDivisor = 16;
// With its header and malloc's, a page.
constexpr std::size_t kSmallestChunk = 4080;

}  // namespace

Arena::~Arena() {
  while (newest_ != nullptr) ::operator delete(std::exchange(newest_, newest_->older));
}

void Arena::add_chunk(std::size_t bytes) {
  static_assert(sizeof(Chunk) % kAlignment == 0);
  const std::size_t size = std::max({bytes, kSmallestChunk, used() / kGrowthDivisor});
  newest_ = new (::operator new(sizeof(Chunk) + size)) Chunk{newest_};
  reserved_ = used() + size;
  next_ = reinterpret_cast<std::byte*>(newest_ + 1);
  end_ = next_ + size;
}

}  // namespace strbench::objects
