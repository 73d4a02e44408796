// Making B-trees and repeats, and cutting any piece. Nothing here looks for a character or reads a
// kind.
#pragma once

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cstddef>
#include <span>

#include "impls/strings/hybrid/lazy.h"

namespace strbench::hybrid {

// Puts pieces of one height, no more than a node can hold, under a new node. A single piece is
// returned as it is, and no pieces give the empty string.
Piece tree_of(std::span<const Piece> siblings);

// Moves a B-tree's top node to a block of its own, with room for so many more children.
void unshare_node(Piece& tree, std::size_t room = 0);

// A B-tree's top node, ready to be changed. Room that no node can have is not given.
inline Node& own_node(Piece& tree, std::size_t room = 0) {
  room = std::min(room, kMaxFanOut - node_of(tree).children.size());
  if (!tree.unique() || node_of(tree).children.room() < room) unshare_node(tree, room);
  node_of(tree).forget_contents();
  return node_of(tree);
}

// Appends in time proportional to the difference in height, once any sum has been balanced.
// The result is not a sum, unless nothing is appended.
void link(Piece& head, Piece&& tail, const Limits& limits);

// Links many pieces, a node's worth of leaves at a time.
class Linker {
 public:
  explicit Linker(const Limits& limits) : limits_(limits) {}

  void add(Piece piece);
  Piece finish();

 private:
  void flush();

  const Limits& limits_;
  Piece tree_;
  boost::container::static_vector<Piece, kMaxFanOut> leaves_;
};

// Restores the balance after an edit has left one child empty, or of another height.
void rebalance(Piece& tree, std::size_t child, const Limits& limits);

Piece slice(const Piece& piece, Point from, Point to, const Limits& limits);

// The result must not be too long.
Piece repeated(const Piece& piece, std::size_t times, const Limits& limits);

}  // namespace strbench::hybrid
