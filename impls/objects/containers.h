// Strings, arrays and hashes. They are the same for every model, and are here to be stored in
// objects and shared through them. Their sizes are fixed, and none is safe to change while another
// thread uses it.
//
// A store takes its call site's write barrier (see BarrierOf), because whatever goes into a shared
// container becomes reachable by other threads too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

#include "impls/objects/arena.h"
#include "impls/objects/value.h"

namespace strbench::objects {

// Set once, by the only thread that can reach the value, before any other can.
class SharedFlag {
 public:
  bool shared() const { return shared_; }
  void mark_shared() { shared_ = true; }

 private:
  bool shared_ = false;
};

class String : public SharedFlag {
 public:
  String(Arena& arena, std::string_view text) {
    char* const bytes = arena.make_array<char>(text.size());
    std::ranges::copy(text, bytes);
    text_ = {bytes, text.size()};
  }

  std::string_view text() const { return text_; }

 private:
  std::string_view text_;
};

// A run of values that knows whether it has ever held a reference. Sharing skips one that has
// not, as a runtime would skip an array that it stores as unboxed integers.
class Container : public SharedFlag {
 public:
  // What sharing must visit.
  std::span<const Value> possible_references() const {
    return has_references_ ? cells_ : std::span<Value>();
  }

 protected:
  Container(Arena& arena, std::size_t cells) : cells_(arena.make_array<Value>(cells), cells) {}

  std::span<Value> cells() const { return cells_; }

  template <typename Barrier>
  void store(std::size_t cell, Value value, Barrier&& barrier) {
    if (value.is_reference()) {
      if (shared()) barrier(value);
      has_references_ = true;
    }
    cells_[cell] = value;
  }

 private:
  bool has_references_ = false;
  std::span<Value> cells_;
};

class Array : public Container {
 public:
  // All nil.
  Array(Arena& arena, std::size_t size) : Container(arena, size) {}

  std::size_t size() const { return cells().size(); }
  Value at(std::size_t index) const { return cells()[index]; }
  template <typename Barrier>
  void set(std::size_t index, Value value, Barrier&& barrier) {
    store(index, value, barrier);
  }
  // An integer needs no barrier.
  void set(std::size_t index, std::int64_t number) { cells()[index] = Value::integer(number); }
};

// Keys and values side by side, searched in order, as Ruby keeps a small hash.
class Hash : public Container {
 public:
  Hash(Arena& arena, std::size_t capacity) : Container(arena, 2 * capacity) {}

  std::size_t size() const { return size_; }
  // Nil if the key is absent.
  Value at(Value key) const {
    const std::size_t pair = find(key);
    return pair < size_ ? cells()[2 * pair + 1] : Value();
  }
  template <typename Barrier>
  void set(Value key, Value value, Barrier&& barrier) {
    const std::size_t pair = find(key);
    if (pair == size_) {
      if (2 * pair == cells().size()) throw std::length_error("the hash is full");
      store(2 * size_++, key, barrier);
    }
    store(2 * pair + 1, value, barrier);
  }

 private:
  std::size_t find(Value key) const {
    std::size_t pair = 0;
    while (pair < size_ && cells()[2 * pair] != key) ++pair;
    return pair;
  }

  std::size_t size_ = 0;
};

}  // namespace strbench::objects
