#include "impls/strings/hybrid/rent.h"

namespace strbench::hybrid {
namespace {

// How many leaves hold these bytes. A repeat of a tree counts as if its leaves were short.
// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
std::size_t leaves_in(const Piece& piece, std::size_t offset, std::size_t bytes) {
  if (!is_node(piece)) {
    return piece.is_contiguous() || period_of(piece).is_contiguous() ? 1
                                                                     : 1 + bytes / kDescentBytes;
  }
  std::size_t leaves = 0;
  for (const Piece& child : node_of(piece).children) {
    const std::size_t skipped = std::min(offset, child.size());
    const std::size_t taken = std::min(bytes, child.size() - skipped);
    if (taken > 0) leaves += leaves_in(child, skipped, taken);
    offset -= skipped;
    bytes -= taken;
    if (bytes == 0) break;
  }
  return leaves;
}

}  // namespace

void charge_scan(const Piece& piece, std::size_t offset, std::size_t bytes) {
  if (piece.is_contiguous()) return;
  Lazy& lazy = lazy_of(piece);
  const std::size_t leaves = bytes < kStepBytes || lazy.flat ? 1 : leaves_in(piece, offset, bytes);
  const std::size_t leaf = bytes < kCutBytes || lazy.flat ? 0 : bytes / leaves;
  if (leaves > kLeastUses && leaves * kStepBytes > bytes) {
    // Leaves so short share nothing that is worth keeping, so one scan may pay for the copy.
    charge(piece, leaves * kDescentBytes, 1);
  } else if (leaf < kDescentBytes) {
    charge(piece, (kDescentBytes + bytes) / kLeastUses);
  } else if (leaf < kCutBytes / 2) {
    charge(piece, bytes / kLeastUses / 2);
  } else {
    // Less than the most that a use is charged, or a whole scan could cancel any cost.
    lazy.rent -= std::min<std::size_t>(lazy.rent, bytes / kLeastUses / 2);
  }
}

}  // namespace strbench::hybrid
