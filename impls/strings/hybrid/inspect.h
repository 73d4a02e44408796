// Showing and checking a piece's structure. Neither changes it.
#pragma once

#include "impls/strings/hybrid/piece.h"

namespace strbench::hybrid {

void describe_piece(const Piece& text, Outline& outline);

// Throws std::logic_error.
void check_piece(const Piece& text, const Limits& limits);

}  // namespace strbench::hybrid
