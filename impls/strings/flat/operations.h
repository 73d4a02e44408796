// The operations of impls/strings/operations.h for `flat` and `cow`. As in MRI, a join is sized
// first, every character and every piece is a new string, and a position in other text than ASCII
// is a scan.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include "impls/strings/shared/utf8/operations.h"

namespace strbench {

template <typename S>
struct FlatAccess {
  static constexpr bool kMayBeScattered = false;
  static constexpr bool kKnowsLength = false;
  static constexpr std::size_t kLinkFrom = utf8::kNeverLinks;
  using First = search::ByKernel;

  static std::size_t size(const S& text) { return text.byte_size(); }
  // As far as is known without a scan.
  static bool is_single_byte(const S& text) {
    return text.encoding_ == Encoding::kBinary || text.cached_code_range() == CodeRange::kAscii;
  }
  static Measure measure(const S& text) { return {text.code_range(), 0}; }
  static const char* contiguous(const S& text) { return text.bytes_.data(); }
  static utf8::Extent locate(const S& text, std::size_t from, std::size_t count) {
    return utf8::Extent::of(text.locate(from, count), contiguous(text));
  }

  static S character(const S& like, std::string_view bytes) {
    const bool ascii = utf8::byte_of(bytes[0]) < 0x80;
    return S(like.encoding_, ascii ? CodeRange::kAscii : CodeRange::kValid, bytes);
  }
  static S slice(const S& text, utf8::Extent extent) {
    return text.part({contiguous(text) + extent.begin, extent.size()});
  }
  template <typename Each>
  static S build(const S& like, std::size_t size, Measure measure, const Each& each) {
    if (size > S::Bytes::kMaxSize) throw_too_long();
    S built(like.encoding_, measure.range, size);
    utf8::write_pieces<FlatAccess>(each, built.bytes_.data());
    // MRI appends the pieces, which keeps the code range known.
    built.code_range();
    return built;
  }
};

// Where MRI does more than the shared operations need to.
template <typename S>
class FlatOperations : public utf8::Operations<S, FlatAccess<S>> {
  using Access = FlatAccess<S>;
  using Base = utf8::Operations<S, Access>;

 public:
  // String#index checks any position but 0 against both lengths, and so counts the whole text.
  static std::size_t find_in(const S& text, const S& needle, std::size_t from, std::size_t to) {
    if (from != 0 && clamped_count(from, ops::span_of(from, to), text.length()) < needle.length()) {
      return kNotFound;
    }
    return Base::find_in(text, needle, from, to);
  }
  // String#rindex counts the whole text twice, for its default position and to see whether the
  // needle fits. Then it walks to that position.
  static std::size_t rfind_in(const S& text, const S& needle, std::size_t from, std::size_t to) {
    const std::size_t end = std::min(to, text.length());
    if (clamped_count(from, ops::span_of(from, end), text.length()) < needle.length()) {
      return kNotFound;
    }
    return Base::rfind_in(text, needle, from, end);
  }

  static S concatenate(ops::Parts<S> parts) {
    return parts.size() == 1 ? copy_of(*parts[0]) : Base::concatenate(parts);
  }
  static S join(const S& separator, ops::Parts<S> parts) {
    return parts.size() == 1 ? copy_of(*parts[0]) : Base::join(separator, parts);
  }

  template <typename Receiver>
  static void split(const S& text, const S& separator, std::size_t most, Receiver& receive) {
    check_encoding(text);
    Base::split(text, separator, most, receive);
  }
  template <typename Receiver>
  static void borrow(const S& text, std::size_t from, std::size_t to, Receiver& receive) {
    check_encoding(text);
    Base::borrow(text, from, to, receive);
  }
  template <typename Receiver>
  static void borrow_bytes(const S& text, ops::BytePosition from, ops::BytePosition to,
                           Receiver& receive) {
    check_encoding(text);
    Base::borrow_bytes(text, from, to, receive);
  }

 private:
  // A split and a regular expression refuse broken text, so they need its code range.
  static void check_encoding(const S& text) {
    if (text.encoding() == Encoding::kUtf8) text.code_range();
  }

  // A join never shares a buffer, even with its only part.
  static S copy_of(const S& text) {
    const utf8::Extent whole{0, text.byte_size()};
    return Access::build(text, whole.size(), Access::measure(text),
                         [&](auto put) { put(text, whole); });
  }
};

}  // namespace strbench
