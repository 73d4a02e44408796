#include "benches/region.h"

#include "benches/system.h"

namespace strbench {

void Region::reserve() {
  if (base_ != nullptr) return;
  base_ = static_cast<char*>(system::reserve_addresses(kChunks * kChunkBytes));
  size_ = kChunks * kChunkBytes;
}

bool Region::open_chunk() {
  if (end_ != nullptr) {
    const std::size_t full = static_cast<std::size_t>(end_ - base_) / kChunkBytes - 1;
    live_[full] += made_;
    if (live_[full] == 0) free_[free_count_++] = static_cast<std::uint16_t>(full);
  }
  made_ = 0;
  next_ = end_ = nullptr;
  if (free_count_ == 0) {
    if (used_ == size_ || !system::commit(base_ + used_, kChunkBytes)) return false;
    free_[free_count_++] = static_cast<std::uint16_t>(used_ / kChunkBytes);
    used_ += kChunkBytes;
  }
  next_ = base_ + free_[--free_count_] * kChunkBytes;
  end_ = next_ + kChunkBytes;
  return true;
}

}  // namespace strbench
