// The best case of a young generation: allocation bumps a pointer, and a free only counts.
//
// The region is cut into chunks, and each counts its live blocks. A chunk whose count reaches 0 is
// the next to be filled, so short-lived garbage stays in the cache and memory stays bounded.
// Nothing is ever moved, so a survivor holds its chunk; when all are held, malloc takes over.
//
// Only one thread may use it at a time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace strbench {

class Region {
 public:
  static constexpr std::size_t kChunkBytes = std::size_t{128} << 10;
  static constexpr std::size_t kChunks = 2048;
  // A collector, too, keeps large objects apart: .NET's from 85 kB, and V8's from 128 KiB.
  static constexpr std::size_t kLargestBlock = kChunkBytes / 2;

  // Takes the addresses, once and for good. A chunk gets its memory when it is first opened.
  void reserve();
  // The memory of all the chunks that have ever been opened.
  std::size_t used() const { return used_; }

  // Null if the block is too large, or no chunk is free.
  void* allocate(std::size_t bytes) {
    if (bytes > kLargestBlock) [[unlikely]]
      return nullptr;
    // Never 0, since two blocks must differ in their addresses.
    const std::size_t size = (bytes + (bytes == 0 ? 1 : 0) + kAlignment - 1) & ~(kAlignment - 1);
    const auto room = static_cast<std::size_t>(end_ - next_);
    if (size > room && !open_chunk()) [[unlikely]]
      return nullptr;
    ++made_;
    void* const block = next_;
    next_ += size;
    return block;
  }

  // False, having done nothing, if the block is not from here.
  bool release(void* block) {
    const std::size_t offset =
        reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(base_);
    if (offset >= size_) return false;
    if (--live_[offset / kChunkBytes] == 0) [[unlikely]]
      free_[free_count_++] = static_cast<std::uint16_t>(offset / kChunkBytes);
    return true;
  }

 private:
  static constexpr std::size_t kAlignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

  [[gnu::noinline]] bool open_chunk();

  char* base_ = nullptr;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
  // The rest of the open chunk, and how many blocks have been made in it.
  char* next_ = nullptr;
  char* end_ = nullptr;
  std::int32_t made_ = 0;
  // The open chunk's count lacks `made_`, so it is never above 0 and no release brings it to 0.
  std::array<std::int32_t, kChunks> live_{};
  std::array<std::uint16_t, kChunks> free_{};
  std::size_t free_count_ = 0;
};

}  // namespace strbench
