#include "impls/strings/hybrid/read.h"

#include <algorithm>
#include <array>

#include "impls/kernels/utf8.h"
#include "impls/strings/hybrid/lazy.h"
#include "impls/strings/hybrid/rent.h"
#include "impls/strings/hybrid/seek.h"

namespace strbench::hybrid {
namespace {

template <std::uint32_t Point::* Unit>
Leaf leaf_holding(const Piece& piece, std::size_t target) {
  Leaf leaf{&piece, {}};
  while (!leaf.contiguous->is_contiguous()) {
    const auto inside = static_cast<std::uint32_t>(target - leaf.start.*Unit);
    if (is_node(*leaf.contiguous)) {
      Node& node = node_of(*leaf.contiguous);
      const Child child = child_holding<Unit>(node, inside);
      leaf = {&node.children[child.index], leaf.start + child.start,
              leaf.cost + (node.slack > 0 ? kLevelBytes : kDescentBytes / 2)};
    } else {
      const Piece& period = period_of(*leaf.contiguous);
      leaf = {&period, leaf.start + period.extent() * (inside / period.extent().*Unit),
              leaf.cost + kLevelBytes};
    }
  }
  return leaf;
}

constexpr std::size_t kBatchBytes = 2048;

// A short period is first repeated in a local buffer, so that the receiver gets few, long chunks.
[[gnu::noinline]] void write_in_batches(const Piece& repeat,
                                        absl::FunctionRef<void(std::string_view)> receive) {
  std::array<char, kBatchBytes> batch;
  const std::size_t size = repeat.size();
  const std::size_t period = period_of(repeat).size();
  const std::string_view chunk(
      batch.data(), repeat.copy_to(batch.data(), 0, std::min(size, kBatchBytes / period * period)));
  for (std::size_t at = 0; at < size; at += chunk.size()) receive(chunk.substr(0, size - at));
}

}  // namespace

Point locate_in_lazy(const Piece& piece, std::size_t position, const Limits& limits) {
  const auto [leaf, start, cost] = leaf_holding<&Point::chars>(piece, position);
  const std::size_t inside = position - start.chars;
  return start +
         Point::of(leaf->is_single_byte() ? inside : offset_of(*leaf, inside, limits), inside);
}

Point locate_byte(const Piece& piece, std::size_t offset, const Limits& limits) {
  if (piece.is_single_byte() || offset == 0) return Point::of(offset, offset);
  if (offset == piece.size()) return piece.extent();
  const auto [leaf, start, cost] = leaf_at(piece, offset);
  const std::size_t inside = offset - start.bytes;
  return start +
         Point::of(inside, leaf->is_single_byte() ? inside : position_of(*leaf, inside, limits));
}

char32_t character_at(const Piece& piece, std::size_t position, const Limits& limits) {
  const auto [leaf, start, cost] = leaf_holding<&Point::chars>(piece, position);
  const std::size_t inside = position - start.chars;
  const char32_t character = leaf->is_single_byte() ? utf8::byte_of(leaf->data()[inside])
                                                    : seek_character(*leaf, inside, limits);
  charge(piece, cost);
  return character;
}

Leaf leaf_at(const Piece& piece, std::size_t offset) {
  return leaf_holding<&Point::bytes>(piece, offset);
}

// The receiver may use other strings. That can move a window's bytes, or replace the children of a
// sum that they share, so both are held by copies.
// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
void for_each_chunk(const Piece& piece, absl::FunctionRef<void(std::string_view)> receive) {
  if (piece.is_contiguous()) {
    if (!piece.empty()) receive(piece.view());
  } else if (is_sum(piece)) {
    const std::span<Piece> children = node_of(piece).children;
    const std::array held{children.front(), children.size() > 1 ? children.back() : Piece()};
    for (const Piece& child : held) for_each_chunk(child, receive);
  } else if (is_node(piece)) {
    for (const Piece& child : node_of(piece).children) for_each_chunk(child, receive);
  } else if (piece.form() == Form::kRepeat && 2 * period_of(piece).size() <= kBatchBytes) {
    write_in_batches(piece, receive);
  } else {
    const Piece period = period_of(piece);  // NOLINT(performance-unnecessary-copy-initialization)
    for (std::size_t at = 0; at < piece.size(); at += period.size()) {
      for_each_chunk(period, receive);
    }
  }
}

}  // namespace strbench::hybrid
