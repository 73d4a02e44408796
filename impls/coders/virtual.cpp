#include "impls/coders/virtual.h"

namespace strbench::coders {
namespace {

// Out of the header, so that no caller's compiler can guess the target and inline it.
template <typename Own>
class CoderFor final : public VirtualCoder {
 public:
  std::size_t length(std::string_view bytes) const override { return Own{bytes}.length(); }
  char32_t at(std::string_view bytes, std::size_t position) const override {
    return Own{bytes}.at(position);
  }
  int compare(std::string_view left, std::string_view right,
              const VirtualCoder& right_coder) const override {
    return right_coder.compare(Own{left}, right);
  }
  int compare(Latin1 left, std::string_view right) const override {
    return left.compare(Own{right});
  }
  int compare(Utf16 left, std::string_view right) const override {
    return left.compare(Own{right});
  }
};

constexpr CoderFor<Latin1> kLatin1Coder;
constexpr CoderFor<Utf16> kUtf16Coder;

}  // namespace

const VirtualCoder& VirtualCoder::of(Coder coder) {
  if (coder == Coder::kLatin1) return kLatin1Coder;
  return kUtf16Coder;
}

}  // namespace strbench::coders
