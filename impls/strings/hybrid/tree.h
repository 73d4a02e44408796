// Making lazy pieces, and cutting them. Nothing here looks for a character or reads a kind.
#pragma once

#include <cstddef>
#include <span>

#include "impls/strings/hybrid/lazy.h"

namespace strbench::hybrid {

// A tree of siblings, which are at most a node's worth: nothing, the only one, or a node.
Piece tree_of(std::span<const Piece> siblings);

void unshare_node(Piece& tree);

// The tree's top node, copied first if it is shared.
inline Node& own_node(Piece& tree) {
  if (!tree.unique()) unshare_node(tree);
  return node_of(tree);
}

// Appends without copying any bytes, in time that follows the difference in height.
void link(Piece& head, Piece&& tail, const Limits& limits);

// Restores the balance after an edit has left one child empty, or of another height.
void rebalance(Piece& tree, std::size_t child, const Limits& limits);

Piece slice(const Piece& piece, Point from, Point to, const Limits& limits);

// The result must not be too long.
Piece repeated(const Piece& piece, std::size_t times, const Limits& limits);

}  // namespace strbench::hybrid
