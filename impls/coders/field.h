// `coder-field` is JDK 9's choice: a byte beside the data, tested where it is used.
//
// Wins: the routines are inlined, and the length needs no branch at all.
// Loses: a third coder would touch every operation.
#pragma once

#include "impls/coders/coded_text.h"

namespace strbench::coders {

class FieldText {
 public:
  FieldText(std::string_view bytes, Coder coder) : bytes_(bytes), coder_(coder) {}

  std::size_t length() const { return bytes_.size() >> units::shift_of(coder_); }
  char32_t at(std::size_t position) const {
    return narrow() ? Latin1{bytes_}.at(position) : Utf16{bytes_}.at(position);
  }
  int compare(const FieldText& other) const {
    if (coder_ == other.coder_) {
      return narrow() ? Latin1{bytes_}.compare(Latin1{other.bytes_})
                      : Utf16{bytes_}.compare(Utf16{other.bytes_});
    }
    return narrow() ? Latin1{bytes_}.compare(Utf16{other.bytes_})
                    : Utf16{bytes_}.compare(Latin1{other.bytes_});
  }

 private:
  bool narrow() const { return coder_ == Coder::kLatin1; }

  std::string_view bytes_;
  Coder coder_;
};

}  // namespace strbench::coders
