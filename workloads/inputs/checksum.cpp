#include "workloads/inputs/checksum.h"

#include <zlib.h>

#include <array>
#include <cstdio>

namespace strbench {

void Checksum::add(std::string_view bytes) {
  // Given a null pointer, zlib starts afresh.
  if (bytes.empty()) return;
  const auto* data = reinterpret_cast<const Bytef*>(bytes.data());
  crc_ = static_cast<std::uint32_t>(crc32_z(crc_, data, bytes.size()));
}

void Checksum::add(std::uint64_t number) {
  std::array<char, 8> bytes{};
  for (char& byte : bytes) {
    byte = static_cast<char>(number & 0xFF);
    number >>= 8;
  }
  add({bytes.data(), bytes.size()});
}

std::string Checksum::hex() const {
  std::array<char, 9> digits{};
  std::snprintf(digits.data(), digits.size(), "%08x", crc_);
  return digits.data();
}

}  // namespace strbench
