#include "impls/strings/hybrid/seek.h"

#include <algorithm>
#include <cstdint>

namespace strbench::hybrid {
namespace {

// The fixed costs, in steps, of starting a scan and of extending an index.
constexpr std::size_t kScanSteps = 4;
constexpr std::size_t kIndexSteps = 16;

// The offset of the character that lies `characters` before the end of `text`. No kernel scans
// backwards, so this counts a stretch that is sure to hold it, and scans that from its start.
std::size_t scan_back(std::string_view text, std::size_t characters) {
  std::size_t offset = text.size();
  if (characters < 8) {
    while (characters > 0) characters -= utf8::is_continuation(text[--offset]) ? 0 : 1;
    return offset;
  }
  const std::size_t size = std::min(characters * utf8::kMaxWidth, text.size());
  offset -= size;
  const std::size_t skipped = kernels().count_utf8(text.data() + offset, size) - characters;
  return offset + kernels().offset_utf8(text.data() + offset, size, skipped);
}

// The nearest known places on each side of byte or character number `target`. Unit says which of
// the two it counts. Everything here counts from the start of the buffer.
template <std::uint32_t Point::* Unit>
struct Bracket {
  void narrow(Point known) {
    if (known.*Unit <= target) {
      if (known.bytes > before.bytes) before = known;
    } else if (known.bytes < after.bytes) {
      after = known;
    }
  }
  std::size_t forwards() const { return target - before.*Unit; }
  std::size_t backwards() const { return after.*Unit - target; }

  std::size_t target;
  Point before;
  Point after;
};

// Records a scan that the index was too short for.
void note_scan(const Piece& flat, std::size_t distance, const Limits& limits) {
  Buffer& buffer = flat.buffer();
  const std::size_t end = flat.offset() + flat.size();
  const std::size_t indexed = buffer.notes != nullptr ? buffer.notes->index.end().bytes : 0;
  if (indexed >= end) return;
  const std::size_t scanned = buffer.scanned + distance / kStepBytes + kScanSteps;
  const std::size_t price = limits.patience * ((end - indexed) / kStepBytes + kIndexSteps);
  const bool due = scanned > std::min(price, Buffer::kMostScanned);
  buffer.scanned = due ? 0 : scanned;
  if (due) buffer.noted().index.extend({buffer.bytes(), end});
}

std::size_t count_to(const Piece& flat, Bracket<&Point::bytes> around, const Limits& limits) {
  Buffer& buffer = flat.buffer();
  around.narrow(buffer.cursor);
  const auto distance = [&] { return std::min(around.forwards(), around.backwards()); };
  if (buffer.notes != nullptr && distance() > limits.copy) {
    around.narrow(buffer.notes->index.mark_before_byte(around.target));
  }
  const char* const place = buffer.bytes() + around.target;
  const std::size_t position =
      distance() == around.forwards()
          ? around.before.chars + kernels().count_utf8(place - distance(), distance())
          : around.after.chars - kernels().count_utf8(place, distance());
  buffer.cursor = Point::of(around.target, position);
  if (distance() > limits.copy) note_scan(flat, distance(), limits);
  return position;
}

Point start_of(const Piece& flat, const Limits& limits) {
  if (!flat.holds_origin()) {
    const Bracket<&Point::bytes> anywhere{flat.offset(), {}, {UINT32_MAX, UINT32_MAX}};
    flat.set_origin(flat.offset() == 0 ? 0 : count_to(flat, anywhere, limits));
  }
  return Point::of(flat.offset(), flat.origin());
}

// Where a piece's character lies in its buffer.
Point place_of(const Piece& flat, std::size_t position, const Limits& limits) {
  Buffer& buffer = flat.buffer();
  const Point start = start_of(flat, limits);
  Bracket<&Point::chars> around{start.chars + position, start, start + flat.extent()};
  bool indexed = false;
  if (buffer.notes != nullptr) {
    CharIndex& index = buffer.notes->index;
    if (index.has_row_for(around.target)) {
      return Point::of(index.offset(around.target), around.target);
    }
    around.narrow(index.mark_before_character(around.target));
    indexed = around.target < index.length();
    if (indexed) index.visit(buffer.bytes(), around.target);
  }
  around.narrow(buffer.cursor);
  // Edits of bytes may have made a character across a known place.
  if (around.forwards() == 0 && !utf8::is_continuation(buffer.bytes()[around.before.bytes])) {
    return buffer.cursor = around.before;
  }
  // Between two places that are as many characters apart as bytes, all is ASCII. The cursor stays
  // where it shows that, unless the reading is in order.
  if (const Point gap = around.after - around.before; gap.bytes == gap.chars) {
    const Point place = around.before + Point::of(around.forwards(), around.forwards());
    if (around.forwards() < kStepBytes) buffer.cursor = place;
    if (!indexed && flat.size() >= limits.small) note_scan(flat, 0, limits);
    return place;
  }

  // Going back reads several times the bytes, so it has to be much the shorter way.
  const bool back = 8 * around.backwards() < around.forwards();
  const std::size_t from = back ? around.after.bytes : around.before.bytes;
  const std::size_t offset =
      back ? scan_back({buffer.bytes(), from}, around.backwards())
           : from + kernels().offset_utf8(buffer.bytes() + from, buffer.used - from,
                                          around.forwards());
  buffer.cursor = Point::of(offset, around.target);
  if (!indexed && flat.size() >= limits.small) {
    note_scan(flat, back ? from - offset : offset - from, limits);
  }
  return Point::of(offset, around.target);
}

}  // namespace

std::size_t scan_to(const Piece& text, std::size_t position, const Limits& limits) {
  return place_of(text, position, limits).bytes - text.offset();
}

std::size_t position_of(const Piece& text, std::size_t offset, const Limits& limits) {
  if (offset <= limits.copy) return kernels().count_utf8(text.data(), offset);
  const Point start = start_of(text, limits);
  return count_to(text, {start.bytes + offset, start, start + text.extent()}, limits) - start.chars;
}

char32_t seek_character(const Piece& text, std::size_t position, const Limits& limits) {
  if (text.is_inline()) return utf8::decode(text.data() + offset_in_small(text, position));
  if (text.size() < limits.small && text.offset() == 0) {
    return read_and_advance(text.buffer(), Point::of(offset_in_small(text, position), position));
  }
  Buffer& buffer = text.buffer();
  const Point place = place_of(text, position, limits);
  return place == buffer.cursor ? read_and_advance(buffer, place)
                                : utf8::decode(buffer.bytes() + place.bytes);
}

}  // namespace strbench::hybrid
