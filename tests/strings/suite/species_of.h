// The only part of the suite that is compiled for each contender. It forwards, and checks nothing.
#pragma once

#include <stdexcept>
#include <utility>

#include "tests/strings/suite/specimen.h"

namespace strbench::strings {

[[noreturn]] inline void lacks_refinement() { throw std::logic_error("no such refinement"); }

template <Text S>
class SpecimenOf final : public Specimen {
 public:
  explicit SpecimenOf(S text) : text_(std::move(text)) {}

  static Owned own(S text) { return Owned(new SpecimenOf(std::move(text))); }
  static const S& of(const Specimen& other) { return static_cast<const SpecimenOf&>(other).text_; }

  Owned copy() const override { return own(text_); }
  Owned move_out() override { return own(std::move(text_)); }
  void assign(const Specimen& source) override { text_ = of(source); }
  void move_assign(Specimen& source) override {
    text_ = std::move(static_cast<SpecimenOf&>(source).text_);
  }

  std::string written() const override {
    std::string bytes;
    text_.write_utf8([&](std::string_view chunk) { bytes += chunk; });
    return bytes;
  }
  std::size_t length() const override { return text_.length(); }
  char32_t at(std::size_t index) const override { return text_.at(index); }
  char32_t last() const override { return text_.last(); }
  Owned concat(const Specimen& right) const override { return own(text_ + of(right)); }
  Owned repeat(std::size_t times) const override { return own(text_.repeat(times)); }
  void append(const Specimen& tail) override { text_.append(of(tail)); }
  Owned substring(std::size_t position, std::size_t count) const override {
    return own(text_.substring(position, count));
  }
  void splice(std::size_t position, std::size_t count, const Specimen& insert) override {
    text_.splice(position, count, of(insert));
  }
  void detach() override { text_.detach(); }
  bool equals(const Specimen& other) const override { return text_ == of(other); }
  int compare(const Specimen& other) const override { return text_.compare(of(other)); }
  std::size_t hash() const override { return text_.hash(); }
  std::size_t find(const Specimen& needle, std::size_t from) const override {
    return text_.find(of(needle), from);
  }

  void describe(Outline& outline) const override {
    if constexpr (InspectedText<S>) text_.describe(outline);
  }
  void check_invariants() const override {
    if constexpr (InspectedText<S>) text_.check_invariants();
  }

  Encoding encoding() const override {
    if constexpr (ByteText<S>) return text_.encoding();
    lacks_refinement();
  }
  CodeRange code_range() const override {
    if constexpr (ByteText<S>) return text_.code_range();
    lacks_refinement();
  }
  std::size_t byte_size() const override {
    if constexpr (ByteText<S>) return text_.byte_size();
    lacks_refinement();
  }
  std::uint8_t byte_at(std::size_t index) const override {
    if constexpr (ByteText<S>) return text_.byte_at(index);
    lacks_refinement();
  }
  Owned byte_slice(std::size_t position, std::size_t count) const override {
    if constexpr (ByteText<S>) return own(text_.byte_slice(position, count));
    lacks_refinement();
  }
  void set_byte(std::size_t index, std::uint8_t byte) override {
    if constexpr (ByteText<S>) return text_.set_byte(index, byte);
    lacks_refinement();
  }
  void force_encoding(Encoding encoding) override {
    if constexpr (ByteText<S>) return text_.force_encoding(encoding);
    lacks_refinement();
  }

  std::vector<std::u16string> utf16_calls() const override {
    if constexpr (Utf16Text<S>) {
      std::vector<std::u16string> calls;
      text_.with_utf16([&](std::u16string_view units) { calls.emplace_back(units); });
      return calls;
    }
    lacks_refinement();
  }

 private:
  S text_;
};

template <InternedText S>
class InternerOf final : public Interner {
 public:
  Owned intern(const Specimen& text) override {
    return SpecimenOf<S>::own(table_.intern(SpecimenOf<S>::of(text)));
  }

 private:
  S::InternTable table_;
};

template <Text S>
class SpeciesOf final : public Species {
 public:
  Refinements refinements() const override {
    return {.bytes = ByteText<S>,
            .interned = InternedText<S>,
            .built = BuiltText<S>,
            .utf16 = Utf16Text<S>,
            .inspected = InspectedText<S>};
  }

  Owned empty() const override { return SpecimenOf<S>::own(S{}); }
  Owned from_utf8(std::string_view utf8) const override {
    return SpecimenOf<S>::own(S::from_utf8(utf8));
  }

  Owned from_bytes(std::string_view bytes, Encoding encoding) const override {
    if constexpr (ByteText<S>) return SpecimenOf<S>::own(S::from_bytes(bytes, encoding));
    lacks_refinement();
  }

  Owned build(std::span<const Specimen* const> pieces) const override {
    if constexpr (BuiltText<S>) {
      typename S::Builder builder;
      for (const Specimen* piece : pieces) builder.append(SpecimenOf<S>::of(*piece));
      return SpecimenOf<S>::own(std::move(builder).build());
    }
    lacks_refinement();
  }

  std::unique_ptr<Interner> interner() const override {
    if constexpr (InternedText<S>) return std::make_unique<InternerOf<S>>();
    lacks_refinement();
  }
};

}  // namespace strbench::strings
