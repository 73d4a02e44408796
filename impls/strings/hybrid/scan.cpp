#include "impls/strings/hybrid/scan.h"

#include <absl/hash/hash.h>
#include <absl/strings/string_view.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "impls/strings/hybrid/read.h"
#include "impls/strings/hybrid/rent.h"
#include "impls/strings/shared/byte_buffer.h"
#include "impls/strings/shared/byte_order.h"

namespace strbench::hybrid {
namespace {

// Bytes that span leaves are copied out in batches. These start small, so that an early answer
// costs little, and stop growing while they still fit the first-level cache.
constexpr std::size_t kFirstBatch = 16;
constexpr std::size_t kLastBatch = 4096;
using Batch = std::array<char, kLastBatch>;

// At least `count` bytes from `offset`: where they lie if one leaf has them all, or else a copy.
std::string_view read(const Piece& piece, std::size_t offset, std::size_t count, Batch& batch) {
  const std::string_view chunk = chunk_at(piece, offset);
  if (chunk.size() >= count) return chunk;
  return {batch.data(), piece.copy_to(batch.data(), offset, count)};
}

// Whether a lazy `part` is the whole, or one of the pieces that it is built of, at that offset.
bool has_part(const Piece& whole, std::size_t offset, const Piece& part) {
  if (part.is_contiguous()) return false;
  for (const Piece* piece = &whole; !piece->is_contiguous();) {
    if (offset == 0 && piece->block() == part.block()) return true;
    if (is_node(*piece)) {
      const auto [index, start] = child_holding<&Point::bytes>(node_of(*piece), offset);
      piece = &node_of(*piece).children[index];
      offset -= start.bytes;
    } else {
      piece = &period_of(*piece);
      offset %= piece->size();
    }
  }
  return false;
}

[[gnu::noinline]] int compare_lazily(const Piece& a, std::size_t offset, const Piece& b,
                                     std::size_t size) {
  Batch left_batch;
  Batch right_batch;
  int order = 0;
  std::size_t compared = 0;
  for (std::size_t at = 0, batch = 1; at < size && order == 0;) {
    const std::size_t least = std::min(batch, size - at);
    const std::string_view left = read(a, offset + at, least, left_batch);
    const std::string_view right = read(b, at, least, right_batch);
    const std::size_t common = std::min({left.size(), right.size(), size - at});
    if (left.data() != right.data()) order = std::memcmp(left.data(), right.data(), common);
    // A long leaf may have differed at its first byte, so only the batch is sure to have been read.
    compared += least;
    at += common;
    batch = std::clamp(4 * batch, kFirstBatch, kLastBatch);
  }
  charge_descent(a);
  charge_descent(b);
  charge_scan(a, offset, compared);
  charge_scan(b, 0, compared);
  return order;
}

// Blocks of a fixed size are hashed in turn, so that the result does not depend on the form.
template <typename Read>
std::uint32_t hash_blocks(std::size_t size, Read block_at) {
  // Where Abseil has its own string_view, it gives the standard one to the slower std::hash.
  const auto block = [&](std::size_t at) {
    const std::string_view bytes = block_at(at, std::min(size - at, kLastBatch));
    return absl::string_view(bytes.data(), bytes.size());
  };
  std::size_t hash = absl::HashOf(block(0));
  for (std::size_t at = kLastBatch; at < size; at += kLastBatch) {
    hash = absl::HashOf(hash, block(at));
  }
  return std::max(static_cast<std::uint32_t>(hash), 1U);
}

// Whether any byte may be as great as `byte`, which is not ASCII. It adds its cost to `cost`.
// NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
bool reaches(const Piece& piece, std::uint8_t byte, std::size_t surveyed_from, std::size_t& cost) {
  if (piece.is_single_byte()) return false;
  cost += kStepBytes;
  if (is_node(piece)) {
    return std::ranges::any_of(node_of(piece).children,
                               [&](const Piece& child) {  // NOLINT(misc-no-recursion)
                                 return reaches(child, byte, surveyed_from, cost);
                               });
  }
  if (!piece.is_contiguous()) return reaches(period_of(piece), byte, surveyed_from, cost);
  if (piece.size() > surveyed_from) {
    return piece.buffer().greatest_before(piece.offset() + piece.size()) >= byte;
  }
  cost += piece.size();
  return kernels().max_byte(piece.data(), piece.size()) >= byte;
}

// In UTF-8 a greater first byte means a greater character. The start of a needle is a fair sample.
bool is_too_wide(const Piece& text, const Piece& needle, const Limits& limits) {
  if (needle.is_single_byte()) return false;
  if (text.is_single_byte()) return true;
  if (text.size() <= kStepBytes) return false;
  const std::string_view sample = chunk_at(needle, 0).substr(0, limits.leaf);
  const std::uint8_t greatest = kernels().max_byte(&sample.front(), sample.size());
  std::size_t cost = 0;
  const bool too_wide =
      greatest >= 0x80 &&
      !reaches(text, greatest, text.is_contiguous() ? limits.copy : limits.leaf, cost);
  charge(text, cost);
  return too_wide;
}

}  // namespace

int compare_part(const Piece& a, std::size_t offset, const Piece& b, std::size_t size) {
  if (a.is_contiguous() && b.is_contiguous()) {
    return a.data() + offset == b.data() ? 0 : std::memcmp(a.data() + offset, b.data(), size);
  }
  return size == 0 || has_part(a, offset, b) ? 0 : compare_lazily(a, offset, b, size);
}

int compare_bytes(const Piece& a, const Piece& b) {
  if (a.is_contiguous() && b.is_contiguous() && a.data() != b.data()) {
    return byte_order(a.view(), b.view());
  }
  const int order = compare_part(a, 0, b, std::min(a.size(), b.size()));
  return order != 0 ? order : static_cast<int>(a.size()) - static_cast<int>(b.size());
}

bool prepare_search(const Piece& text, const Piece& needle, std::size_t count,
                    const Limits& limits) {
  if (needle.length() > count || needle.size() > text.size() || is_too_wide(text, needle, limits)) {
    return false;
  }
  // Around each seam, a needle's length is copied from both sides.
  charge(text, 2 * (kDescentBytes + needle.size()));
  return true;
}

Piece contiguous_needle(const Piece& needle) {
  charge_pass(needle);
  Piece copy = needle;
  if (!copy.is_contiguous()) copy.rehouse();
  return copy;
}

std::size_t search(const Piece& piece, const Piece& needle, Point from, const Limits& limits) {
  if (piece.is_contiguous()) {
    const std::size_t match =
        search_bytes(piece.view().substr(from.bytes), piece.is_single_byte(), needle);
    return match == kNotFound ? match : from.chars + match;
  }
  if (needle.empty()) return from.chars;
  std::size_t found = kNotFound;
  std::size_t begin = from.bytes;
  for (std::size_t batch = kStepBytes; found == kNotFound && piece.size() - begin >= needle.size();
       batch = std::min(2 * batch, kLastBatch)) {
    const std::size_t least = std::min(batch + 2 * needle.size(), piece.size() - begin);
    std::string_view bytes = chunk_at(piece, begin);
    ByteBuffer copy;
    if (bytes.size() < least) {
      piece.copy_to(copy.extend(least), begin, least);
      bytes = copy.view();
    }
    const std::size_t match = search_bytes(bytes, true, needle);
    if (match != kNotFound) found = locate_byte(piece, begin + match, limits).chars;
    begin += match != kNotFound ? match : bytes.size() + 1 - needle.size();
  }
  charge_scan(piece, from.bytes, begin - from.bytes);
  return found;
}

std::uint32_t hash_of(std::string_view bytes) {
  return hash_blocks(bytes.size(),
                     [bytes](std::size_t at, std::size_t size) { return bytes.substr(at, size); });
}

std::uint32_t shared_hash(const Piece& piece, const Limits& limits) {
  if (!piece.is_contiguous()) {
    std::uint32_t& hash = lazy_of(piece).hash;
    if (hash != 0) return hash;
    Batch batch;
    hash = hash_blocks(piece.size(), [&](std::size_t at, std::size_t size) {
      return read(piece, at, size, batch).substr(0, size);
    });
    return hash;
  }
  if (piece.size() <= limits.copy || piece.unique()) return hash_of(piece.view());
  std::uint32_t& hash = piece.buffer().noted().about(piece.offset(), piece.size()).hash;
  if (hash == 0) hash = hash_of(piece.view());
  return hash;
}

void lend(const Piece& piece, std::size_t offset, std::size_t size,
          absl::FunctionRef<void(std::string_view)> receive) {
  if (size == 0) {
    receive("");
    return;
  }
  charge_descent(piece);
  if (chunk_at(piece, offset).size() < size) {
    if (2 * size < piece.size()) {
      ByteBuffer copy;
      piece.copy_to(copy.extend(size), offset, size);
      charge(piece, size);
      receive(copy.view());
      return;
    }
    piece.flatten();
  }
  const Leaf leaf = leaf_at(piece, offset);
  const Piece held = *leaf.contiguous;
  receive(held.view().substr(offset - leaf.start.bytes, size));
}

}  // namespace strbench::hybrid
