// The kernels that write, on the valid part of any bytes.
#include <string_view>
#include <type_traits>
#include <vector>

#include "impls/kernels/utf8.h"
#include "tests/fuzz/agree.h"

namespace strbench::fuzz {
namespace {

std::string valid_part(std::string_view bytes) {
  std::string valid;
  while (!bytes.empty()) {
    const std::size_t width = utf8::valid_width(bytes);
    valid += bytes.substr(0, width);
    bytes.remove_prefix(width == 0 ? 1 : width);
  }
  return valid;
}

// Gives each ISA exactly the room that the scalar kernel used, and returns that one's output.
template <typename Result, typename From, typename To>
Exact<To> converted(const char* what, Result (*Kernels::*kernel)(const From*, std::size_t, To*),
                    const Exact<From>& from, std::size_t skew) {
  const auto run = [&](const Kernels& k, To* out) {
    if constexpr (std::is_void_v<Result>) {
      (k.*kernel)(from.data(), from.size(), out);
      return from.size();
    } else {
      return (k.*kernel)(from.data(), from.size(), out);
    }
  };
  const std::vector<To> blank(3 * from.size() + 1);
  std::vector<To> expected = blank;
  const std::size_t bytes = run(scalar::kKernels, expected.data()) * sizeof(To);
  agree(what, [&](const Kernels& k) {
    const Exact<To> out(blank.data(), bytes, skew);
    return std::basic_string<To>(out.data(), run(k, out.data()));
  });
  return {expected.data(), bytes, skew};
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Sample sample(data, size);
  const std::size_t skew = sample.take_byte() % 64;
  const auto bytes = sample.text<char>(sample.take_byte());

  const auto widened = converted("widen", &Kernels::widen, bytes, skew);
  converted("narrow", &Kernels::narrow, widened, skew);
  converted("utf16_to_utf8", &Kernels::utf16_to_utf8, widened, skew);
  const auto encoded = converted("latin1_to_utf8", &Kernels::latin1_to_utf8, bytes, skew);
  converted("utf8_to_latin1", &Kernels::utf8_to_latin1, encoded, skew);

  const std::string valid = valid_part({bytes.data(), bytes.size()});
  const Exact<char> utf8(valid.data(), valid.size(), skew);
  agree("scan_utf8", [&](const Kernels& k) { return k.scan_utf8(utf8.data(), utf8.size()).count; });
  const auto utf16 = converted("utf8_to_utf16", &Kernels::utf8_to_utf16, utf8, skew);
  converted("utf16_to_utf8", &Kernels::utf16_to_utf8, utf16, skew);
  return 0;
}

}  // namespace strbench::fuzz
