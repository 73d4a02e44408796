// `hybrid`: this project's own string, which models no runtime. It holds UTF-8 or bytes in a
// 32-byte handle called a piece, and takes whichever form its use calls for:
//
//   inline   up to 23 bytes, in the piece itself
//   flat     a range of a shared buffer, which may have spare room for appends
//   window   a small range of a large buffer, which it does not keep alive
//   repeat   one piece, the period, and the size that its copies add up to
//   node     the sum of two pieces, or a B-tree of them, made when large strings are joined or
//   edited
//
// The first two forms are called contiguous, and the others lazy. A `size` or an `offset` counts
// bytes; a `length` or a `position` counts characters.
//
// Invariants: whatever fits the handle is inline; a buffer lives only while a quarter of it is in
// use; valid text always knows its length; a tree's height is bounded.
//
// Wins: `+` costs what an append does; copies, slices and repeats copy little or nothing; text that
// is indexed often gets an index, and a tree that is read often becomes flat.
// Loses: the handle is four words; a new string's hash reads all of it; flattening, indexing and
// lending UTF-16 cost memory. Reads change caches, so threads cannot share a string.
//
// This file has only the fast paths, which are inlined. Each falls back on its namesake in
// general.h. docs/representations/hybrid.md has the design, and the cases where it loses.
#pragma once

#include <absl/hash/hash.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "impls/kernels/utf8.h"
#include "impls/strings/hybrid/general.h"
#include "impls/strings/hybrid/inspect.h"
#include "impls/strings/hybrid/operations.h"
#include "impls/strings/hybrid/piece.h"
#include "impls/strings/hybrid/read.h"
#include "impls/strings/hybrid/scan.h"
#include "impls/strings/hybrid/seek.h"
#include "impls/strings/shared/byte_order.h"
#include "impls/strings/shared/encoded_view.h"
#include "impls/strings/shared/intern_table.h"
#include "impls/strings/text.h"

namespace strbench {
namespace hybrid {

template <const Limits& Sizes>
class String {
  static_assert(Sizes.fan_out >= 3 && Sizes.fan_out <= kMaxFanOut);
  static_assert(Sizes.slack >= 4 && Sizes.slack <= kMaxSlack);
  static_assert(kInlineBytes < Sizes.small && Sizes.small <= Sizes.copy &&
                Sizes.copy <= Sizes.leaf);

 public:
  // Interned strings carry their hash, so two of them are told apart without reading either.
  using InternTable = ByteTextInternTable<String>;
  using Operations = hybrid::Operations<String, Sizes>;

  String() = default;
  static String from_utf8(std::string_view utf8) {
    return made([utf8] {
      if (utf8.size() <= kInlineBytes) {
        const ShortWords words = load_short(utf8.data(), utf8.size());
        const std::size_t length = is_ascii(words) ? utf8.size() : measure_valid_utf8(utf8).length;
        return Piece::of_words(words, Point::of(utf8.size(), length));
      }
      if (utf8.size() > kMaxSize) throw_too_long();
      return Piece::copy_of(utf8, measure_valid_utf8(utf8).length);
    });
  }
  static String from_bytes(std::string_view bytes, Encoding encoding) {
    return made([&] { return general::from_bytes(bytes, encoding); });
  }

  // The receiver of write_utf8 or with_utf16 must not use the string meanwhile, since even a read
  // may move its bytes.
  template <typename Receiver>
  void write_utf8(Receiver&& receive) const {
    if (piece_.is_contiguous()) {
      receive(piece_.view());
    } else {
      for_each_chunk(piece_, [&receive](std::string_view chunk) { receive(chunk); });
    }
  }
  template <typename Receiver>
  void with_utf16(Receiver&& receive) const {
    if (piece_.is(Form::kFlat, Kind::kText) && piece_.offset() == 0) {
      Mirror* const mirror = piece_.buffer().mirror();
      if (mirror != nullptr && mirror->bytes == piece_.size()) {
        receive(mirror->view());
        return;
      }
    }
    general::with_utf16(piece_, [&receive](std::u16string_view units) { receive(units); });
  }

