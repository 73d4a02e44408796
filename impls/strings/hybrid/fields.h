// The 32 bytes of a `hybrid` handle.
//
//            0       8        12       16     20       23    24     28       32
//   inline   | up to 23 bytes, then zeros              | tag | size | length |
//   flat     | block | offset | direct | hash |        | tag | size | length |
//   lazy     | block | 0      | 0      | hash |        | tag | size | length |
//
//   block    the Buffer, Repeat, Node or Window, of which the piece holds one reference
//   offset   where the piece starts in its buffer
//   direct   how many bytes at its start are known to be one character each
//            If negative, it is instead the complement of the piece's origin: the number of
//            characters in the buffer before it
//   tag      the Form and the Kind
//
// The fields are written and copied as four whole words. A load that spans several recent stores
// has to wait until they reach the cache, which costs more than most operations on a string do.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "impls/strings/hybrid/buffer.h"
#include "impls/strings/hybrid/short_bytes.h"

namespace strbench::hybrid {

// hybrid.h describes the forms. The first two are contiguous, and the others lazy.
enum class Form : std::uint8_t { kInline, kFlat, kRepeat, kNode, kWindow };

// The encoding, and what is known of the code range.
enum class Kind : std::uint8_t {
  kText,         // Valid UTF-8, which is ASCII if its size and length are equal.
  kBroken,       // Invalid UTF-8. It is never lazy.
  kUnchecked,    // UTF-8 that has not been scanned. Until then, each byte counts as a character.
  kBinary,       // Binary that has not been scanned.
  kBinaryAscii,  // Binary that is all ASCII.
  kBinaryHigh,   // Binary with some byte that is not ASCII.
  kEncoded,      // Binary that is still stored as the valid text it was, with that text's length.
};

// Returns the word unchanged, but makes the compiler hold it in a register and forget what it knew
// of its value. So the word is loaded and stored whole, and never as part of something wider.
inline std::uint64_t opaque(std::uint64_t word) {
  asm("" : "+r"(word));
  return word;
}

class Fields {
 public:
  // The empty string.
  Fields() = default;
  Fields(const ShortWords& bytes, Point extent, Kind kind)
      : words_{bytes[0], bytes[1], bytes[2] | tag_word(Form::kInline, kind), word_of(extent)} {}
  Fields(Form form, Block* block, std::uint32_t offset, Point extent)
      : words_{std::bit_cast<std::uint64_t>(block), offset, tag_word(form, Kind::kText),
               word_of(extent)} {}

  // A copy made one word at a time. A plain copy would use vector loads, which span several stores.
  Fields by_words() const {
    Fields copy;
    copy.words_ = {opaque(words_[0]), opaque(words_[1]), opaque(words_[2]), opaque(words_[3])};
    return copy;
  }

  Form form() const { return static_cast<Form>(tag() & 7U); }
  Kind kind() const { return static_cast<Kind>(tag() >> 3); }
  bool is(Form form, Kind kind) const { return tag() == tag_of(form, kind); }
  bool is_contiguous_text() const { return tag() <= tag_of(Form::kFlat, Kind::kText); }
  void set_kind(Kind kind) { words_[2] = (words_[2] & kBelowTag) | tag_word(form(), kind); }

  // The size and the length.
  Point extent() const { return {low(3), high(3)}; }
  void set_extent(Point extent) { words_[3] = opaque(word_of(extent)); }
  // Adds both the size and the length with one addition, so neither sum may overflow 32 bits.
  void add_extent_of(const Fields& other) { words_[3] += other.words_[3]; }

  void change_extent(Point removed, Point added) {
    words_[3] = opaque(words_[3] - word_of(removed) + word_of(added));
  }

  ShortWords inline_words() const { return {words_[0], words_[1], words_[2] & kBelowTag}; }
  char* inline_bytes() { return reinterpret_cast<char*>(words_.data()); }

  Block* block() const { return std::bit_cast<Block*>(words_[0]); }
  std::uint32_t offset() const { return low(1); }
  std::int32_t direct() const { return static_cast<std::int32_t>(high(1)); }
  void set_place(std::uint32_t offset, std::uint32_t direct) {
    words_[1] = offset | std::uint64_t{direct} << 32;
  }
  void set_direct(std::int32_t direct) { set_place(offset(), static_cast<std::uint32_t>(direct)); }
  std::uint32_t hash() const { return low(2); }
  void set_hash(std::uint32_t hash) { words_[2] = opaque((words_[2] & ~kBelowTag) | hash); }

 private:
  static constexpr std::uint64_t kBelowTag = ~std::uint64_t{0} >> 8;

  static constexpr std::uint8_t tag_of(Form form, Kind kind) {
    return static_cast<unsigned>(form) | static_cast<unsigned>(kind) << 3;
  }
  static constexpr std::uint64_t tag_word(Form form, Kind kind) {
    return std::uint64_t{tag_of(form, kind)} << 56;
  }
  static constexpr std::uint64_t word_of(Point extent) {
    return extent.bytes | std::uint64_t{extent.chars} << 32;
  }

  std::uint8_t tag() const { return words_[2] >> 56; }
  std::uint32_t low(std::size_t word) const { return static_cast<std::uint32_t>(words_[word]); }
  std::uint32_t high(std::size_t word) const { return words_[word] >> 32; }

  std::array<std::uint64_t, 4> words_{};
};

}  // namespace strbench::hybrid
