// What the JDK's and the CLR's strings have in common: a reference to an immutable object whose
// units are contiguous, so that every concat, repeat and substring copies them at once.
//
// Invariant: where an object can hold Latin-1, it holds UTF-16 only if some unit is above 0xFF. So
// each text has just one stored form, its canonical one, and strings of different coders are
// unequal.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "impls/strings/shared/fill_repeated.h"
#include "impls/strings/shared/ref_count.h"
#include "impls/strings/shared/units/eager_operations.h"
#include "impls/strings/shared/units/run.h"
#include "impls/strings/shared/units/transcode.h"
#include "impls/strings/text.h"

namespace strbench::units {

// Object is the string object as one runtime lays it out. Beyond what Ref needs, it has:
//
//   kNarrowest              kLatin1 if it has a coder field; else kUtf16, and no coder is tested
//   kCompareChecksIdentity  optional: whether a string is ordered against itself without a read
//   kJoinAlwaysCopies       optional: whether even a join of one part makes a new string
//   max_size(coder)         the most units that the runtime allows
//   empty(), make(format)   the one empty string; a new one, whose bytes() are yet to be written
//   run(), hash(), describe(outline), check_invariants()
//
// Buffer is that runtime's string builder, with append(run), format() and write(out).
template <typename Object, typename Buffer>
class EagerString {
 public:
  using Operations = EagerOperations<EagerString>;

  class Builder {
   public:
    void append(const EagerString& text) { buffer_.append(text.run()); }

    EagerString build() && {
      // In the runtime the builder is garbage from here on. Its storage is freed now, so that it
      // does not count as memory that the string retains.
      const Buffer spent = std::move(buffer_);
      return make(spent.format(), [&spent](char* out) { spent.write(out); });
    }

   private:
    Buffer buffer_;
  };

  EagerString() : object_(Ref<Object>::share(Object::empty())) {}

  static EagerString from_utf8(std::string_view utf8) {
    Format format = measure(utf8);
    format.coder = wider(format.coder, Object::kNarrowest);
    return make(format, [&](char* out) { decode(utf8, format, out); });
  }
  template <typename Receiver>
  void write_utf8(Receiver&& receive) const {
    units::write_utf8(run(), receive);
  }
  template <typename Receiver>
  void with_utf16(Receiver&& receive) const {
    units::with_utf16(run(), receive);
  }

  std::size_t length() const { return units::length(run()); }
  char32_t at(std::size_t position) const { return units::at(run(), position); }
  char32_t last() const { return units::last(run()); }

  EagerString operator+(const EagerString& other) const {
    const Run left = run();
    const Run right = other.run();
    if (right.size == 0) return *this;
    if (left.size == 0) return other;
    const Coder coder = wider(left.coder, right.coder);
    return make({std::size_t{left.size} + right.size, coder, left.pairs || right.pairs},
                [&](char* out) { copy(right, coder, copy(left, coder, out)); });
  }
  void append(const EagerString& other) { *this = *this + other; }
  EagerString repeat(std::size_t times) const;

  EagerString substring(std::size_t position, std::size_t count) const {
    return slice(take(skip(run(), position), count));
  }
  void splice(std::size_t position, std::size_t count, const EagerString& text);
  void detach() {}

  // Neither runtime compares cached hashes here, so neither does this.
  bool operator==(const EagerString& other) const {
    if (object_.get() == other.object_.get()) return true;
    const Run a = run();
    const Run b = other.run();
    return a.coder == b.coder && a.size == b.size && same_text(a, b);
  }
  int compare(const EagerString& other) const {
    if (kCompareChecksIdentity && object_.get() == other.object_.get()) return 0;
    return units::compare(run(), other.run());
  }
  std::size_t hash() const { return object_->hash(); }
  std::size_t find(const EagerString& needle, std::size_t from) const {
    if (run().narrow() && !needle.run().narrow()) return kNotFound;
    return units::find(run(), needle.run(), from);
  }

  void describe(Outline& outline) const { object_->describe(outline); }
  void check_invariants() const {
    units::check_invariants(run());
    require_invariant(run().coder == canonical_coder(run()), "the coder is the narrowest");
    require_invariant((run().size == 0) == (object_.get() == Object::empty()),
                      "there is one empty string");
    object_->check_invariants();
  }

 private:
  friend EagerAccess<EagerString>;
  static constexpr Coder kNarrowest = Object::kNarrowest;
  static constexpr bool kCompareChecksIdentity =
      requires { requires Object::kCompareChecksIdentity; };
  static constexpr bool kJoinAlwaysCopies = requires { requires Object::kJoinAlwaysCopies; };

  explicit EagerString(Object* object) : object_(Ref<Object>::adopt(object)) {}

  template <typename Writer>
  static EagerString make(Format format, Writer write) {
    if (format.size == 0) return {};
    if (format.size > Object::max_size(format.coder)) throw_too_long();
    Object* object = Object::make(format);
    write(object->bytes());
    return EagerString(object);
  }

  static Coder canonical_coder(Run part) {
    return Object::kNarrowest == Coder::kUtf16 ? Coder::kUtf16 : narrowest(part);
  }

  Run run() const { return object_->run(); }

  EagerString slice(Run part) const {
    if (part.size == run().size) return *this;
    const Coder coder = canonical_coder(part);
    return make({part.size, coder, part.pairs}, [&](char* out) { copy(part, coder, out); });
  }

  Ref<Object> object_;
};

template <typename Object, typename Buffer>
EagerString<Object, Buffer> EagerString<Object, Buffer>::repeat(std::size_t times) const {
  if (times == 1) return *this;
  const Run period = run();
  const std::size_t size = checked_product(period.size, times, Object::max_size(period.coder));
  return make({size, period.coder, period.pairs}, [&](char* out) {
    fill_repeated({period.bytes, period.byte_size()}, out, bytes_of(size, period.coder));
  });
}

// Copies the head, the new text and the tail straight into the result, with no strings in between.
template <typename Object, typename Buffer>
void EagerString<Object, Buffer>::splice(std::size_t position, std::size_t count,
                                         const EagerString& text) {
  const Run rest = skip(run(), position);
  const Run head = run().before(run().size - rest.size);
  const Run middle = text.run();
  const Run tail = rest.from(take(rest, count).size);

  Coder coder = middle.coder;
  if (coder == Coder::kLatin1) coder = canonical_coder(head);
  if (coder == Coder::kLatin1) coder = canonical_coder(tail);
  const bool pairs = middle.pairs || head.size != position || tail.size != units::length(tail);
  *this = make({std::size_t{head.size} + middle.size + tail.size, coder, pairs},
               [&](char* out) { copy(tail, coder, copy(middle, coder, copy(head, coder, out))); });
}

}  // namespace strbench::units
