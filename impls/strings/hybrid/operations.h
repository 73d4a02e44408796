// The operations of impls/strings/operations.h for `hybrid`. A lazy piece is read where it is, and
// pays rent for that.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

#include "impls/strings/hybrid/piece.h"
#include "impls/strings/hybrid/read.h"
#include "impls/strings/hybrid/rent.h"
#include "impls/strings/hybrid/scan.h"
#include "impls/strings/hybrid/tree.h"
#include "impls/strings/shared/utf8/operations.h"

namespace strbench::hybrid {

template <typename S, const Limits& Sizes>
struct Access {
  static constexpr bool kMayBeScattered = true;
  static constexpr bool kKnowsLength = true;
  static constexpr std::size_t kLinkFrom = Sizes.small;
  using First = strbench::search::ByKernel;

  static const Piece& piece(const S& text) { return text.piece_; }
  static S as_needle(const S& text) {
    return S::made([&] { return contiguous_needle(text.piece_); });
  }
  static std::size_t size(const S& text) { return text.piece_.size(); }
  static bool is_single_byte(const S& text) { return text.length() == size(text); }
  // A piece needs no code range to be built.
  static Measure measure(const S& text) { return {CodeRange::kUnknown, text.length()}; }
  static const char* contiguous(const S& text) {
    return text.piece_.is_contiguous() ? text.piece_.data() : nullptr;
  }
  static void flatten(const S& text) { text.piece_.flatten(); }
  static void copy(const S& text, utf8::Extent extent, char* out) {
    text.piece_.copy_to(out, extent.begin, extent.size());
    charge_scan(text.piece_, extent.begin, extent.size());
  }
  static std::optional<utf8::Part<S>> long_leaf(const S& text, utf8::Extent extent,
                                                std::size_t least) {
    const Leaf leaf = leaf_at(text.piece_, extent.begin);
    const std::size_t begin = extent.begin - leaf.start.bytes;
    const std::size_t size = std::min(extent.size(), leaf.contiguous->size() - begin);
    if (size < std::max(least, std::min(extent.size(), Sizes.leaf))) return std::nullopt;
    // The copy holds the bytes in place, even if the charge flattens the text.
    utf8::Part<S> part{S::made([&] { return *leaf.contiguous; }), {begin, begin + size}};
    charge(text.piece_, kLevelBytes);
    return part;
  }
  static utf8::Extent locate(const S& text, std::size_t from, std::size_t count) {
    count = clamped_count(from, count, text.length());
    if (text.piece_.is_single_byte()) return {from, from + count};
    charge_descent(text.piece_);
    const Span span = span_of(text.piece_, from, count, Sizes);
    return {span.from.bytes, span.to.bytes};
  }

  static S character(const S& like, std::string_view bytes) {
    return S::made([&] {
      return Piece::of_words(load_short(bytes.data(), bytes.size()), Point::of(bytes.size(), 1),
                             kind_like(like));
    });
  }
  static S slice(const S& text, utf8::Extent extent) {
    const Piece& piece = text.piece_;
    const std::size_t size = extent.size();
    if (size == piece.size()) return text;
    if (size == 0) return S::made([&] { return Piece::of_words({}, {}, kind_like(text)); });
    if (!piece.is_contiguous_text() || size > Sizes.copy) {
      return text.byte_slice(extent.begin, size);
    }
    const std::size_t length =
        piece.is_single_byte() ? size : kernels().count_utf8(piece.data() + extent.begin, size);
    return S::made(
        [&] { return piece.contiguous_slice(extent.begin, Point::of(size, length), Sizes); });
  }
  template <typename Each>
  static S build(const S& like, std::size_t size, Measure measure, const Each& each) {
    if (size > kMaxSize) throw_too_long();
    return S::made([&] {
      Piece built = Piece::blank(Point::of(size, measure.length), size);
      char* out = built.data();
      const S* only = nullptr;
      each([&](const S& text, utf8::Extent extent) {
        out = utf8::copy_out<Access>(text, extent, out);
        if (extent.size() == size && text.piece_.size() == size) only = &text;
      });
      // If all the other parts were empty, the one is shared after all.
      if (only != nullptr) built = only->piece_;
      built.set_kind(kind_like(like));
      return built;
    });
  }

  template <typename Each>
  static S link_many(const S& like, std::size_t size, const Each& each) {
    if (size > kMaxSize) throw_too_long();
    Linker linker(Sizes);
    each([&linker](const S& text, utf8::Extent extent) { linker.add(slice(text, extent).piece_); });
    S linked = S::made([&linker] { return linker.finish(); });
    linked.piece_.set_kind(kind_like(like));
    return linked;
  }

