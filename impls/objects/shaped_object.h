// The layout that the three shape models share.
//
//   object (80 bytes): shape, lock, overflow, 7 slots
//                                   overflow -> length, further slots
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "impls/objects/shape_tree.h"
#include "impls/objects/slots.h"
#include "impls/objects/spin_lock.h"

namespace strbench::objects {

struct ShapedObject {
  // A plain TruffleRuby object has three primitive fields and four for references.
  static constexpr std::size_t kInlineSlots = 7;

  explicit ShapedObject(Shape shape) : shape_bits(shape.bits()) {}

  // Enough for comparing with a cached shape.
  Shape shape_for_guard() const {
    return Shape::from_bits(shape_bits.load(std::memory_order_relaxed));
  }
  // Also safe to look inside, though another thread may have made it.
  Shape shape() const { return Shape::from_bits(shape_bits.load(std::memory_order_acquire)); }
  void set_shape(Shape shape) { shape_bits.store(shape.bits(), std::memory_order_release); }

  // Nil for Shape::kAbsent, and for a slot whose storage a race has lost.
  Value get(std::size_t slot) const {
    if (slot < kInlineSlots) [[likely]]
      return slots[slot].load(std::memory_order_acquire);
    return overflow.load(std::memory_order_acquire)->read(slot - kInlineSlots);
  }

  std::atomic<std::uintptr_t> shape_bits;
  // Every JVM object has a word for its monitor, so the model that never locks has one too.
  SpinLock lock;
  std::atomic<SlotArray*> overflow = SlotArray::none();
  std::array<Slot, kInlineSlots> slots{};
};

static_assert(sizeof(ShapedObject) == 80);

}  // namespace strbench::objects
