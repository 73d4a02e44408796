// The blocks behind the lazy forms.
//
// A node is part of a B-tree, or is a sum. A B-tree's leaves all lie at one depth; a leaf is any
// piece but a node, and is not empty. Every node of it has at least two children and a string has
// under 2^31 bytes, so it is at most 30 nodes high. A sum joins any two pieces, and is never a
// child of a B-tree. It is lopsided if it was made with over three quarters in one child. At most
// 16 lopsided sums lie one inside another, and so at most 75 others.
//
// Recursion goes through these levels, and through repeats. A repeat's period may be a tree again,
// but is at most half as long.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <utility>

#include "impls/strings/hybrid/piece.h"

namespace strbench::hybrid {

inline constexpr std::size_t kMaxHeight = 30;

// What reads have learnt of a lazy string. It is in the block, so that copies share it.
struct Lazy : Block {
  // What slow uses have cost so far. See rent.h.
  std::uint32_t rent : 31 = 0;
  // The last change was a short append, so more are likely to follow a flattening.
  std::uint32_t appended : 1 = 0;
  // The same bytes in one buffer, if one handle has been flattened while there were others.
  Ref<Buffer> flat;
  // 0 until it is known.
  std::uint32_t hash = 0;

  void forget_contents() {
    hash = 0;
    if (flat) [[unlikely]]
      flat = {};
  }
};

// Two or more whole copies of a piece.
struct Repeat : Lazy {
  explicit Repeat(Piece repeated) : period(std::move(repeated)) {}

  Piece period;
};

// The last member of a node. The pieces follow it in the node's block, and are moved as plain
// bytes, which a piece allows.
class Children {
 public:
  explicit Children(std::size_t capacity) : capacity_(static_cast<std::uint8_t>(capacity)) {}
  Children(const Children&) = delete;
  Children& operator=(const Children&) = delete;
  ~Children() { std::destroy_n(begin(), size_); }

  Piece* begin() { return reinterpret_cast<Piece*>(this + 1); }
  Piece* end() { return begin() + size_; }
  const Piece* begin() const { return reinterpret_cast<const Piece*>(this + 1); }
  const Piece* end() const { return begin() + size_; }
  Piece& operator[](std::size_t index) { return begin()[index]; }
  const Piece& operator[](std::size_t index) const { return begin()[index]; }
  Piece& front() { return *begin(); }
  const Piece& front() const { return *begin(); }
  Piece& back() { return end()[-1]; }
  const Piece& back() const { return end()[-1]; }
  std::size_t size() const { return size_; }
  std::size_t room() const { return capacity_ - size_; }

  // There must be room for these two.
  template <typename P>
  void push_back(P&& child) {
    new (end()) Piece(std::forward<P>(child));
    ++size_;
  }
  void insert(std::size_t index, std::span<const Piece> added);
  void erase(std::size_t index);

 private:
  std::uint8_t size_ = 0;
  std::uint8_t capacity_;
};

class Node : public Lazy {
 public:
  static Node* make(std::size_t capacity) {
    return new (::operator new(sizeof(Node) + capacity * sizeof(Piece))) Node(capacity);
  }
  static void destroy(Node* node);

  // For a sum: replaces its children by one equal piece, which is not a sum.
  void forward_to(Piece&& equal);

  // In a B-tree, the number of levels down to the leaves. In a sum, 0.
  std::uint8_t height = 0;
  // In a B-tree, 0. In a sum, at least 1, and at least the lopsided sums on any way down from it.
  std::uint8_t slack : 6 = 0;
  // The sum has been balanced once already, as a part of another.
  std::uint8_t reused : 1 = 0;
  // One of its handles has been detached, into a copy that the others do not share.
  std::uint8_t detached : 1 = 0;
  Children children;

 private:
  explicit Node(std::size_t capacity) : children(capacity) {}
};

// No padding follows the children.
static_assert(sizeof(Node) == 24 && sizeof(Children) == 2);

inline Lazy& lazy_of(const Piece& lazy) { return *static_cast<Lazy*>(lazy.block()); }
// For a repeat or a window.
inline const Piece& period_of(const Piece& repeat) {
  return static_cast<Repeat*>(repeat.block())->period;
}
inline Node& node_of(const Piece& tree) { return *static_cast<Node*>(tree.block()); }
inline bool is_node(const Piece& piece) { return piece.form() == Form::kNode; }
inline std::uint32_t height_of(const Piece& piece) {
  return is_node(piece) ? node_of(piece).height : 0;
}
inline std::uint32_t slack_of(const Piece& piece) {
  return is_node(piece) ? node_of(piece).slack : 0;
}
inline bool is_sum(const Piece& piece) { return slack_of(piece) > 0; }

// One of a node's children, and where it starts within the node.
struct Child {
  std::size_t index = 0;
  Point start;
};
// The child that holds byte or character number `target`, which must exist. Unit says which of the
// two it counts.
template <std::uint32_t Point::* Unit>
Child child_holding(const Node& node, std::size_t target) {
  Child child;
  for (;; ++child.index) {
    const Point end = child.start + node.children[child.index].extent();
    if (target < end.*Unit) return child;
    child.start = end;
  }
}

}  // namespace strbench::hybrid
