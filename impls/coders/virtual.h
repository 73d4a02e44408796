// `coder-virtual` points at a coder object and calls its virtual methods; a comparison calls twice,
// once for each side. The calls stay calls, as at a site that a JIT compiler has not inlined.
//
// Wins: no caller changes when a coder is added.
// Loses: two dependent loads and an indirect call, for even the smallest operation.
#pragma once

#include "impls/coders/coded_text.h"

namespace strbench::coders {

class VirtualCoder {
 public:
  static const VirtualCoder& of(Coder coder);

  virtual std::size_t length(std::string_view bytes) const = 0;
  virtual char32_t at(std::string_view bytes, std::size_t position) const = 0;
  virtual int compare(std::string_view left, std::string_view right,
                      const VirtualCoder& right_coder) const = 0;
  // The second call of a comparison, on the right side's coder.
  virtual int compare(Latin1 left, std::string_view right) const = 0;
  virtual int compare(Utf16 left, std::string_view right) const = 0;

 protected:
  ~VirtualCoder() = default;
};

class VirtualText {
 public:
  VirtualText(std::string_view bytes, Coder coder)
      : bytes_(bytes), coder_(&VirtualCoder::of(coder)) {}

  std::size_t length() const { return coder_->length(bytes_); }
  char32_t at(std::size_t position) const { return coder_->at(bytes_, position); }
  int compare(const VirtualText& other) const {
    return coder_->compare(bytes_, other.bytes_, *other.coder_);
  }

 private:
  std::string_view bytes_;
  const VirtualCoder* coder_;
};

}  // namespace strbench::coders
