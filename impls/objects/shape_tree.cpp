#include "impls/objects/shape_tree.h"

#include <memory>

namespace strbench::objects {

std::uint32_t Shape::slot_of(Symbol name) const {
  for (const Node* at = node(); at->size != 0; at = at->parent) {
    if (at->name == name) return at->size - 1;
  }
  return kAbsent;
}

Shape Shape::with(Symbol name) const {
  Node* const parent = node();
  const auto shape_of = [this](const Node* child) {
    return Shape(reinterpret_cast<std::uintptr_t>(child) | (bits_ & kSharedBit));
  };

  std::unique_ptr<Node> fresh;
  Node* newest = parent->newest_child.load(std::memory_order_acquire);
  // A thread that loses the exchange searches again: the winner may have added the same name.
  do {
    for (const Node* child = newest; child != nullptr; child = child->older_sibling) {
      if (child->name == name) return shape_of(child);
    }
    if (!fresh) fresh = std::make_unique<Node>();
    fresh->parent = parent;
    fresh->name = name;
    fresh->size = parent->size + 1;
    fresh->older_sibling = newest;
  } while (!parent->newest_child.compare_exchange_weak(
      newest, fresh.get(), std::memory_order_acq_rel, std::memory_order_acquire));
  return shape_of(fresh.release());
}

// The sibling links serve as the list of nodes still to free, so a deep tree needs no stack.
ShapeTree::~ShapeTree() {
  Shape::Node* pending = root_.newest_child.load(std::memory_order_relaxed);
  while (pending != nullptr) {
    const std::unique_ptr<Shape::Node> node(pending);
    pending = node->older_sibling;
    Shape::Node* child = node->newest_child.load(std::memory_order_relaxed);
    while (child != nullptr) {
      Shape::Node* const next = child->older_sibling;
      child->older_sibling = pending;
      pending = child;
      child = next;
    }
  }
}

}  // namespace strbench::objects
