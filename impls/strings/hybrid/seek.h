// Between positions and offsets in contiguous text that is not ASCII. A scan starts from the
// nearest known place: an end of the piece, the buffer's cursor, or a mark in its index. Once scans
// have cost as much as extending the index would, it is extended.
#pragma once

#include <cstddef>

#include "impls/kernels/utf8.h"
#include "impls/strings/hybrid/piece.h"

namespace strbench::hybrid {

// Small text gets no index: one call scans it. The character must exist.
inline std::size_t offset_in_small(const Piece& text, std::size_t position) {
  if (text.is_inline()) return offset_in(text.words(), position);
  return kernels().offset_utf8(text.flat_data(), text.size(), position);
}

// Edits of bytes may have made a character across the cursor.
inline bool is_at_cursor(Buffer& buffer, std::size_t position) {
  return position == buffer.cursor.chars &&
         !utf8::is_continuation(buffer.bytes()[buffer.cursor.bytes]);
}

// Decodes the character at a place in a buffer, and leaves the cursor after it.
inline char32_t read_and_advance(Buffer& buffer, Point place) {
  const char* const lead = buffer.bytes() + place.bytes;
  // A branch, so that the next read need not wait for this byte.
  if (utf8::byte_of(*lead) < 0x80) {
    buffer.cursor = place + Point{1, 1};
    return utf8::byte_of(*lead);
  }
  const char32_t character = utf8::decode(lead);
  buffer.cursor = place + Point::of(utf8::width(*lead), 1);
  return character;
}

// The index whose offset() knows character `position` of a flat piece that starts its buffer.
inline const CharIndex* table_with(const Piece& flat, std::size_t position) {
  const Notes* const notes = flat.buffer().notes.get();
  const bool known = notes != nullptr && flat.offset() == 0 && notes->index.has_row_for(position);
  return known ? &notes->index : nullptr;
}

// In these four the character must exist, and an offset must be where one starts.
std::size_t scan_to(const Piece& text, std::size_t position, const Limits& limits);
inline std::size_t offset_of(const Piece& text, std::size_t position, const Limits& limits) {
  if (text.size() < limits.small) return offset_in_small(text, position);
  const Notes* const notes = text.buffer().notes.get();
  const std::size_t sought = text.origin() + position;
  if (notes != nullptr && text.knows_origin() && notes->index.has_row_for(sought)) {
    return notes->index.offset(sought) - text.offset();
  }
  return scan_to(text, position, limits);
}
std::size_t position_of(const Piece& text, std::size_t offset, const Limits& limits);
char32_t seek_character(const Piece& text, std::size_t position, const Limits& limits);

}  // namespace strbench::hybrid
