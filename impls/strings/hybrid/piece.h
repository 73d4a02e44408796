// A counted handle on some bytes. It is a whole `hybrid` string, or a child in a tree's node.
//
// The code for trees, slices and edits ignores a piece's Kind. If its size and length are equal,
// each byte is a character; otherwise it is valid UTF-8. Broken text fits neither rule, so
// general.cpp calls store_as_bytes on it first.
//
// Reading may change how a piece is stored, though never its value, so such changes are const.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "impls/strings/hybrid/buffer.h"
#include "impls/strings/hybrid/fields.h"
#include "impls/strings/hybrid/limits.h"
#include "impls/strings/text.h"

namespace strbench::hybrid {

// memcpy with the size hidden. Where GCC knows a bound on the size, it replaces the call with one
// of x86's string instructions, which are slow to start.
inline void copy_bytes(char* out, const char* bytes, std::size_t size) {
  std::memcpy(out, bytes, opaque(size));
}

// What a piece caches as its hash. It is never 0.
std::uint32_t hash_of(std::string_view bytes);

class Piece;
// Makes a flat piece give up its hold on its buffer. See window.h.
Piece window_onto(Piece&& flat);

class Piece {
 public:
  Piece() = default;
  Piece(const Piece& other) : fields_(other.share()) {}
  Piece(Piece&& other) noexcept : fields_(other.take()) {}
  // Both assignments release the old block last, since `other` may be this piece or a child of it.
  Piece& operator=(const Piece& other) {  // NOLINT(bugprone-unhandled-self-assignment)
    replace(other.share());
    return *this;
  }
  Piece& operator=(Piece&& other) noexcept {
    replace(other.take());
    return *this;
  }
  ~Piece() { release(form(), block()); }

  static Piece of_words(const ShortWords& bytes, Point extent, Kind kind = Kind::kText) {
    return Piece(Fields(bytes, extent, kind));
  }
  // Takes over a reference to `block`.
  static Piece adopt(Form form, Block* block, Point extent, std::uint32_t offset = 0) {
    return Piece(Fields(form, block, offset, extent));
  }
  // A contiguous piece whose bytes the caller is to write. Unless it is inline, its buffer has room
  // for `capacity` bytes.
  static Piece blank(Point extent, std::size_t capacity) {
    if (extent.bytes <= kInlineBytes) return of_words({}, extent);
    return adopt(Form::kFlat, Buffer::make(extent.bytes, capacity), extent);
  }
  static Piece copy_of(std::string_view bytes, std::size_t length) {
    const Point extent = Point::of(bytes.size(), length);
    if (bytes.size() > kInlineBytes)
      return adopt(Form::kFlat, Buffer::copy_of(bytes.data(), bytes.size()), extent);
    return of_words(load_short(bytes.data(), bytes.size()), extent);
  }

  Form form() const { return fields_.form(); }
  Kind kind() const { return fields_.kind(); }
  bool is(Form form, Kind kind) const { return fields_.is(form, kind); }
  bool is_inline() const { return form() == Form::kInline; }
  bool is_contiguous() const { return form() <= Form::kFlat; }
  bool is_contiguous_text() const { return fields_.is_contiguous_text(); }

  Point extent() const { return fields_.extent(); }
  std::size_t size() const { return extent().bytes; }
  std::size_t length() const { return extent().chars; }
  bool empty() const { return size() == 0; }
  bool is_single_byte() const { return size() == length(); }

  Encoding encoding() const {
    return kind() >= Kind::kBinary ? Encoding::kBinary : Encoding::kUtf8;
  }
  CodeRange code_range() const {
    if (kind() != Kind::kText) return scanned_range();
    return is_single_byte() ? CodeRange::kAscii : CodeRange::kValid;
  }
  void set_kind(Kind kind) const {
    fields_.set_kind(kind);
    if (kind != Kind::kText && !is_inline()) set_direct(0);
  }
  // Scans UTF-8 that is still kUnchecked, so that length() counts characters and not bytes.
  void settle() const {
    if (kind() == Kind::kUnchecked || kind() == Kind::kEncoded) [[unlikely]]
      find_length();
  }
  // Text that is made binary is often only written out. So a tree keeps its lengths in characters,
  // and its shared leaves, until the first use that counts bytes.
  void settle_encoded() const {
    if (kind() == Kind::kEncoded) [[unlikely]]
      find_length();
  }
  // Gives the piece this kind, and makes each of its bytes count as one character. It may flatten
  // it.
  void store_as_bytes(Kind kind) const;

  // For an inline piece.
  ShortWords words() const { return fields_.inline_words(); }
  // Appends a contiguous piece, if both fit the handle.
  bool append_inline(const Piece& tail) {
    if (size() + tail.size() > kInlineBytes) return false;
    fields_ = Fields(joined(words(), size(), tail.words()), extent() + tail.extent(), kind());
    return true;
  }

  // For a contiguous piece.
  char* data() const { return is_inline() ? fields_.inline_bytes() : flat_data(); }
  std::string_view view() const { return {data(), size()}; }
  Piece contiguous_slice(std::size_t from, Point extent, const Limits& limits = kLimits) const {
    if (extent.bytes > kInlineBytes) {
      if (extent.bytes * kMostPinned >= buffer().capacity) return shared_slice(from, extent);
      if (extent.bytes > limits.copy) return window_onto(shared_slice(from, extent));
    }
    return copy_of({data() + from, extent.bytes}, extent.chars);
  }

