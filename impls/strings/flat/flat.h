// `flat` and `cow`: the RString of MRI 3.1, mutable bytes with an encoding and a cached code range.
//
//   | 23 embedded bytes and a NUL            | size | embedded?, encoding, code range |  40 bytes
//   | or: bytes, capacity, root (`cow` only) |
//
// `flat` owns its buffer. `cow` shares it with copies and tail substrings until a write.
//
// Invariants: the bytes end in a NUL; the cached code range is either kUnknown or correct; a buffer
// that has been shared is never written.
//
// Wins: appending, writing a byte, and indexing ASCII, where the code range shows that a
// character's position is its byte offset.
// Loses: `+` copies both sides; on other text each length and each index is a scan, since the
// length in characters is never cached; nor is the hash cached. A search from any position but 0
// counts the whole text, and even ASCII is indexed by a walk while its code range is unknown.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "impls/strings/flat/bytes.h"
#include "impls/strings/flat/heap.h"
#include "impls/strings/flat/operations.h"
#include "impls/strings/shared/byte_order.h"
#include "impls/strings/shared/cached.h"
#include "impls/strings/shared/code_range.h"
#include "impls/strings/shared/encoded_view.h"
#include "impls/strings/shared/ref_count.h"
#include "impls/strings/shared/siphash.h"
#include "impls/strings/text.h"

namespace strbench {

template <typename Heap>
class FlatString {
 public:
  using Bytes = FlatBytes<Heap>;
  using Operations = FlatOperations<FlatString>;

  FlatString() = default;
  static FlatString from_utf8(std::string_view utf8) {
    return FlatString(Encoding::kUtf8, measure_valid_utf8(utf8).range, utf8);
  }
  static FlatString from_bytes(std::string_view bytes, Encoding encoding) {
    return FlatString(encoding, CodeRange::kUnknown, bytes);
  }

  template <typename Receiver>
  void write_utf8(Receiver&& receive) const {
    receive(bytes_.view());
  }

  Encoding encoding() const { return encoding_; }
  // Forgets the code range even when the encoding stays the same.
  void force_encoding(Encoding encoding) {
    encoding_ = encoding;
    range_.set(CodeRange::kUnknown);
  }
  CodeRange code_range() const {
    const CodeRange range = range_.get();
    return range == CodeRange::kUnknown ? scan().range : range;
  }
  // What is known without a scan.
  CodeRange cached_code_range() const { return range_.get(); }
  const Bytes& storage() const { return bytes_; }

  std::size_t length() const {
    const CodeRange range = range_.get();
    if (range == CodeRange::kAscii || encoding_ == Encoding::kBinary) return bytes_.size();
    return range == CodeRange::kUnknown ? scan().length : characters().length();
  }
  char32_t at(std::size_t index) const {
    return must_walk() ? walk_to_character(index) : characters().at(index);
  }
  char32_t last() const { return characters().last(); }

  FlatString operator+(const FlatString& right) const {
    const Encoding encoding = joined_encoding(*this, right);
    FlatString sum(encoding, joined_range(range_.get(), right.range_.get()),
                   checked_sum(byte_size(), right.byte_size(), Bytes::kMaxSize));
    char* const out = sum.bytes_.data();
    std::memcpy(out, bytes_.data(), byte_size());
    std::memcpy(out + byte_size(), right.bytes_.data(), right.byte_size());
    return sum;
  }
  FlatString repeat(std::size_t times) const;

  void append(const FlatString& tail) {
    const CodeRange mine = range_.get();
    const CodeRange theirs = tail.range_.get();
    if (encoding_ == tail.encoding_ && is_well_formed(mine) && is_well_formed(theirs)) [[likely]] {
      bytes_.append(tail.bytes_.view());
      range_.set(joined_range(mine, theirs));
      return;
    }
    append_by_general_rules(tail);
  }

  FlatString substring(std::size_t position, std::size_t count) const {
    return part(locate(position, count));
  }
  void splice(std::size_t position, std::size_t count, const FlatString& replacement);
  void detach() {
    if (!bytes_.embedded() && bytes_.heap()->offset() != 0) bytes_.unshare();
  }

