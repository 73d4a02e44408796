// The kernels that compare and search, on a text and a slightly changed copy of it.
#include <algorithm>

#include "tests/fuzz/agree.h"

namespace strbench::fuzz {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  Sample sample(data, size);
  const std::size_t skew = sample.take_byte();
  const std::size_t other_skew = sample.take_byte();
  const std::size_t changed = sample.take_number() % (size + 1);
  const std::size_t start = sample.take_number();
  const std::size_t length = sample.take_byte();

  const auto copy_of = [&]<typename Unit>(const Exact<Unit>& text) {
    Exact<Unit> copy = sample.text<Unit>(other_skew);
    if (changed < text.size()) copy.data()[changed] ^= 1 << length % (8 * sizeof(Unit));
    return copy;
  };
  const auto needle_from = [&]<typename Unit>(const Exact<Unit>& text) {
    const std::size_t from = start % (text.size() + 1);
    return Exact<Unit>(text.data() + from, std::min(length, text.size() - from) * sizeof(Unit), 0);
  };

  const auto a = sample.text<char>(skew);
  const auto b = copy_of(a);
  const auto needle = needle_from(b);
  agree("equal", [&](const Kernels& k) { return k.equal(a.data(), b.data(), a.size()); });
  agree("mismatch_8_8",
        [&](const Kernels& k) { return k.mismatch_8_8(a.data(), b.data(), a.size()); });
  agree("find_8", [&](const Kernels& k) {
    return k.find_8(a.data(), a.size(), needle.data(), needle.size());
  });

  const std::u16string blank(a.size(), 0);
  const Exact<char16_t> widened(blank.data(), 2 * a.size(), other_skew % 64);
  scalar::widen(b.data(), b.size(), widened.data());
  agree("mismatch_8_16",
        [&](const Kernels& k) { return k.mismatch_8_16(a.data(), widened.data(), a.size()); });

  const auto c = sample.text<char16_t>(skew);
  const auto d = copy_of(c);
  const auto wide_needle = needle_from(d);
  agree("mismatch_16_16",
        [&](const Kernels& k) { return k.mismatch_16_16(c.data(), d.data(), c.size()); });
  agree("find_16", [&](const Kernels& k) {
    return k.find_16(c.data(), c.size(), wide_needle.data(), wide_needle.size());
  });
  return 0;
}

}  // namespace strbench::fuzz
