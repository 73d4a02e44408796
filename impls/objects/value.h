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
  // References have bit 2 set, so that a write barrier dismisses the others with one test.
  enum class Kind : std::uint8_t {
    kNil = 0,
    kInteger = 1,
    kSymbol = 2,
    kString = 4,
    kArray = 5,
    kHash = 6,
    kObject = 7,
  };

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

  static Value from_bits(std::uint64_t bits) { return {bits, Kind::kNil}; }
  std::uint64_t bits() const { return bits_; }

  Kind kind() const { return static_cast<Kind>(bits_ % (1U << kKindBits)); }
  bool is_nil() const { return bits_ == 0; }
  bool is_reference() const { return (bits_ & static_cast<std::uint64_t>(Kind::kString)) != 0; }

  // None of these checks the kind.
  std::int64_t as_integer() const { return static_cast<std::int64_t>(bits_) >> kKindBits; }
  Symbol as_symbol() const { return static_cast<Symbol>(bits_ >> kKindBits); }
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
