// The operations of impls/strings/operations.h for EagerString. Interpolation and replacement size
// their result first, as JDK 9's string concatenation, String.replace and .NET's String.Concat do.
#pragma once

#include <cstddef>

#include "impls/strings/shared/units/operations.h"

namespace strbench::units {

template <typename S>
struct EagerAccess {
  static constexpr Coder kNarrowest = S::kNarrowest;
  static constexpr bool kJoinAlwaysCopies = S::kJoinAlwaysCopies;

  static Format format(const S& text) { return text.run().format(); }
  static Run run(const S& text) { return text.run(); }
  static S slice(const S& text, Run part) { return text.slice(part); }
  static char* write(const S& text, Coder coder, char* out) { return copy(text.run(), coder, out); }
  template <typename Writer>
  static S build(Format format, Writer write) {
    return S::make(format, write);
  }
};

template <typename S>
class EagerOperations : public Operations<S, EagerAccess<S>> {
  using Access = EagerAccess<S>;
  using Base = Operations<S, Access>;

 public:
  static S concatenate(ops::Parts<S> parts) {
    // A sum with an empty side is the other side, not a copy.
    if (parts.size() == 2) return *parts[0] + *parts[1];
    return Base::join(S(), parts);
  }
  static S join(const S& separator, ops::Parts<S> parts) {
    if (!Access::kJoinAlwaysCopies || parts.size() > 1) return Base::join(separator, parts);
    const Run only = Access::run(*parts[0]);
    return Access::build(only.format(), [only](char* out) { copy(only, only.coder, out); });
  }

  static S replace(const S& text, const S& old, const S& replacement, std::size_t most) {
    if (most == 0) return text;
    const Run run = Access::run(text);
    const Run removed = Access::run(old);
    const Run added = Access::run(replacement);
    search::Matches matches;
    each_match(run, removed, [&](std::size_t match) {
      matches.add(match);
      return --most > 0;
    });
    if (matches.count() == 0) return text;

    Format total = added.format();
    total.size = run.size - matches.count() * removed.size + matches.count() * added.size;
    // What is removed may be all that was wide.
    const auto inspect = [&](std::size_t begin, std::size_t end) {
      if (total.coder == Coder::kLatin1) total.coder = narrowest(run.before(end).from(begin));
      total.pairs = total.pairs || between(run, begin, end).pairs;
    };
    if (run.coder > added.coder || run.pairs) matches.walk(run.size, removed.size, inspect, [] {});
    return Access::build(total, [&](char* out) {
      matches.walk(
          run.size, removed.size,
          [&](std::size_t begin, std::size_t end) {
            out = copy(run.before(end).from(begin), total.coder, out);
          },
          [&] { out = copy(added, total.coder, out); });
    });
  }
};

}  // namespace strbench::units
