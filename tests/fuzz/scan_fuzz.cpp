// The kernels that classify, count and hash, on any bytes.
#include <utility>

#include "tests/fuzz/agree.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using strbench::Kernels;
  using strbench::fuzz::agree;
  strbench::fuzz::Sample sample(data, size);
  const std::size_t skew = sample.take_byte();
  const std::size_t index = sample.take_number() % (size + 1);
  const auto bytes = sample.text<char>(skew);
  const auto units = sample.text<char16_t>(skew);

  agree("scan_utf8", [&](const Kernels& k) {
    const strbench::Utf8Scan scan = k.scan_utf8(bytes.data(), bytes.size());
    return std::pair(scan.range, scan.count);
  });
  agree("is_ascii", [&](const Kernels& k) { return k.is_ascii(bytes.data(), bytes.size()); });
  agree("max_byte", [&](const Kernels& k) { return k.max_byte(bytes.data(), bytes.size()); });
  agree("count_utf8", [&](const Kernels& k) { return k.count_utf8(bytes.data(), bytes.size()); });
  agree("utf16_length",
        [&](const Kernels& k) { return k.utf16_length(bytes.data(), bytes.size()); });
  agree("offset_utf8",
        [&](const Kernels& k) { return k.offset_utf8(bytes.data(), bytes.size(), index); });
  agree("hash31_8",
        [&](const Kernels& k) { return k.hash31_8(index, bytes.data(), bytes.size()); });

  agree("fits_latin1", [&](const Kernels& k) { return k.fits_latin1(units.data(), units.size()); });
  agree("count_utf16", [&](const Kernels& k) { return k.count_utf16(units.data(), units.size()); });
  agree("offset_utf16",
        [&](const Kernels& k) { return k.offset_utf16(units.data(), units.size(), index / 2); });
  agree("hash31_16",
        [&](const Kernels& k) { return k.hash31_16(index, units.data(), units.size()); });
  return 0;
}
