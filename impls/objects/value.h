// A value of the modelled language in one word: three bits of kind, then an integer, a symbol or
// an address in an arena. The zero word is nil, which is also what an unset variable reads as.
#pragma once

#include <cstdint>

#include "impls/objects/symbol.h"

namespace strbench::objects {

class Array;
class Hash;
class String;

class Value {
 public:
  // An object is its bare address, as in MRI and on a JVM. Integers and symbols have bit 2 set, so
  // a write barrier dismisses them with one test. Nil is the null object; its number is no tag.
  enum class Kind : std::uint8_t { kObject, kArray, kHash, kString, kInteger, kSymbol, kNil };

  Value() = default;
  // Integers have 61 bits.
  static Value integer(std::int64_t number) {
    return {static_cast<std::uint64_t>(number) << kKindBits, Kind::kInteger};
  }
  static Value symbol(Symbol name) {
    return {std::uint64_t{number_of(name)} << kKindBits, Kind::kSymbol};
  }
  static Value string(String* string) { return reference(string, Kind::kString); }
  static Value array(Array* array) { return reference(array, Kind::kArray); }
  static Value hash(Hash* hash) { return reference(hash, Kind::kHash); }
  // An object's layout is its model's business.
  static Value object(void* object) { return reference(object, Kind::kObject); }

  static Value from_bits(std::uint64_t bits) { return Value(bits); }
  std::uint64_t bits() const { return bits_; }

  Kind kind() const { return is_nil() ? Kind::kNil : static_cast<Kind>(bits_ % (1U << kKindBits)); }
  bool is_nil() const { return bits_ == 0; }
  bool is_reference() const {
    return (bits_ & static_cast<std::uint64_t>(Kind::kInteger)) == 0 && !is_nil();
  }

  // None of these checks the kind.
  std::int64_t as_integer() const { return static_cast<std::int64_t>(bits_) >> kKindBits; }
  String* as_string() const { return target<String>(Kind::kString); }
  Array* as_array() const { return target<Array>(Kind::kArray); }
  Hash* as_hash() const { return target<Hash>(Kind::kHash); }
  template <typename Object>
  Object* as_object() const {
    return target<Object>(Kind::kObject);
  }

  // References are compared by identity.
  friend bool operator==(Value, Value) = default;

 private:
  static constexpr int kKindBits = 3;

  explicit Value(std::uint64_t bits) : bits_(bits) {}
  Value(std::uint64_t payload, Kind kind) : bits_(payload + static_cast<std::uint64_t>(kind)) {}
  static Value reference(void* address, Kind kind) {
    return {reinterpret_cast<std::uintptr_t>(address), kind};
  }
  // A subtraction, unlike a mask, folds into the offset of the load that follows.
  template <typename T>
  T* target(Kind kind) const {
    return reinterpret_cast<T*>(bits_ - static_cast<std::uint64_t>(kind));
  }

  std::uint64_t bits_ = 0;
};

static_assert(sizeof(Value) == 8);

}  // namespace strbench::objects
