// The operations of impls/strings/operations.h for `cons`. As in V8, a template literal and
// replaceAll make a chain of cons strings, Array.prototype.join makes one sequential string, and
// whatever reads the units flattens first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include "impls/strings/cons/node.h"
#include "impls/strings/shared/units/operations.h"

namespace strbench::v8 {

template <typename S>
struct Access {
  static constexpr Coder kNarrowest = Coder::kLatin1;

  static Format format(const S& text) { return text.node_->format(); }
  static Run run(const S& text) { return text.flat(); }
  static S slice(const S& text, Run part) { return text.slice(part); }
  static char* write(const S& text, Coder coder, char* out) {
    if (!text.is_cons()) return units::copy(run_of(*text.node_), coder, out);
    write_units(*text.node_, coder, out);
    return out + units::bytes_of(text.node_->size, coder);
  }
  template <typename Writer>
  static S build(Format format, Writer write) {
    if (format.size <= 1) {  // It may be a root.
      char16_t unit = 0;
      char* const bytes = reinterpret_cast<char*>(&unit);
      write(bytes);
      const Run run{bytes, static_cast<std::uint32_t>(format.size), format.coder, false};
      return S(copy_of(run, format.coder));
    }
    if (format.size > kMaxSize) throw_too_long();
    Sequential* node = Sequential::make(format);
    write(node->bytes());
    return S(Ref<Node>::adopt(node));
  }
};

template <typename S>
class Operations : public units::Operations<S, Access<S>> {
  using Base = units::Operations<S, Access<S>>;

 public:
  // These two flatten neither string if their sizes give the answer.
  static bool starts_with(const S& text, const S& prefix, std::size_t position) {
    return may_fit(text, prefix, position, ops::kToEnd) &&
           Base::starts_with(text, prefix, position);
  }
  static std::size_t find_in(const S& text, const S& needle, std::size_t from, std::size_t to) {
    if (!may_fit(text, needle, from, to)) return kNotFound;
    if (Access<S>::format(needle).size == 0 && !Access<S>::format(text).pairs) return from;
    return Base::find_in(text, needle, from, to);
  }

  static S concatenate(ops::Parts<S> parts) {
    S sum = *parts[0];
    for (const S* part : parts.subspan(1)) sum.append(*part);
    return sum;
  }

  static S replace(const S& text, const S& old, const S& replacement, std::size_t most) {
    S sum;
    bool first = true;
    auto add = [&](const S& gap) {
      if (!std::exchange(first, false)) {
        // At each match V8 searches the replacement for patterns such as `$&`, which flattens it.
        units::find(Access<S>::run(replacement), Run::over("$", Coder::kLatin1), 0);
        sum.append(replacement);
      }
      sum.append(gap);
    };
    Operations::split(text, old, most == ops::kToEnd ? most : most + 1, add);
    return sum;
  }

 private:
  // Among surrogate pairs, only a read can turn the range into units.
  static bool may_fit(const S& text, const S& part, std::size_t from, std::size_t to) {
    const Format format = Access<S>::format(text);
    return format.pairs ||
           Access<S>::format(part).size <= clamped_count(from, ops::span_of(from, to), format.size);
  }
};

}  // namespace strbench::v8