  bool operator==(const FlatString& other) const {
    if (byte_size() != other.byte_size() || !are_compatible(*this, other)) return false;
    return bytes_.data() == other.bytes_.data() || equal_bytes(bytes_.view(), other.bytes_.view());
  }
  int compare(const FlatString& other) const {
    const bool same = bytes_.data() == other.bytes_.data();
    return encoded_order(same ? 0 : byte_order(bytes_.view(), other.bytes_.view()), *this, other);
  }
  std::size_t hash() const {
    // MRI mixes in the encoding's index, which is 0 for binary and 1 for UTF-8.
    const bool wide = encoding_ == Encoding::kUtf8 && code_range() != CodeRange::kAscii;
    return siphash13(bytes_.view()) ^ (wide ? 1U : 0U);
  }
  std::size_t find(const FlatString& needle, std::size_t from) const;

  std::size_t byte_size() const { return bytes_.size(); }
  std::uint8_t byte_at(std::size_t offset) const {
    if (offset >= byte_size()) throw_out_of_range();
    return utf8::byte_of(bytes_.data()[offset]);
  }
  FlatString byte_slice(std::size_t offset, std::size_t count) const {
    count = clamped_count(offset, count, byte_size());
    const std::string_view piece(bytes_.data() + offset, count);
    return FlatString(encoding_, range_of_bytes(piece), bytes_, piece);
  }
  void set_byte(std::size_t offset, std::uint8_t byte) {
    if (offset >= byte_size()) throw_out_of_range();
    if (bytes_.frozen()) bytes_.unshare();
    const CodeRange range = range_.get();
    if (bytes_.embedded() || !is_well_formed(range)) {
      range_.set(CodeRange::kUnknown);
    } else if (range == CodeRange::kValid || byte >= 0x80) {
      range_.set(range_after_write(offset, byte));
    }
    bytes_.data()[offset] = static_cast<char>(byte);
  }

  void describe(Outline& outline) const;
  void check_invariants() const;

 private:
  friend FlatAccess<FlatString>;

  template <typename... Source>
  FlatString(Encoding encoding, CodeRange range, const Source&... source)
      : bytes_(source...), encoding_(encoding), range_(range) {}

  // It does not scan, so bytes of an unknown code range are read as if they were broken.
  EncodedView characters() const {
    const CodeRange range = range_.get();
    return {bytes_.view(), encoding_, range == CodeRange::kUnknown ? CodeRange::kBroken : range};
  }

  // MRI does not scan in order to index. It walks to the position, and keeps nothing that it saw.
  bool must_walk() const {
    return range_.get() == CodeRange::kUnknown && encoding_ == Encoding::kUtf8;
  }
  std::string_view walk_to(std::size_t position, std::size_t count) const;
  char32_t walk_to_character(std::size_t index) const;
  // The bytes of what substring() would give.
  std::string_view locate(std::size_t position, std::size_t count) const {
    return must_walk() ? walk_to(position, count) : characters().substring(position, count);
  }

  // The code range of some of this string's bytes, as far as it is known without a scan. A piece of
  // valid text may be broken, since it may cut a character.
  CodeRange range_of_bytes(std::string_view piece) const {
    const bool ascii = range_.get() == CodeRange::kAscii || piece.empty();
    return ascii ? CodeRange::kAscii : CodeRange::kUnknown;
  }

  // A string of some of this string's characters.
  FlatString part(std::string_view piece) const {
    CodeRange range = range_of_bytes(piece);
    if (range == CodeRange::kUnknown && range_.get() == CodeRange::kValid) {
      const bool ascii = kernels().is_ascii(piece.data(), piece.size());
      range = ascii ? CodeRange::kAscii : CodeRange::kValid;
    }
    return FlatString(encoding_, range, bytes_, piece);
  }

  // Scans the bytes, and caches the code range. As in MRI, the length is not cached.
  Measure scan() const;
  void append_by_general_rules(const FlatString& tail);
  // The code range that well-formed contents will have once `byte` is written at `offset`. It reads
  // only the one character that the write will change.
  CodeRange range_after_write(std::size_t offset, std::uint8_t byte) const;

  // The attribute lets the two fields below lie in the padding at the end of this one.
  [[no_unique_address]] Bytes bytes_;
  Encoding encoding_ = Encoding::kUtf8;
  Cached<CodeRange, Heap::kThreadSafe> range_{CodeRange::kAscii};
};

using Flat = FlatString<OwnedHeap>;
using Cow = FlatString<SharedHeap<PlainCount>>;
using AtomicCow = FlatString<SharedHeap<AtomicCount>>;

// The size of a slot in MRI's heap.
static_assert(sizeof(Flat) == 40 && sizeof(Cow) == 40 && sizeof(AtomicCow) == 40);
static_assert(ByteText<Flat> && InspectedText<Flat>);

}  // namespace strbench
