// Stands in for the garbage collector: allocation bumps a pointer, and everything goes at once.
// Storage that an object has outgrown therefore stays readable, which lock-free readers rely on.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <utility>

namespace strbench::objects {

// An arena belongs to one thread, like a JVM's allocation buffer. It runs no destructors.
class Arena {
 public:
  // Leaves the three bits that a Value needs for its kind.
  static constexpr std::size_t kAlignment = 8;

  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  void* allocate(std::size_t bytes) {
    bytes = (bytes + kAlignment - 1) & ~(kAlignment - 1);
    if (bytes > room()) [[unlikely]]
      add_chunk(bytes);
    return std::exchange(next_, next_ + bytes);
  }

  template <typename T, typename... Arguments>
  T* make(Arguments&&... arguments) {
    static_assert(alignof(T) <= kAlignment);
    return new (allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
  }

  // `count` value-initialised elements.
  template <typename T>
  T* make_array(std::size_t count) {
    static_assert(alignof(T) <= kAlignment);
    T* const elements = static_cast<T*>(allocate(sizeof(T[1]) * count));
    std::uninitialized_value_construct_n(elements, count);
    return elements;
  }

  // The bytes handed out so far, outgrown storage included.
  std::size_t used() const { return reserved_ - room(); }

 private:
  struct Chunk {
    Chunk* older;
  };

  std::size_t room() const { return static_cast<std::size_t>(end_ - next_); }
  void add_chunk(std::size_t bytes);

  std::byte* next_ = nullptr;
  std::byte* end_ = nullptr;
  Chunk* newest_ = nullptr;
  std::size_t reserved_ = 0;
};

}  // namespace strbench::objects