  Encoding encoding() const { return piece_.encoding(); }
  CodeRange code_range() const { return piece_.code_range(); }
  void force_encoding(Encoding encoding) {
    if (encoding != piece_.encoding()) general::force_encoding(piece_, encoding);
  }

  std::size_t length() const {
    piece_.settle();
    return piece_.length();
  }
  [[gnu::always_inline]] char32_t at(std::size_t position) const {
    if (!piece_.is_inline() && position < piece_.direct()) [[likely]] {
      return utf8::byte_of(piece_.flat_data()[position]);
    }
    if (position < piece_.length()) {
      if (piece_.is(Form::kFlat, Kind::kText) && piece_.holds_origin()) {
        Buffer& buffer = piece_.buffer();
        const std::size_t sought = piece_.origin() + position;
        if (buffer.notes != nullptr && buffer.notes->index.has_row_for(sought)) {
          return utf8::decode(buffer.bytes() + buffer.notes->index.offset(sought));
        }
        if (is_at_cursor(buffer, sought)) return read_and_advance(buffer, buffer.cursor);
      } else if (piece_.is(Form::kInline, Kind::kText)) {
        if (piece_.is_single_byte()) return utf8::byte_of(piece_.data()[position]);
        return utf8::decode(piece_.data() + offset_in(piece_.words(), position));
      }
    }
    return general::at(piece_, position, Sizes);
  }
  char32_t last() const {
    if (!piece_.is_contiguous_text() || piece_.empty()) return general::last(piece_, Sizes);
    const char* lead = piece_.data() + piece_.size() - 1;
    if (utf8::byte_of(*lead) < 0x80) return utf8::byte_of(*lead);
    while (utf8::is_continuation(*lead)) --lead;
    return utf8::decode(lead);
  }

  String operator+(const String& right) const {
    String sum = *this;
    sum.append(right);
    return sum;
  }
  void append(const String& tail) {
    const Piece& added = tail.piece_;
    if (added.is_contiguous_text()) [[likely]] {
      if (piece_.is(Form::kFlat, Kind::kText) && !added.empty() && added.size() < Sizes.small &&
          piece_.claim(added)) [[likely]] {
        return;
      }
      if (piece_.is(Form::kInline, Kind::kText) && piece_.append_inline(added)) return;
    }
    general::append(piece_, added, Sizes);
  }
  String repeat(std::size_t times) const {
    return made([&] { return general::repeat(piece_, times, Sizes); });
  }

  String substring(std::size_t position, std::size_t count) const {
    return made([&] {
      if (!piece_.is_contiguous_text() || !piece_.is_single_byte()) {
        return general::substring(piece_, position, count, Sizes);
      }
      const std::size_t size = clamped_count(position, count, piece_.size());
      return piece_.contiguous_slice(position, Point::of(size, size), Sizes);
    });
  }
  void splice(std::size_t position, std::size_t count, const String& insert) {
    general::splice(piece_, position, count, insert.piece_, Sizes);
  }
  // Besides letting go of a larger string, this flattens a tree or a repeat.
  void detach() {
    if (piece_.is_inline()) return;
    if (piece_.form() != Form::kFlat || piece_.size() != piece_.buffer().used) {
      general::detach(piece_);
    }
  }

