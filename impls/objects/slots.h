// Storage that threads may race on. Every access is atomic, so a race can lose a write, as it can
// on a JVM, but is never undefined behaviour.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

#include "impls/objects/arena.h"
#include "impls/objects/value.h"

namespace strbench::objects {

// Always inlined, because an order that is not a constant is compiled as the strongest.
class Slot {
 public:
  [[gnu::always_inline]] Value load(std::memory_order order) const {
    return Value::from_bits(bits_.load(order));
  }
  [[gnu::always_inline]] void store(Value value, std::memory_order order) {
    bits_.store(value.bits(), order);
  }

 private:
  std::atomic<std::uint64_t> bits_ = 0;
};

// Like a Java array: the length, which never changes, and then the slots.
class SlotArray {
 public:
  // What an object starts with. It makes the bounds check serve as the null check too.
  static SlotArray* none() { return &empty; }

  // All nil.
  static SlotArray* make(Arena& arena, std::size_t size) {
    auto* const array =
        new (arena.allocate(sizeof(SlotArray) + size * sizeof(Slot))) SlotArray(size);
    std::uninitialized_value_construct_n(&(*array)[0], size);
    return array;
  }

  std::size_t size() const { return size_; }
  Slot& operator[](std::size_t index) { return reinterpret_cast<Slot*>(this + 1)[index]; }

  // Nil beyond the end.
  Value read(std::size_t index) {
    if (index >= size_) [[unlikely]]
      return {};
    return (*this)[index].load(std::memory_order_acquire);
  }

  // Fills the start from a shorter array. A store that comes after its slot was copied is missed.
  void copy_from(SlotArray& shorter) {
    for (std::size_t index = 0; index < shorter.size(); ++index) {
      // Sequentially consistent for the sake of jruby's stamps.
      const Value value = shorter[index].load(std::memory_order_seq_cst);
      (*this)[index].store(value, std::memory_order_relaxed);
    }
  }

 private:
  constexpr explicit SlotArray(std::size_t size) : size_(size) {}

  static SlotArray empty;

  std::size_t size_;
};

inline constinit SlotArray SlotArray::empty(0);

}  // namespace strbench::objects
