#include "impls/strings/hybrid/tree.h"

#include <boost/container/static_vector.hpp>
#include <iterator>
#include <utility>

#include "impls/strings/hybrid/sum.h"
#include "impls/strings/shared/fill_repeated.h"

namespace strbench::hybrid {
namespace {

enum class Side : std::uint8_t { kFront, kBack };

std::span<const Piece> children_of(const Piece& tree) { return node_of(tree).children; }

Piece pair_of(Piece&& left, Piece&& right) {
  // A pair is made where a tree is growing, so more children are likely.
  Node* const node = Node::make(4);
  const Point extent = left.extent() + right.extent();
  node->height = height_of(left) + 1;
  node->children.push_back(std::move(left));
  node->children.push_back(std::move(right));
  return Piece::adopt(Form::kNode, node, extent);
}

template <Side Edge>
Piece pair_towards(Piece&& inner, Piece&& outer) {
  if constexpr (Edge == Side::kBack) return pair_of(std::move(inner), std::move(outer));
  return pair_of(std::move(outer), std::move(inner));
}

// Adds `low` at the front or the back of a tree that is at least as high. If the top node has no
// room, the result is false, and `low` then holds a piece of the tree's own height, which the
// caller must place beside it.
template <Side Edge>
// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
bool graft(Piece& tree, Piece& low, std::uint32_t low_height, const Limits& limits) {
  constexpr bool kBack = Edge == Side::kBack;
  const Point total = tree.extent() + low.extent();
  if (height_of(tree) == low_height) {
    // Two nodes of one height become one if their children fit. Otherwise repeated cuts would leave
    // a tree of nearly empty nodes.
    if (low_height == 0 || children_of(tree).size() + children_of(low).size() > limits.fan_out) {
      return false;
    }
    Node& node = own_node(tree, children_of(low).size());
    node.children.insert(kBack ? node.children.size() : 0, children_of(low));
    tree.changed_to(total);
    return true;
  }

  Node& node = own_node(tree, 1);
  const std::span<Piece> children = node.children;
  const std::size_t edge = kBack ? children.size() - 1 : 0;
  if (!graft<Edge>(children[edge], low, low_height, limits)) {
    if (children.size() == limits.fan_out) {
      // This node is full, and only its outermost child moves to the new sibling. That leaves the
      // room at the edge, where a string that has grown tends to go on growing.
      low = pair_towards<Edge>(std::move(children[edge]), std::move(low));
      node.children.erase(edge);
      tree.changed_to(total - low.extent());
      return false;
    }
    node.children.insert(kBack ? children.size() : 0, {&low, 1});
    low = {};
  }
  tree.changed_to(total);
  return true;
}

Piece linked(Piece head, Piece middle, Piece tail, const Limits& limits) {
  link(head, std::move(middle), limits);
  link(head, std::move(tail), limits);
  return head;
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
Piece slice_repeat(const Piece& period, Point from, Point to, const Limits& limits) {
  const Point whole = period.extent();
  const std::size_t first = from.bytes / whole.bytes;
  const std::size_t last = to.bytes / whole.bytes;
  from = from - whole * first;
  to = to - whole * last;
  if (first == last) return slice(period, from, to, limits);
  const bool cut = from.bytes > 0;
  return linked(cut ? slice(period, from, whole, limits) : Piece(),
                repeated(period, last - first - (cut ? 1 : 0), limits),
                slice(period, {}, to, limits), limits);
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
Piece slice_node(Node& node, Point from, Point to, const Limits& limits) {
  const Child first = child_holding<&Point::bytes>(node, from.bytes);
  const Child last = child_holding<&Point::bytes>(node, to.bytes - 1);
  const Piece& head = node.children[first.index];
  if (first.index == last.index) return slice(head, from - first.start, to - first.start, limits);
  Piece front = slice(head, from - first.start, head.extent(), limits);
  Piece back = slice(node.children[last.index], {}, to - last.start, limits);
  if (node.slack > 0) return sum_of(std::move(front), std::move(back), limits);
  const std::span<const Piece> between(&head + 1, last.index - first.index - 1);
  if (height_of(front) + 1 != node.height || height_of(back) + 1 != node.height || is_sum(front) ||
      is_sum(back)) {
    return linked(std::move(front), tree_of(between), std::move(back), limits);
  }
  Node* const part = Node::make(between.size() + 2);
  part->height = node.height;
  part->children.push_back(std::move(front));
  part->children.insert(1, between);
  part->children.push_back(std::move(back));
  return Piece::adopt(Form::kNode, part, to - from);
}

}  // namespace

Piece tree_of(std::span<const Piece> siblings) {
  if (siblings.size() < 2) return siblings.empty() ? Piece() : siblings.front();
  Node* const node = Node::make(siblings.size());
  node->height = height_of(siblings.front()) + 1;
  node->children.insert(0, siblings);
  Point extent;
  for (const Piece& sibling : siblings) extent = extent + sibling.extent();
  return Piece::adopt(Form::kNode, node, extent);
}

void unshare_node(Piece& tree, std::size_t room) {
  Node& old = node_of(tree);
  // A node that is copied may be one of many versions. One that is only full is likely to grow on.
  const bool shared = !tree.unique();
  Node* const node = Node::make(shared ? old.children.size() + room : kMaxFanOut);
  node->height = old.height;
  if (shared) {
    node->children.insert(0, old.children);
  } else {
    for (Piece& child : old.children) node->children.push_back(std::move(child));
  }
  tree = Piece::adopt(Form::kNode, node, tree.extent());
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
void link(Piece& head, Piece&& tail, const Limits& limits) {
  if (tail.empty()) return;
  if (is_sum(head)) balance_part(head, limits);
  if (is_sum(tail)) balance_part(tail, limits);
  const std::uint32_t left = height_of(head);
  const std::uint32_t right = height_of(tail);
  if (head.empty() || (left < right && graft<Side::kFront>(tail, head, left, limits))) {
    head = std::move(tail);
  } else if (left < right || !graft<Side::kBack>(head, tail, right, limits)) {
    head = pair_of(std::move(head), std::move(tail));
  }
}

void Linker::add(Piece piece) {
  if (is_node(piece)) {
    flush();
    link(tree_, std::move(piece), limits_);
  } else if (!piece.empty()) {
    if (leaves_.size() == limits_.fan_out) flush();
    leaves_.push_back(std::move(piece));
  }
}

Piece Linker::finish() {
  flush();
  return std::move(tree_);
}

void Linker::flush() {
  link(tree_, tree_of({leaves_.data(), leaves_.size()}), limits_);
  leaves_.clear();
}

void rebalance(Piece& tree, std::size_t child, const Limits& limits) {
  Node& node = node_of(tree);
  const std::span<Piece> children = node.children;
  if (children[child].empty() && children.size() > 2) {
    node.children.erase(child);
    return;
  }
  if (height_of(children[child]) != node.height) {
    tree = linked(tree_of(children.first(child)), std::move(children[child]),
                  tree_of(children.subspan(child + 1)), limits);
    return;
  }

  // The child has grown as high as its parent, so its own children take its place.
  const Piece split = std::move(children[child]);
  const std::span<const Piece> parts = children_of(split);
  if (children.size() - 1 + parts.size() <= limits.fan_out) {
    children[child] = parts.front();
    own_node(tree, parts.size() - 1).children.insert(child + 1, parts.subspan(1));
    return;
  }
  const auto place = children.begin() + static_cast<std::ptrdiff_t>(child);
  boost::container::static_vector<Piece, 2 * kMaxFanOut> all(
      std::make_move_iterator(children.begin()), std::make_move_iterator(place));
  all.insert(all.end(), parts.begin(), parts.end());
  all.insert(all.end(), std::make_move_iterator(place + 1),
             std::make_move_iterator(children.end()));
  const std::size_t half = all.size() / 2;
  tree = pair_of(tree_of({all.data(), half}), tree_of({all.data() + half, all.size() - half}));
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
Piece slice(const Piece& piece, Point from, Point to, const Limits& limits) {
  const Point extent = to - from;
  if (extent.bytes == piece.size()) return piece;
  if (piece.is_contiguous()) return piece.contiguous_slice(from.bytes, extent, limits);
  if (piece.form() == Form::kWindow) return slice(period_of(piece), from, to, limits);
  if (extent.bytes <= limits.copy) {
    Piece copy = Piece::blank(extent, extent.bytes);
    piece.copy_to(copy.data(), from.bytes, extent.bytes);
    return copy;
  }
  if (is_node(piece)) return slice_node(node_of(piece), from, to, limits);
  return slice_repeat(period_of(piece), from, to, limits);
}

Piece repeated(const Piece& piece, std::size_t times, const Limits& limits) {
  if (times == 0 || piece.empty()) return {};
  if (times == 1) return piece;
  const Point extent = piece.extent() * times;
  if (extent.bytes >= limits.small) {
    const Piece& period = piece.form() == Form::kRepeat ? period_of(piece) : piece;
    return Piece::adopt(Form::kRepeat, new Repeat(period), extent);
  }
  piece.flatten();
  Piece copies = Piece::blank(extent, extent.bytes);
  fill_repeated(piece.view(), copies.data(), extent.bytes);
  return copies;
}

}  // namespace strbench::hybrid
