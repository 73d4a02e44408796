// `clr` models .NET's System.String. `clr-compact` adds the flag that Matt Warren proposes in
// "Compact strings in the CLR", so that Latin-1 text takes one byte a character.
//
//   clr          handle --> header 16 | length 4 | UTF-16 units | NUL, padded to 8 bytes
//   clr-compact  handle --> header 16 | length 4 | coder 2 | units | NUL, padded to 8 bytes
//
// The header is as large as the CLR's object header, and holds the reference count and whether the
// text has a surrogate pair. The operations are in shared/units/eager_string.h.
//
// Invariants: a NUL unit follows the text. `clr-compact` holds UTF-16 only if some unit is above
// 0xFF.
//
// Wins: the units are one load from the handle; the builder never copies in order to grow; `clr`
// lends native code its own storage.
// Loses: the hash is computed on every call; concat and substring always copy.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <string_view>
#include <utility>

#include "impls/strings/clr/marvin.h"
#include "impls/strings/shared/units/eager_string.h"

namespace strbench {
namespace clr {

using units::Coder;

template <Coder Narrowest>
class alignas(8) String {
 public:
  static constexpr Coder kNarrowest = Narrowest;
  // As String.CompareOrdinal does.
  static constexpr bool kCompareChecksIdentity = true;

  // .NET draws a seed for each process. A fixed one gives every run the same collisions.
  static constexpr std::uint64_t kHashSeed = 0x9E3779B97F4A7C15;

  // String.MaxLength.
  static constexpr std::size_t max_size(Coder /*coder*/) { return 0x3FFFFFDF; }

  // The one empty string. The count of 1 that it starts with is never released, so it is never
  // freed.
  static String* empty() {
    static constinit String string({.coder = Narrowest});
    return &string;
  }
  static String* make(units::Format format) {
    const std::size_t end = kUnitsOffset + units::bytes_of(format.size + 1, format.coder);
    void* block = ::operator new((end + 7) & ~std::size_t{7});
    auto* string = new (block) String(format);
    // A UTF-16 NUL is two bytes. In Latin-1 the first of these is the last unit of the text, which
    // the caller writes afterwards.
    std::memset(static_cast<char*>(block) + end - 2, 0, 2);
    return string;
  }
  static void destroy(String* string);

  char* bytes() { return reinterpret_cast<char*>(this) + kUnitsOffset; }
  units::Run run() const {
    return {reinterpret_cast<const char*>(this) + kUnitsOffset, size_,
            kFlagged ? static_cast<Coder>(first_[0]) : Coder::kUtf16, pairs_};
  }

  // Hashing the stored bytes is sound, since equal strings always have the same coder.
  std::uint32_t hash() const { return marvin32({run().bytes, run().byte_size()}, kHashSeed); }

  void describe(Outline& outline) const;
  void check_invariants() const;

  PlainCount count;

 private:
  static constexpr bool kFlagged = Narrowest == Coder::kLatin1;
  // The flag takes two bytes, so that UTF-16 units stay aligned.
  static constexpr std::size_t kUnitsOffset = kFlagged ? 22 : 20;

  constexpr explicit String(units::Format format)
      : pairs_(format.pairs), size_(static_cast<std::uint32_t>(format.size)) {
    if (kFlagged) first_[0] = static_cast<char>(format.coder);
  }

  bool pairs_;
  std::uint64_t rest_of_header_ = 0;
  std::uint32_t size_;
  // The coder flag, if there is one, and then the first units. The rest follow in the same block.
  char first_[4]{};
};
static_assert(sizeof(String<Coder::kUtf16>) == 24, "as the CLR's empty string");

// System.Text.StringBuilder: a list of chunks, newest first, which are copied once, into the
// finished string. Under `clr-compact` the chunks are Latin-1 until the first UTF-16 string is
// appended, and UTF-16 from then on.
template <Coder Narrowest>
class StringBuilder {
 public:
  // Both are as in .NET, and count units. The second keeps chunks out of its large object heap.
  static constexpr std::size_t kFirstCapacity = 16;
  static constexpr std::size_t kMaxChunkCapacity = 8000;

  StringBuilder() { add_chunk(kFirstCapacity, Narrowest); }
  StringBuilder(StringBuilder&& other) noexcept
      : last_(std::exchange(other.last_, nullptr)), pairs_(other.pairs_) {}
  StringBuilder& operator=(const StringBuilder&) = delete;
  ~StringBuilder();

  void append(units::Run run) {
    if (run.size > room() || run.coder > coder()) [[unlikely]]
      run = spill(run);
    put(run);
  }

  std::size_t capacity() const { return last_->offset + last_->capacity; }
  units::Format format() const { return {last_->offset + last_->size, coder(), pairs_}; }
  void write(char* out) const;

 private:
  struct Chunk {
    Chunk* previous;
    std::size_t offset;  // The units in all earlier chunks.
    std::uint32_t size;
    std::uint32_t capacity;
    Coder coder;

    char* bytes() { return reinterpret_cast<char*>(this + 1); }
  };

  Coder coder() const { return Narrowest == Coder::kUtf16 ? Coder::kUtf16 : last_->coder; }
  std::size_t room() const { return last_->capacity - last_->size; }
  void put(units::Run run) {
    char* out = last_->bytes() + units::bytes_of(last_->size, coder());
    last_->size += run.size;
    pairs_ |= run.pairs;
    units::copy(run, coder(), out);
  }
  // Fills the last chunk from `run`, and adds one that has room for the rest, which it returns.
  units::Run spill(units::Run run);
  void add_chunk(std::size_t capacity, Coder coder);

  Chunk* last_ = nullptr;
  bool pairs_ = false;
};

template <Coder Narrowest>
using Handle = units::EagerString<String<Narrowest>, StringBuilder<Narrowest>>;

}  // namespace clr

using ClrString = clr::Handle<units::Coder::kUtf16>;
using ClrCompactString = clr::Handle<units::Coder::kLatin1>;

}  // namespace strbench