  bool operator==(const String& other) const {
    const Piece& a = piece_;
    const Piece& b = other.piece_;
    if (a.size() != b.size()) return false;
    if (a.is(Form::kFlat, Kind::kText) && b.is(Form::kFlat, Kind::kText)) {
      if (a.flat_data() == b.flat_data()) return true;
      if (a.cached_hash() != b.cached_hash() && a.cached_hash() != 0 && b.cached_hash() != 0) {
        return false;
      }
      return kernels().equal(a.flat_data(), b.flat_data(), a.size());
    }
    if (a.is(Form::kInline, Kind::kText) && b.is(Form::kInline, Kind::kText)) {
      const ShortWords x = a.words();
      const ShortWords y = b.words();
      return ((x[0] ^ y[0]) | (x[1] ^ y[1]) | (x[2] ^ y[2])) == 0;
    }
    return general::compare(a, b) == 0;
  }
  int compare(const String& other) const {
    const Piece& a = piece_;
    const Piece& b = other.piece_;
    if (!a.is_contiguous() || !b.is_contiguous()) return general::compare(a, b);
    // Eight bytes can always be read: a flat piece has more, and an inline one is padded with
    // zeros.
    const std::uint64_t x = load<std::uint64_t>(a.data());
    const std::uint64_t y = load<std::uint64_t>(b.data());
    if (x != y) return word_order(x, y);
    if (!a.is_contiguous_text() || !b.is_contiguous_text()) return general::compare(a, b);
    if (a.data() == b.data()) return static_cast<int>(a.size()) - static_cast<int>(b.size());
    return byte_order(a.view(), b.view());
  }
  std::size_t hash() const {
    if (piece_.is_inline()) {
      const ShortWords words = piece_.words();
      return absl::HashOf(words[0], words[1], words[2] | piece_.size() << 56);
    }
    return piece_.cached_hash() != 0 ? piece_.cached_hash() : general::hash(piece_, Sizes);
  }
  std::size_t find(const String& needle, std::size_t from) const {
    const Piece& sought = needle.piece_;
    if (from != 0 || !piece_.is_contiguous_text() || !sought.is_contiguous_text()) {
      return general::find(piece_, sought, from, Sizes);
    }
    if (!sought.is_single_byte()) {
      if (piece_.is_single_byte()) return kNotFound;
      if (piece_.size() > Sizes.copy) return general::find(piece_, sought, from, Sizes);
    }
    return search_bytes(piece_.view(), piece_.is_single_byte(), sought);
  }

  std::size_t byte_size() const { return piece_.size(); }
  std::uint8_t byte_at(std::size_t offset) const {
    if (!piece_.is_contiguous() || offset >= piece_.size()) return general::byte_at(piece_, offset);
    return utf8::byte_of(piece_.data()[offset]);
  }
  String byte_slice(std::size_t offset, std::size_t count) const {
    return made([&] {
      const std::size_t size = clamped_count(offset, count, piece_.size());
      if (size == piece_.size()) return piece_;
      if (!piece_.is(Form::kFlat, Kind::kBinary) || size > kInlineBytes) {
        return general::byte_slice(piece_, offset, size, Sizes);
      }
      return Piece::of_words(load_short(piece_.flat_data() + offset, size), Point::of(size, size),
                             Kind::kBinary);
    });
  }
  void set_byte(std::size_t offset, std::uint8_t byte) {
    if (piece_.is(Form::kFlat, Kind::kBinary) && offset < piece_.size() && piece_.unique() &&
        !piece_.buffer().has_caches()) [[likely]] {
      piece_.forget_hash();
      piece_.flat_data()[offset] = static_cast<char>(byte);
      return;
    }
    general::set_byte(piece_, offset, byte, Sizes);
  }

  void describe(Outline& outline) const { describe_piece(piece_, outline); }
  void check_invariants() const { check_piece(piece_, Sizes); }

 private:
  friend Access<String, Sizes>;

  // Takes a function, so that the piece is built in its final place. Moving it there would load
  // what has only just been stored, which can stall the CPU: see fields.h.
  template <typename Make>
  static String made(Make make) {
    return String(std::in_place, make);
  }
  template <typename Make>
  String(std::in_place_t /*tag*/, Make make) : piece_(make()) {}

  Piece piece_;
};

}  // namespace hybrid

using Hybrid = hybrid::String<hybrid::kLimits>;

static_assert(sizeof(Hybrid) == 32);
static_assert(ByteText<Hybrid> && InternedText<Hybrid> && Utf16Text<Hybrid> &&
              InspectedText<Hybrid>);

}  // namespace strbench
