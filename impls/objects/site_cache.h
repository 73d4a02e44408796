// A polymorphic inline cache: what one call site has learnt about the shapes that it has met.
#pragma once

#include <array>
#include <cstddef>

#include "impls/objects/shape_tree.h"

namespace strbench::objects {

// `Answer` is whatever the site would otherwise ask the shape, such as a slot's number.
// A cache belongs to one thread.
template <typename Answer>
class SiteCache {
 public:
  // TruffleRuby's limit. Shapes that come later are looked up every time.
  static constexpr std::size_t kLimit = 8;

  // The guards run in the order that the shapes arrived, as a compiled chain of them would.
  const Answer* find(Shape shape) const {
#pragma GCC unroll 8
    for (const Entry& entry : entries_) {
      if (entry.shape == shape) [[likely]]
        return &entry.answer;
    }
    return nullptr;
  }

  // Returns whether there was room.
  bool remember(Shape shape, const Answer& answer) {
    if (size_ == kLimit) return false;
    entries_[size_++] = {shape, answer};
    return true;
  }

  std::size_t size() const { return size_; }

 private:
  struct Entry {
    Shape shape;
    Answer answer{};
  };

  std::array<Entry, kLimit> entries_{};
  std::size_t size_ = 0;
};

}  // namespace strbench::objects
