// Finds the characters of UTF-8 by position, and positions by offset.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace strbench::hybrid {

// A place between two characters, or the distance between two places.
struct Point {
  std::uint32_t bytes = 0;
  std::uint32_t chars = 0;

  static constexpr Point of(std::size_t bytes, std::size_t chars) {
    return {static_cast<std::uint32_t>(bytes), static_cast<std::uint32_t>(chars)};
  }
  constexpr Point operator+(Point other) const {
    return {bytes + other.bytes, chars + other.chars};
  }
  constexpr Point operator-(Point other) const {
    return {bytes - other.bytes, chars - other.chars};
  }
  constexpr Point operator*(std::size_t times) const { return of(bytes * times, chars * times); }
  bool operator==(const Point&) const = default;
};

// The index divides the start of a buffer into runs of 64 characters, and has the offset of each. A
// run that is visited often also gets a row: the 64 one-byte distances to its characters. All ASCII
// runs share one row, so the index takes from 1/8 to 9/8 of a byte for each character.
//
// Any byte but a continuation byte counts as a character. So an index is true of any bytes, and
// serves the valid slices of a buffer that is not valid as a whole.
class CharIndex {
 public:
  // How far it reaches.
  Point end() const { return end_; }
  std::size_t length() const { return end_.chars; }
  // Makes it reach the end of `text`, which starts with all that it covers already.
  void extend(std::string_view text);
  // Indexes `text` afresh, with a row for each of its `length` characters.
  void build(std::string_view text, std::size_t length);
  // Makes it reach no further than byte `offset`.
  void cut(std::size_t offset);

  // Whether offset() knows this character.
  bool has_row_for(std::size_t position) const {
    return position < end_.chars && runs_[position / kRunLength].wait == 0;
  }
  std::size_t offset(std::size_t position) const {
    const Run run = runs_[position / kRunLength];
    return run.start + rows_[run.row * kRunLength + position % kRunLength];
  }
  // Counts a scan for a character that the index covers, but has no row for.
  void visit(const char* text, std::size_t position);

  // The last place that it knows, of those that are not after this character or this byte.
  Point mark_before_character(std::size_t position) const {
    if (position >= end_.chars) return end_;
    return start_of(position / kRunLength);
  }
  Point mark_before_byte(std::size_t offset) const;

  const void* runs_block() const { return runs_.data(); }
  const void* rows_block() const { return rows_.data(); }

 private:
  // In valid text the last character of a run starts at most 63 * 4 bytes in, which fits one byte.
  static constexpr std::size_t kRunLength = 64;

  struct Run {
    std::uint32_t start = 0;
    // How many more visits it takes to fill the row.
    std::uint32_t wait : 7 = 0;
    std::uint32_t row : 25 = 0;
  };

  Point start_of(std::size_t run) const { return Point::of(runs_[run].start, run * kRunLength); }
  std::size_t runs_in_use() const { return (end_.chars + kRunLength - 1) / kRunLength; }

  Point end_;
  // A run that is cut off stays here, so that its row is used again.
  std::vector<Run> runs_;
  std::vector<std::uint8_t> rows_;
};

}  // namespace strbench::hybrid