  static Kind kind_like(const S& text) {
    return text.encoding() == Encoding::kBinary ? Kind::kBinary : Kind::kText;
  }
};

template <typename S, const Limits& Sizes>
class Operations : public utf8::Operations<S, Access<S, Sizes>> {
  using Own = Access<S, Sizes>;
  using Base = utf8::Operations<S, Own>;

 public:
  static bool starts_with(const S& text, const S& prefix, std::size_t position) {
    if (is_plain(text, prefix)) return Base::starts_with(text, prefix, position);
    if (clamped_count(position, prefix.length(), text.length()) < prefix.length()) return false;
    return has_at(text, prefix, Own::locate(text, position, 0).begin);
  }
  static bool ends_with(const S& text, const S& suffix) {
    if (is_plain(text, suffix)) return Base::ends_with(text, suffix);
    return has_at(text, suffix, Own::size(text) - std::min(Own::size(text), Own::size(suffix)));
  }

  static std::size_t find_in(const S& text, const S& needle, std::size_t from, std::size_t to) {
    std::size_t found = kNotFound;
    seek(text, needle, from, to,
         [&](const S& sought) { found = Base::find_in(text, sought, from, to); });
    return found;
  }
  static std::size_t rfind_in(const S& text, const S& needle, std::size_t from, std::size_t to) {
    std::size_t found = kNotFound;
    seek(
        text, needle, from, to,
        [&](const S& sought) { found = Base::rfind_in(text, sought, from, to); }, 0);
    return found;
  }
  static std::size_t count_in(const S& text, const S& needle, std::size_t from, std::size_t to) {
    std::size_t count = 0;
    seek(text, needle, from, to,
         [&](const S& sought) { count = Base::count_in(text, sought, from, to); });
    return count;
  }
  template <typename Receiver>
  static void split(const S& text, const S& separator, std::size_t most, Receiver& receive) {
    const auto cut = [&](const S& sought) { Base::split(text, sought, most, receive); };
    if (!seek(text, separator, 0, ops::kToEnd, cut)) receive(S(text));
  }
  static S replace(const S& text, const S& old, const S& replacement, std::size_t most) {
    S result = text;
    if (Own::size(old) > Own::size(text) || old == replacement) return result;
    seek(text, old, 0, ops::kToEnd,
         [&](const S& sought) { result = Base::replace(text, sought, replacement, most); });
    return result;
  }

  template <typename Receiver>
  static void borrow(const S& text, std::size_t from, std::size_t to, Receiver& receive) {
    if (Own::piece(text).is_contiguous()) {
      Base::borrow(text, from, to, receive);
    } else {
      borrow_lazy(text, Own::locate(text, from, ops::span_of(from, to)), receive);
    }
  }
  template <typename Receiver>
  static void borrow_bytes(const S& text, ops::BytePosition from, ops::BytePosition to,
                           Receiver& receive) {
    if (Own::piece(text).is_contiguous()) {
      Base::borrow_bytes(text, from, to, receive);
    } else {
      borrow_lazy(text, Base::extent_between(text, from, to), receive);
    }
  }

 private:
  static bool is_plain(const S& text, const S& part) {
    return Own::piece(text).is_contiguous() && Own::piece(part).is_inline();
  }
  static bool has_at(const S& text, const S& part, std::size_t offset) {
    return Own::size(part) <= Own::size(text) - offset &&
           compare_part(Own::piece(text), offset, Own::piece(part), Own::size(part)) == 0;
  }
  // Calls `search` with a contiguous needle, unless that cannot be in the range. A text of up to
  // `unchecked` bytes is quicker to search than to rule out. Says whether it did.
  template <typename Search>
  static bool seek(const S& text, const S& needle, std::size_t from, std::size_t to, Search search,
                   std::size_t unchecked = Sizes.copy) {
    const Piece& sought = Own::piece(needle);
    sought.settle();
    if (!is_plain(text, needle) || (!sought.is_single_byte() && Own::size(text) > unchecked)) {
      const std::size_t count = clamped_count(from, ops::span_of(from, to), text.length());
      if (!prepare_search(Own::piece(text), sought, count, Sizes)) return false;
    }
    std::optional<S> copy;
    search(sought.is_contiguous() ? needle : copy.emplace(Own::as_needle(needle)));
    return true;
  }

  template <typename Receiver>
  static void borrow_lazy(const S& text, utf8::Extent extent, Receiver& receive) {
    using Units = ops::Borrowed::Form;
    const Units units = Own::is_single_byte(text) ? Units::kOneByte : Units::kUtf8;
    lend(Own::piece(text), extent.begin, extent.size(),
         [&](std::string_view bytes) { receive(ops::Borrowed{bytes, units}); });
  }
};

}  // namespace strbench::hybrid
