// `cons` models the family of strings in V8 11.3, as Node.js 20 has it.
//
//   handle --> count | kind, width, table | hash | size       16 bytes, and then by kind:
//
//   sequential   the units, padded to 8 bytes
//   cons         first | second          a concat of 13 units or more, flattened when it is read
//   sliced       parent | offset         a substring of 13 units or more
//   external     resource | units        a very large decoded string
//
// A string from an InternTable is internalized: the only one of its text in that table.
//
// Invariants: a string need not have the narrowest width, since a part of a two-byte string stays
// two-byte whatever it holds. A slice's parent is sequential or external. Nothing balances a tree.
//
// Wins: concat, repeat and substring take constant or logarithmic time; one flatten serves all
// later reads; hashes are cached; internalized strings compare by address.
// Loses: a slice keeps its whole parent alive; an unread tree costs 32 bytes a piece; work that
// alternates appending and reading copies everything each time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>

#include "impls/strings/cons/node.h"
#include "impls/strings/cons/operations.h"
#include "impls/strings/shared/units/transcode.h"
#include "impls/strings/text.h"

namespace strbench {

class ConsString {
 public:
  class InternTable;
  using Operations = v8::Operations<ConsString>;

  ConsString() : node_(Ref<Node>::share(&v8::empty_string.node)) {}

  static ConsString from_utf8(std::string_view utf8);
  // Both flatten first, as v8::String::WriteUtf8 and v8::String::Write do.
  template <typename Receiver>
  void write_utf8(Receiver&& receive) const {
    units::write_utf8(flat(), receive);
  }
  template <typename Receiver>
  void with_utf16(Receiver&& receive) const {
    units::with_utf16(flat(), receive);
  }

  std::size_t length() const {
    if (node_->pairs) [[unlikely]]
      return units::length(flat());
    return node_->size;
  }
  char32_t at(std::size_t position) const { return units::at(flat(), position); }
  char32_t last() const { return units::last(flat()); }

  ConsString operator+(const ConsString& other) const {
    ConsString sum = *this;
    sum.append(other);
    return sum;
  }
  void append(const ConsString& other);
  ConsString repeat(std::size_t times) const;

  ConsString substring(std::size_t position, std::size_t count) const;
  void splice(std::size_t position, std::size_t count, const ConsString& text);
  // Flattens the string, and copies a slice out of its parent, as one byte a unit if the text
  // allows. JavaScript programs get the same effect from JSON.parse(JSON.stringify(s)).
  void detach();

  bool operator==(const ConsString& other) const;
  int compare(const ConsString& other) const;
  std::size_t hash() const {
    if (node_->hash == Node::kNoHash) [[unlikely]]
      node_->hash = v8::compute_hash(*node_);
    return node_->hash;
  }
  std::size_t find(const ConsString& needle, std::size_t from) const {
    // V8 flattens neither string if their sizes give the answer.
    if (from > node_->size || needle.node_->size > node_->size - from) return kNotFound;
    if (needle.node_->size == 0 && !node_->pairs) return from;
    const units::Run text = flat();
    return units::find(text, needle.flat(), from);
  }

  void describe(Outline& outline) const { v8::describe(*node_, outline); }
  void check_invariants() const { v8::check_invariants(*node_); }

 private:
  friend v8::Access<ConsString>;
  using Node = v8::Node;
  using Kind = v8::Kind;

  explicit ConsString(Ref<Node> node) : node_(std::move(node)) {}

  bool is_cons() const { return node_->kind == Kind::kCons; }
  units::Run flat() const {
    if (is_cons()) [[unlikely]]
      flatten();
    return v8::run_of(*node_);
  }
  void flatten() const;
  // A string of some of the units that flat() gave.
  ConsString slice(units::Run part) const;

  void append_short(const ConsString& other);
  bool equals_unflattened(const ConsString& other) const;
  int compare_unflattened(const ConsString& other) const;

  // Mutable, since a read that flattens a cons points the handle straight at the flat string. In V8
  // the garbage collector does that later.
  mutable Ref<Node> node_;
};

// V8's string table, except that it keeps its strings alive. At most 255 exist at once.
class ConsString::InternTable {
 public:
  InternTable();
  InternTable(const InternTable&) = delete;
  InternTable& operator=(const InternTable&) = delete;
  ~InternTable();

  ConsString intern(const ConsString& text) {
    return text.node_->table == id_ ? text : look_up(text);
  }

 private:
  struct Entries;

  ConsString look_up(const ConsString& text);

  std::unique_ptr<Entries> entries_;
  std::uint8_t id_;
};

inline void ConsString::append(const ConsString& other) {
  Node* second = other.node_.get();
  const units::Format format{std::size_t{node_->size} + second->size,
                             units::wider(node_->coder, second->coder),
                             node_->pairs || second->pairs};
  if (second->size == 0) return;
  if (node_->size == 0) {
    node_ = other.node_;
  } else if (format.size < v8::kMinLazySize) {
    append_short(other);
  } else {
    if (format.size > v8::kMaxSize) throw_too_long();
    auto* cons = new v8::Cons{{Kind::kCons, format}, node_.get(), second};
    second->count.retain();
    static_cast<void>(node_.leak());  // The cons has taken that reference over.
    node_ = Ref<Node>::adopt(cons);
  }
}

inline ConsString ConsString::substring(std::size_t position, std::size_t count) const {
  if (position == 0 && count >= node_->size) return *this;
  if (!node_->pairs && clamped_count(position, count, node_->size) == 0) return {};
  return slice(units::take(units::skip(flat(), position), count));
}

inline ConsString ConsString::slice(units::Run part) const {
  if (part.size == node_->size) return *this;
  if (part.size < v8::kMinLazySize) return ConsString(v8::copy_of(part, part.coder));

  const std::size_t bytes_before = part.bytes - v8::run_of(*node_).bytes;
  auto* slice = new v8::Sliced{
      {Kind::kSliced, part.format()}, node_.get(), bytes_before >> units::shift_of(part.coder)};
  if (node_->kind == Kind::kSliced) {
    const auto& outer = static_cast<const v8::Sliced&>(*node_);
    slice->parent = outer.parent;
    slice->offset += outer.offset;
  }
  slice->parent->count.retain();
  return ConsString(Ref<Node>::adopt(slice));
}

inline bool ConsString::operator==(const ConsString& other) const {
  const Node& a = *node_;
  const Node& b = *other.node_;
  if (&a == &b) return true;
  if (a.size != b.size || (a.table != Node::kNoTable && a.table == b.table)) return false;
  // V8's StringEqual builtin never looks at hashes. String::SlowEquals does, but gets only the
  // strings that the builtin cannot read.
  if (v8::is_indirect(a) || v8::is_indirect(b)) {
    if (a.hash != Node::kNoHash && b.hash != Node::kNoHash && a.hash != b.hash) return false;
  }
  if (is_cons() || other.is_cons()) [[unlikely]]
    return equals_unflattened(other);
  return units::same_text(v8::run_of(a), v8::run_of(b));
}

inline int ConsString::compare(const ConsString& other) const {
  if (node_.get() == other.node_.get()) return 0;
  if (is_cons() || other.is_cons()) [[unlikely]]
    return compare_unflattened(other);
  return units::compare(v8::run_of(*node_), v8::run_of(*other.node_));
}

}  // namespace strbench
