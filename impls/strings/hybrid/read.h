// Reading a piece of any form. Each slow read is noted, and once such reads have cost about as much
// as a remedy would, the piece gets one: lazy pieces are flattened, and non-ASCII text is indexed.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <string_view>

#include "impls/strings/hybrid/piece.h"

namespace strbench::hybrid {

// Notes that reading a piece has cost as much as copying `bytes`. It may be flat afterwards.
inline void charge(const Piece& piece, std::size_t bytes) {
  if (piece.is_contiguous()) return;
  if (piece.rent() + bytes < piece.size()) {
    piece.set_rent(piece.rent() + bytes);
  } else {
    piece.rehouse();
  }
}

// Small contiguous text gets no index: one call scans it. The character must exist.
inline std::size_t offset_in_small(const Piece& text, std::size_t position) {
  if (text.is_inline()) return offset_in(text.words(), position);
  return kernels().offset_utf8(text.flat_data(), text.size(), position);
}

// The table that has character `position` of a flat piece, if there is one.
inline const CharIndex* table_with(const Piece& flat, std::size_t position) {
  const CharIndex* const index = flat.buffer().index.get();
  return index != nullptr && flat.offset() == 0 && position < index->length() ? index : nullptr;
}

// Where character `position` starts, or the end. `known` is some place that is not after it.
// The piece may move to another buffer.
Point locate(const Piece& piece, std::size_t position, Point known, const Limits& limits);

// The character must exist.
char32_t character_at(const Piece& piece, std::size_t position, const Limits& limits);

// As many bytes from `offset`, which exists, as lie together.
std::string_view chunk_at(const Piece& piece, std::size_t offset);

void for_each_chunk(const Piece& piece, absl::FunctionRef<void(std::string_view)> receive);

int compare_bytes(const Piece& a, const Piece& b);

// In both, the needle is contiguous and of whole characters, and the result is a position.
inline std::size_t search_bytes(std::string_view bytes, bool single_byte, const Piece& needle) {
  const char* const start = bytes.data();
  const std::size_t match = kernels().find_8(start, bytes.size(), needle.data(), needle.size());
  return single_byte || match == kNotFound ? match : kernels().count_utf8(start, match);
}
std::size_t search(const Piece& piece, const Piece& needle, Point from);

}  // namespace strbench::hybrid
