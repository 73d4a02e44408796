// Shapes: which variables an object has, and in which slots. Nothing here knows what a slot holds.
//
// Adding a variable leads from a shape to one of its children, so objects that gain the same
// names in the same order have the same shape. Slots are numbered in that order. A node never
// changes once published, except to gain children, and any number of threads may add those at once.
#pragma once

#include <atomic>
#include <cstdint>
#include <limits>

#include "impls/objects/symbol.h"

namespace strbench::objects {

// One word, so that a guard is one comparison: a node's address, and a bit for "shared".
class Shape {
 public:
  static constexpr std::uint32_t kAbsent = std::numeric_limits<std::uint32_t>::max();

  // The shape of no object, which is what an empty cache holds.
  Shape() = default;
  static Shape from_bits(std::uintptr_t bits) { return Shape(bits); }
  std::uintptr_t bits() const { return bits_; }

  // How many variables it has.
  std::uint32_t size() const { return node()->size; }
  // The variable's slot, or kAbsent. It walks towards the root, so call sites cache the answer.
  std::uint32_t slot_of(Symbol name) const;
  // This shape with one more variable, which it must lack, in slot size(). Shared if this one is.
  Shape with(Symbol name) const;

  bool shared() const { return (bits_ & kSharedBit) != 0; }
  // The same slots, for an object that other threads can reach.
  Shape as_shared() const { return Shape(bits_ | kSharedBit); }

  // Not defaulted: g++ 12 builds that from a branch, which overrides a guard's [[likely]].
  friend bool operator==(Shape a, Shape b) { return a.bits_ == b.bits_; }

 private:
  friend class ShapeTree;
  static constexpr std::uintptr_t kSharedBit = 1;

  struct Node {
    const Node* parent = nullptr;
    Symbol name{};
    std::uint32_t size = 0;
    std::atomic<Node*> newest_child = nullptr;
    Node* older_sibling = nullptr;
  };

  explicit Shape(std::uintptr_t bits) : bits_(bits) {}
  Node* node() const { return reinterpret_cast<Node*>(bits_ & ~kSharedBit); }

  std::uintptr_t bits_ = 0;
};

// Owns every shape that descends from its root. It must outlive the caches that have seen them.
class ShapeTree {
 public:
  ShapeTree() = default;
  ShapeTree(const ShapeTree&) = delete;
  ShapeTree& operator=(const ShapeTree&) = delete;
  ~ShapeTree();

  // The shape with no variables.
  Shape root() { return Shape(reinterpret_cast<std::uintptr_t>(&root_)); }

 private:
  Shape::Node root_;
};

}  // namespace strbench::objects
