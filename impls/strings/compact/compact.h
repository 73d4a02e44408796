// `compact` models java.lang.String in JDK 25, whose coder field says whether its units are
// one-byte Latin-1 or two-byte UTF-16. `utf16` models the same JDK under -XX:-CompactStrings: it is
// the same code with the coder fixed at compile time, so width is the only difference between them.
// This file has the layout and the builder; the operations are in shared/units/eager_string.h.
//
//   handle --> String, 24 bytes                      byte[], 16 bytes and the units
//              count | hash | coder, flags | value --> header | length | units, padded to 8 bytes
//
// The JVM makes the two objects by bumping a pointer twice. Here they share one block, which keeps
// their sizes and the extra load without charging for a second call to the allocator.
//
// Invariant: `compact` holds UTF-16 only if some unit is above 0xFF.
//
// Wins: half the bytes to hold, copy and compare for Latin-1 text; strings of different coders are
// unequal at once; the hash is cached.
// Loses: every operation tests the coder; one wide character doubles a string; concat and substring
// always copy; native code that wants UTF-16 needs a widened copy.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>

#include "impls/strings/shared/units/eager_string.h"

namespace strbench {
namespace jdk {

using units::Coder;

template <Coder Narrowest>
class String {
 public:
  static constexpr Coder kNarrowest = Narrowest;
  // String.join has no short cut for a list of one.
  static constexpr bool kJoinAlwaysCopies = true;

  // A Java array's length is an int, and the array holds bytes, so UTF-16 has half the limit.
  static constexpr std::size_t max_size(Coder coder) {
    return std::size_t{std::numeric_limits<std::int32_t>::max()} >> units::shift_of(coder);
  }

  // The one empty string. The count of 1 that it starts with is never released, so it is never
  // freed.
  static String* empty() {
    static constinit Array array;
    static constinit String string(&array, Narrowest, false);
    return &string;
  }
  static String* make(units::Format format) {
    const std::size_t length = units::bytes_of(format.size, format.coder);
    char* block = static_cast<char*>(::operator new(sizeof(String) + array_bytes(length)));
    auto* array = new (block + sizeof(String)) Array{.length = static_cast<std::uint32_t>(length)};
    return new (block) String(array, format.coder, format.pairs);
  }
  static void destroy(String* string);

  char* bytes() const { return reinterpret_cast<char*>(value_ + 1); }
  units::Run run() const {
    const Coder coder = Narrowest == Coder::kUtf16 ? Coder::kUtf16 : coder_;
    return {bytes(), value_->length >> units::shift_of(coder), coder, pairs_};
  }

  std::uint32_t hash() {
    if (hash_ == 0 && !hash_is_zero_) [[unlikely]] {
      hash_ = compute_hash();
      hash_is_zero_ = hash_ == 0;
    }
    return hash_;
  }

  void describe(Outline& outline) const;
  void check_invariants() const;

  PlainCount count;

 private:
  struct alignas(8) Array {
    std::array<std::byte, 12> object_header{};  // The JVM's mark word and class; only their size.
    std::uint32_t length = 0;
  };
  static_assert(sizeof(Array) == 16);

  constexpr String(Array* value, Coder coder, bool pairs)
      : coder_(coder), pairs_(pairs), value_(value) {}

  // The JVM aligns objects to 8 bytes.
  static constexpr std::size_t array_bytes(std::size_t length) {
    return (sizeof(Array) + length + 7) & ~std::size_t{7};
  }

  // With vectors, as in HotSpot from JDK 21.
  std::uint32_t compute_hash() const {
    const units::Run text = run();
    return text.narrow() ? kernels().hash31_8(0, text.bytes, text.size)
                         : kernels().hash31_16(0, text.utf16(), text.size);
  }

  std::uint32_t hash_ = 0;
  Coder coder_;
  bool pairs_;
  // Tells a hash that really is 0 from one that has not been computed.
  bool hash_is_zero_ = false;
  alignas(8) Array* value_;
};

// java.lang.StringBuilder: one buffer that doubles when it is full. Under `compact` it starts as
// Latin-1, and is widened when the first UTF-16 string is appended.
template <Coder Narrowest>
class StringBuilder {
 public:
  // As in the JDK. It counts units.
  static constexpr std::size_t kFirstCapacity = 16;

  void append(units::Run run) {
    const std::size_t size = size_ + run.size;
    if (size > capacity_ || run.coder > coder()) [[unlikely]]
      make_room(size, units::wider(run.coder, coder()));
    units::copy(run, coder(), buffer_.get() + units::bytes_of(size_, coder()));
    size_ = size;
    pairs_ |= run.pairs;
  }

  std::size_t capacity() const { return capacity_; }
  units::Format format() const { return {size_, coder(), pairs_}; }
  void write(char* out) const { units::copy(contents(), coder(), out); }

 private:
  Coder coder() const { return Narrowest == Coder::kUtf16 ? Coder::kUtf16 : coder_; }
  units::Run contents() const {
    return {buffer_.get(), static_cast<std::uint32_t>(size_), coder(), pairs_};
  }
  void make_room(std::size_t size, Coder coder);

  std::unique_ptr<char[]> buffer_ =
      std::make_unique_for_overwrite<char[]>(units::bytes_of(kFirstCapacity, Narrowest));
  std::size_t size_ = 0;
  std::size_t capacity_ = kFirstCapacity;
  Coder coder_ = Narrowest;
  bool pairs_ = false;
};

static_assert(sizeof(String<Coder::kLatin1>) == 24, "as in the JVM, with compressed pointers");

template <Coder Narrowest>
using Handle = units::EagerString<String<Narrowest>, StringBuilder<Narrowest>>;

}  // namespace jdk

using CompactString = jdk::Handle<units::Coder::kLatin1>;
using Utf16String = jdk::Handle<units::Coder::kUtf16>;

}  // namespace strbench