  // For a flat piece.
  Buffer& buffer() const { return *static_cast<Buffer*>(block()); }
  std::size_t offset() const { return fields_.offset(); }
  char* flat_data() const { return buffer().bytes() + offset(); }
  bool ends_at_mark() const { return offset() + size() == buffer().used; }
  // Its origin is the number of characters before it in the buffer, which the cursor and the index
  // count from. One that starts the buffer knows it even if the handle does not hold it.
  bool holds_origin() const { return fields_.direct() < 0; }
  bool knows_origin() const { return offset() == 0 || holds_origin(); }
  std::size_t origin() const { return ~std::min(fields_.direct(), -1); }
  void set_origin(std::size_t characters) const {
    fields_.set_direct(~static_cast<std::int32_t>(characters));
  }
  // Appends in the buffer's spare room, and renews its credit. Returns false, and does nothing,
  // unless this piece ends at the buffer's mark and there is room.
  bool claim(const Piece& tail) {
    Buffer& shared = buffer();
    const std::size_t added = tail.size();
    const std::size_t end = offset() + size();
    const std::size_t room = shared.capacity - end;
    if (end != shared.used || added > room) return false;
    shared.used = static_cast<std::uint32_t>(end + added);
    shared.growing = Buffer::kCredit;
    fields_.add_extent_of(tail.fields_);
    forget_hash();
    if (tail.is_inline() && room >= sizeof(ShortWords)) {
      // A copy of a fixed size needs no call. The extra bytes land past the mark, where no piece
      // reads.
      std::memcpy(shared.bytes() + end, tail.data(), sizeof(ShortWords));
    } else {
      tail.copy_to(shared.bytes() + end, 0, added);
    }
    return true;
  }

  // For any piece that is not inline.
  Block* block() const { return fields_.block(); }
  bool unique() const { return block()->count.unique(); }
  // How many bytes at the start are known to be one character each, so that `at` can read them
  // straight from flat_data(). There may be more. For a lazy piece it is 0.
  std::size_t direct() const { return static_cast<std::uint32_t>(std::max(fields_.direct(), 0)); }
  void set_direct(std::size_t bytes) const { fields_.set_direct(static_cast<std::int32_t>(bytes)); }
  // 0 until it is known.
  std::uint32_t cached_hash() const { return fields_.hash(); }
  void cache_hash(std::uint32_t hash) const { fields_.set_hash(hash); }
  void forget_hash() const {
    if (cached_hash() != 0) [[unlikely]]
      cache_hash(0);
  }
  // Sets the size and length after a change in place, and forgets the hash and direct().
  void changed_to(Point extent) {
    fields_.set_extent(extent);
    forget_contents();
  }
  void changed_by(Point removed, Point added) {
    fields_.change_extent(removed, added);
    forget_contents();
  }

  // For a lazy piece. See rent.h.
  std::size_t rent() const;
  void set_rent(std::size_t bytes) const;

  // Writes `count` bytes from `offset`, and returns the end of what was written.
  // NOLINTNEXTLINE(misc-no-recursion): lazy.h gives the bound.
  char* copy_to(char* out, std::size_t offset, std::size_t count) const {
    if (!is_contiguous()) return gather(out, offset, count);
    copy_bytes(out, data() + offset, count);
    return out + count;
  }
  // NOLINTNEXTLINE(misc-no-recursion): the same.
  char* copy_to(char* out) const { return copy_to(out, 0, size()); }
  // Moves to contiguous storage of its own, with no spare room.
  void rehouse() const;
  // Moves to a buffer that starts with the same bytes.
  void move_to(Ref<Buffer> equal) const { move_to(adopt(Form::kFlat, equal.leak(), extent())); }
  // Makes it contiguous. The other handles on a lazy block then share the one copy.
  void flatten() const {
    if (!is_contiguous()) flatten_lazy();
  }

 private:
  explicit Piece(const Fields& fields) : fields_(fields) {}

  void forget_contents() {
    if (fields_.direct() > 0) [[unlikely]]
      fields_.set_direct(0);
    forget_hash();
  }

  static void release(Form form, Block* block) {
    if (form != Form::kInline && block->count.release()) destroy(form, block);
  }
  static void destroy(Form form, Block* block);

  // Both return fields that own a reference. share() adds one, and take() gives up this piece's.
  Fields share() const {
    const Fields fields = fields_.by_words();
    if (fields.form() != Form::kInline) fields.block()->count.retain();
    return fields;
  }
  Fields take() {
    const Fields fields = fields_.by_words();
    fields_ = {};
    return fields;
  }
  void replace(const Fields& fields) const {
    const Form old_form = form();
    Block* const old_block = block();
    fields_ = fields;
    release(old_form, old_block);
  }

  Piece shared_slice(std::size_t from, Point extent) const {
    block()->count.retain();
    return adopt(Form::kFlat, block(), extent, static_cast<std::uint32_t>(offset() + from));
  }
  // Takes the storage of an equal piece, and keeps its own kind and hash.
  void move_to(Piece&& equal) const;
  void flatten_lazy() const;
  char* gather(char* out, std::size_t offset, std::size_t count) const;
  void find_length() const;
  CodeRange scanned_range() const;

  mutable Fields fields_;
};

}  // namespace strbench::hybrid
