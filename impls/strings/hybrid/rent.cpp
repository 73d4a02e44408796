#include "impls/strings/hybrid/rent.h"

namespace strbench::hybrid {
namespace {

// The size of the leaf that holds a byte, or 0 if that is a repeat of a tree.
std::size_t leaf_size(const Piece& piece, std::size_t offset) {
  const Piece* part = &piece;
  while (is_node(*part)) {
    const auto [index, start] = child_holding<&Point::bytes>(node_of(*part), offset);
    part = &node_of(*part).children[index];
    offset -= start.bytes;
  }
  return part->is_contiguous() || period_of(*part).is_contiguous() ? part->size() : 0;
}

}  // namespace

void charge_scan(const Piece& piece, std::size_t offset, std::size_t bytes) {
  if (piece.is_contiguous()) return;
  Lazy& lazy = lazy_of(piece);
  // One leaf stands for those around it. The middle of a string is too often a separator.
  const std::size_t leaf =
      bytes < kCutBytes || lazy.flat ? 0 : leaf_size(piece, offset + bytes / 3);
  if (leaf < kDescentBytes) {
    charge(piece, (kDescentBytes + bytes) / kLeastUses);
  } else if (leaf < kCutBytes / 2) {
    charge(piece, bytes / kLeastUses / 2);
  } else {
    lazy.rent -= std::min<std::size_t>(lazy.rent, bytes / kLeastUses);
  }
}

}  // namespace strbench::hybrid
