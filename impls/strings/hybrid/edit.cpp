#include "impls/strings/hybrid/edit.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "impls/kernels/utf8.h"
#include "impls/strings/hybrid/read.h"
#include "impls/strings/hybrid/sum.h"
#include "impls/strings/hybrid/tree.h"
#include "impls/strings/hybrid/window.h"

namespace strbench::hybrid {
namespace {

// Added to every buffer that is expected to grow, so that a short one skips its first doublings.
constexpr std::size_t kLeastRoom = 32;
// Even the shortest flat piece covers enough of a buffer that is doubled and given this room.
static_assert(2 * (kInlineBytes + 1) + kLeastRoom <= kMostPinned * (kInlineBytes + 1));

// The child in which an edit that ends at character `end` is made. An insertion between two
// children goes to the first, which is where typing left off.
Child child_ending(const Piece& tree, std::size_t end) {
  return child_holding<&Point::chars>(node_of(tree), end > 0 ? end - 1 : 0);
}

// Replaces the bytes between two points in place, and returns whether it could. The leaf must be
// its buffer's only owner, few bytes must move, and the result must suit a buffer of that size.
bool overwrite(Piece& leaf, Point from, Point to, const Piece& insert, const Limits& limits) {
  if (leaf.form() != Form::kFlat || !leaf.unique()) return false;
  Buffer& buffer = leaf.buffer();
  const std::size_t size = leaf.size() - (to.bytes - from.bytes) + insert.size();
  const std::size_t moved = size == leaf.size() ? 0 : leaf.size() - to.bytes;
  if (moved > limits.leaf || leaf.offset() + size > buffer.capacity) return false;
  if (size <= kInlineBytes || size * kMostPinned < buffer.capacity) return false;
  if (!make_writable(leaf)) return false;
  if (insert.size() > limits.leaf) {
    // Long inserts are better shared. They are copied in until that has cost what the buffer did.
    std::uint32_t& rewritten = buffer.noted().rewritten;
    if (rewritten + insert.size() > buffer.capacity) return false;
    rewritten += insert.size();
  }

  char* const place = leaf.flat_data() + from.bytes;
  const bool has_caches = buffer.has_caches() || buffer.lent != 0;
  // One character for another of the same width leaves the index true.
  const bool swap = has_caches && size == leaf.size() && insert.is_inline() &&
                    insert.length() == 1 && to.chars - from.chars == 1 &&
                    !utf8::is_continuation(*place) && !utf8::is_continuation(*insert.data());
  const std::size_t written = insert.size() + moved;
  if (!swap) buffer.used = static_cast<std::uint32_t>(leaf.offset() + size);
  if (moved > 0) std::memmove(place + insert.size(), leaf.flat_data() + to.bytes, moved);
  if (insert.size() == 1) {
    *place = *insert.data();
  } else if (!insert.empty()) {
    insert.copy_to(place);
  }
  leaf.changed_by(to - from, insert.extent());
  if (has_caches) [[unlikely]] {
    const std::size_t begin = place - buffer.bytes();
    buffer.note_write(begin, begin + written, !swap);
  }
  return true;
}

// Copies `tail` to the end of the leaf. Returns false, and does nothing, where it is cheaper to
// keep the tail as a leaf of its own.
bool absorb(Piece& leaf, bool in_tree, const Piece& tail, const Limits& limits) {
  const bool flat = leaf.form() == Form::kFlat;
  const bool small_tail = tail.size() < limits.small;
  const std::uint32_t growing = flat ? leaf.buffer().growing : 0;
  // Among small tails, a few of middling size cost little more to copy than a rope's nodes do.
  const bool short_tail = small_tail || (growing != 0 && tail.size() < 2 * limits.copy);
  const std::uint32_t left = short_tail ? growing - 1 : 0;
  const std::uint32_t credit = small_tail ? Buffer::kCredit : left;
  // Filling the room costs no more than making the buffer did. But a long tail is better shared, so
  // it earns the buffer no more room.
  if (flat && (short_tail || kMostPinned * tail.size() <= leaf.size()) && leaf.claim(tail)) {
    leaf.buffer().growing = credit;
    return true;
  }

  const Point extent = leaf.extent() + tail.extent();
  // A long leaf moves to a larger buffer in only two cases, so that the copy is not repeated for
  // each append: earlier appends have filled its buffer, or it alone fills a buffer that has had
  // none.
  const bool outgrown = growing != 0 && leaf.ends_at_mark();
  if (small_tail && flat && !leaf.ends_at_mark() &&
      overwrite(leaf, leaf.extent(), leaf.extent(), tail, limits))
    return true;
  const bool doubles = outgrown || (flat && leaf.unique() && leaf.size() == leaf.buffer().capacity);
  const bool grows = short_tail && (doubles || leaf.size() < limits.small);
  if (!grows && (in_tree || extent.bytes > limits.copy)) return false;

  // A sum that may never be appended to gets only a little room.
  const std::size_t room =
      (doubles ? extent.bytes : std::min<std::size_t>(extent.bytes, kStepBytes)) + kLeastRoom;
  Piece sum = Piece::blank(extent, std::min(extent.bytes + (grows ? room : 0), kMaxSize));
  tail.copy_to(leaf.copy_to(sum.data()));
  if (outgrown) leaf.buffer().close();
  if (grows && !sum.is_inline()) sum.buffer().growing = credit;
  leaf = std::move(sum);
  return true;
}

// Appends a leaf to a B-tree in place, unless another string shares a node on the way there.
bool add_to_tree(Piece& tree, Piece& tail, const Limits& limits) {
  Piece* last = &tree;
  for (; last->unique() && height_of(*last) > 1; last = &node_of(*last).children.back()) {
  }
  if (!last->unique()) return false;
  const Point added = tail.extent();
  if (!absorb(node_of(*last).children.back(), true, tail, limits)) {
    if (node_of(*last).children.size() == limits.fan_out) {
      link(tree, std::move(tail), limits);
      return true;
    }
    own_node(*last, 1).children.push_back(std::move(tail));
  }
  for (Piece* above = &tree; is_node(*above); above = &node_of(*above).children.back()) {
    node_of(*above).forget_contents();
    above->changed_to(above->extent() + added);
  }
  return true;
}

// Appends to a sum's second child, if that is a leaf which can absorb the tail.
bool add_to_sum(Piece& sum, const Piece& tail, const Limits& limits) {
  const std::span<Piece> children = node_of(sum).children;
  if (children.size() < 2 || !children.back().is_contiguous()) return false;
  if (sum.unique()) {
    if (!absorb(children.back(), true, tail, limits)) return false;
    node_of(sum).forget_contents();
    sum.changed_to(sum.extent() + tail.extent());
    return true;
  }
  Piece last = children.back();
  if (!absorb(last, true, tail, limits)) return false;
  sum = sum_of(children.front(), std::move(last), limits);
  return true;
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
bool owns_its_sums(const Piece& piece) {
  return !is_sum(piece) ||
         (piece.unique() && std::ranges::all_of(node_of(piece).children, owns_its_sums));
}

// Copies a sum's short first child onto a short head, so that prepends do not each make a leaf.
bool take_front(Piece& head, const Piece& sum, const Limits& limits) {
  const std::span<Piece> children = node_of(sum).children;
  const Point extent = head.extent() + children.front().extent();
  if (children.size() < 2 || extent.bytes > limits.small / 2) return false;
  Piece front = Piece::blank(extent, extent.bytes);
  children.front().copy_to(head.copy_to(front.data()));
  head = sum_of(std::move(front), children.back(), limits);
  return true;
}

// Replaces the bytes between two points by making a new leaf.
[[gnu::noinline]] void copy_edited(Piece& piece, Point from, Point to, const Piece& insert,
                                   const Limits& limits) {
  const Point extent = piece.extent() - (to - from) + insert.extent();
  // A copy of a whole buffer that is shared may be one of many versions, so it gets room only when
  // it is edited again.
  const bool shared = piece.form() == Form::kFlat && !piece.unique() &&
                      piece.size() == piece.buffer().used && extent.bytes > limits.small;
  Piece edited = Piece::blank(extent, extent.bytes + (shared ? 0 : extent.bytes / 2 + kLeastRoom));
  char* const rest = insert.copy_to(piece.copy_to(edited.data(), 0, from.bytes));
  piece.copy_to(rest, to.bytes, piece.size() - to.bytes);
  piece = std::move(edited);
}

// Replaces characters without descending further: `piece` is a leaf, or a node in which the edit
// spans several children.
void replace_here(Piece& piece, std::size_t position, std::size_t count, const Piece& insert,
                  const Limits& limits) {
  const auto [from, to] = span_of(piece, position, count, limits);
  if (overwrite(piece, from, to, insert, limits)) return;

  if (piece.size() - (to - from).bytes + insert.size() <= limits.leaf) {
    copy_edited(piece, from, to, insert, limits);
    return;
  }
  // What is inserted becomes a leaf of its own, so that typing on from there moves nothing.
  Piece edited = slice(piece, {}, from, limits);
  link(edited, Piece(insert), limits);
  link(edited, slice(piece, to, piece.extent(), limits), limits);
  if (is_sum(edited)) balance_part(edited, limits);
  piece = std::move(edited);
}

// Moves a small leaf's bytes into its neighbour, if the two are small enough together, so that
// deletions do not leave a tree of tiny leaves. The caller must remove the emptied child.
void merge_into_neighbour(Node& node, std::size_t child, const Limits& limits) {
  Piece& leaf = node.children[child];
  Piece& neighbour = node.children[child > 0 ? child - 1 : 1];
  if (leaf.size() + neighbour.size() > limits.leaf / 2) return;
  replace_here(neighbour, child > 0 ? neighbour.length() : 0, 0, leaf, limits);
  leaf = {};
}

}  // namespace

[[gnu::flatten]] bool extend_by_copy(Piece& leaf, const Piece& tail, const Limits& limits) {
  return !leaf.empty() && !tail.empty() && absorb(leaf, false, tail, limits);
}

void extend(Piece& target, Piece&& tail, const Limits& limits) {
  if (tail.empty()) return;
  if (target.empty()) {
    target = std::move(tail);
    return;
  }
  // A string that goes on growing in place is better off as a B-tree, which takes a leaf as it is.
  if (slack_of(target) >= limits.slack && owns_its_sums(target)) balance(target, limits);
  if (is_sum(target)) {
    if (add_to_sum(target, tail, limits)) return;
  } else if (is_node(target)) {
    if (!is_node(tail) && add_to_tree(target, tail, limits)) return;
  } else if (absorb(target, false, tail, limits) ||
             (is_sum(tail) && take_front(target, tail, limits))) {
    return;
  }
  target = sum_of(std::move(target), std::move(tail), limits);
}

// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
void replace(Piece& target, std::size_t position, std::size_t count, const Piece& insert,
             const Limits& limits) {
  if (is_sum(target)) balance(target, limits);
  if (!is_node(target)) {
    replace_here(target, position, count, insert, limits);
    return;
  }

  const auto [index, start] = child_ending(target, position + count);
  if (position < start.chars) {
    replace_here(target, position, count, insert, limits);
    return;
  }

  Node& node = own_node(target);
  Piece& child = node.children[index];
  const Point others = target.extent() - child.extent();
  replace(child, position - start.chars, count, insert, limits);
  target.changed_to(others + child.extent());
  if (node.height == 1 && count > 0 && child.size() < limits.small && !child.empty()) {
    merge_into_neighbour(node, index, limits);
  }
  if (child.empty() || height_of(child) + 1 != node.height) rebalance(target, index, limits);
}

[[gnu::flatten]] bool replace_in_leaf(Piece& target, std::size_t position, std::size_t count,
                                      const Piece& insert, const Limits& limits) {
  std::array<Piece*, kMaxHeight> path;
  std::size_t depth = 0;
  Piece* leaf = &target;
  while (is_node(*leaf)) {
    const auto [index, start] = child_ending(*leaf, position + count);
    if (!leaf->unique() || position < start.chars || depth == path.size()) return false;
    node_of(*leaf).forget_contents();
    path[depth++] = leaf;
    position -= start.chars;
    leaf = &node_of(*leaf).children[index];
  }
  const auto [from, to] = span_of(*leaf, position, count, limits);
  const Point removed = to - from;
  // Each time that deletions halve a small leaf, replace() may merge it with a neighbour.
  const std::size_t kept = leaf->size() - removed.bytes;
  if (kept < limits.small && std::bit_width(kept) < std::bit_width(leaf->size())) return false;
  // A small string must be contiguous.
  if (depth > 0 && target.size() - removed.bytes < limits.small) return false;
  if (!overwrite(*leaf, from, to, insert, limits)) {
    if (depth == 0 || kept + insert.size() > limits.leaf) return false;
    copy_edited(*leaf, from, to, insert, limits);
  }
  while (depth > 0) path[--depth]->changed_by(removed, insert.extent());
  return true;
}

}  // namespace strbench::hybrid
