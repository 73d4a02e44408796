// Changing a piece: where the choice is made between writing in place, copying and linking.
// Lengths must add, the result must not be too long, and its kind is left for the caller to set.
#pragma once

#include <cstddef>

#include "impls/strings/hybrid/piece.h"

namespace strbench::hybrid {

// In both, the piece that is added is no part of the target, though they may share storage.
void extend(Piece& target, Piece&& tail, const Limits& limits);

// The `count` characters from `position` must exist.
void replace(Piece& target, std::size_t position, std::size_t count, const Piece& insert,
             const Limits& limits);

// The same for a keystroke: an inline piece, and a leaf that takes it in place with no change to
// the tree's shape. Otherwise it returns false, and the value is as it was.
bool replace_in_leaf(Piece& target, std::size_t position, std::size_t count, const Piece& insert,
                     const Limits& limits);

}  // namespace strbench::hybrid
