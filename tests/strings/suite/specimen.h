// A string under test with its type erased, so that the suite is compiled once for all contenders.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "impls/strings/text.h"

namespace strbench::strings {

class Specimen;
using Owned = std::unique_ptr<Specimen>;

// Each function does what its namesake in impls/strings/text.h does. Arguments are of one Species.
class Specimen {
 public:
  virtual ~Specimen() = default;

  virtual Owned copy() const = 0;
  virtual Owned move_out() = 0;
  virtual void assign(const Specimen& source) = 0;
  virtual void move_assign(Specimen& source) = 0;

  virtual std::string written() const = 0;
  virtual std::size_t length() const = 0;
  virtual char32_t at(std::size_t index) const = 0;
  virtual char32_t last() const = 0;
  virtual Owned concat(const Specimen& right) const = 0;
  virtual Owned repeat(std::size_t times) const = 0;
  virtual void append(const Specimen& tail) = 0;
  virtual Owned substring(std::size_t position, std::size_t count) const = 0;
  virtual void splice(std::size_t position, std::size_t count, const Specimen& insert) = 0;
  virtual void detach() = 0;
  virtual bool equals(const Specimen& other) const = 0;
  virtual int compare(const Specimen& other) const = 0;
  virtual std::size_t hash() const = 0;
  virtual std::size_t find(const Specimen& needle, std::size_t from) const = 0;

  // These two do nothing unless the type is an InspectedText.
  virtual void describe(Outline& outline) const = 0;
  virtual void check_invariants() const = 0;

  // The rest throw std::logic_error where the type lacks the refinement.
  virtual Encoding encoding() const = 0;
  virtual CodeRange code_range() const = 0;
  virtual std::size_t byte_size() const = 0;
  virtual std::uint8_t byte_at(std::size_t index) const = 0;
  virtual Owned byte_slice(std::size_t position, std::size_t count) const = 0;
  virtual void set_byte(std::size_t index, std::uint8_t byte) = 0;
  virtual void force_encoding(Encoding encoding) = 0;

  // What each call of with_utf16's receiver was given.
  virtual std::vector<std::u16string> utf16_calls() const = 0;
};

class Interner {
 public:
  virtual ~Interner() = default;
  virtual Owned intern(const Specimen& text) = 0;
};

struct Refinements {
  bool bytes;
  bool interned;
  bool built;
  bool utf16;
  bool inspected;
};

// A type under test.
class Species {
 public:
  virtual ~Species() = default;

  virtual Refinements refinements() const = 0;
  virtual Owned empty() const = 0;
  virtual Owned from_utf8(std::string_view utf8) const = 0;

  virtual Owned from_bytes(std::string_view bytes, Encoding encoding) const = 0;
  virtual Owned build(std::span<const Specimen* const> pieces) const = 0;
  virtual std::unique_ptr<Interner> interner() const = 0;
};

}  // namespace strbench::strings
