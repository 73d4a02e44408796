// `coder-variant` makes the coder part of the type: a std::variant, chosen from by std::visit.
//
// Wins: the compiler checks that every coder and pair of coders is handled.
// Loses: the standard library decides whether a visit is a branch or a call through a table.
#pragma once

#include <variant>

#include "impls/coders/coded_text.h"

namespace strbench::coders {

class VariantText {
 public:
  VariantText(std::string_view bytes, Coder coder)
      : coded_(coder == Coder::kLatin1 ? Choice(Latin1{bytes}) : Choice(Utf16{bytes})) {}

  std::size_t length() const {
    return std::visit([](auto text) { return text.length(); }, coded_);
  }
  char32_t at(std::size_t position) const {
    return std::visit([position](auto text) { return text.at(position); }, coded_);
  }
  // Nested, since libstdc++ makes branches of a visit to one variant but a table of a visit to two.
  int compare(const VariantText& other) const {
    const auto compare_with_other = [&other](auto a) {
      return std::visit([a](auto b) { return a.compare(b); }, other.coded_);
    };
    return std::visit(compare_with_other, coded_);
  }

 private:
  using Choice = std::variant<Latin1, Utf16>;

  Choice coded_;
};

}  // namespace strbench::coders
