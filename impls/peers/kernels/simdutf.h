// simdutf's routines as kernels. Each is one virtual call on the implementation for the same ISA.
// Like ours, the conversions are those that trust their input.
#pragma once

#include <simdutf.h>

#include <array>
#include <bit>
#include <cstddef>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>

#include "impls/kernels/kernels.h"

namespace strbench {

class SimdutfKernels {
 public:
  static std::optional<SimdutfKernels> at(const Isa& isa) {
    // The UTF-16 routines below are the little-endian ones.
    if (std::endian::native != std::endian::little) return std::nullopt;
    for (const auto& [ours, theirs] : kLevels) {
      if (isa.name != ours) continue;
      const auto* library = simdutf::get_available_implementations()[theirs];
      if (library != nullptr && library->supported_by_runtime_system())
        return SimdutfKernels(library);
    }
    return std::nullopt;
  }

  bool is_ascii(const char* bytes, std::size_t size) const {
    return library_->validate_ascii(bytes, size);
  }
  Utf8Scan scan_utf8(const char* bytes, std::size_t size) const {
    if (!library_->validate_utf8(bytes, size)) return {CodeRange::kBroken, 0};
    const std::size_t count = count_utf8(bytes, size);
    return {count == size ? CodeRange::kAscii : CodeRange::kValid, count};
  }
  std::size_t count_utf8(const char* bytes, std::size_t size) const {
    return library_->count_utf8(bytes, size);
  }

  void widen(const char* latin1, std::size_t size, char16_t* out) const {
    std::ignore = library_->convert_latin1_to_utf16le(latin1, size, out);
  }
  void narrow(const char16_t* units, std::size_t size, char* out) const {
    std::ignore = library_->convert_valid_utf16le_to_latin1(units, size, out);
  }
  std::size_t latin1_to_utf8(const char* latin1, std::size_t size, char* out) const {
    return library_->convert_latin1_to_utf8(latin1, size, out);
  }
  std::size_t utf8_to_latin1(const char* utf8, std::size_t size, char* out) const {
    return library_->convert_valid_utf8_to_latin1(utf8, size, out);
  }
  std::size_t utf8_to_utf16(const char* utf8, std::size_t size, char16_t* out) const {
    return library_->convert_valid_utf8_to_utf16le(utf8, size, out);
  }
  std::size_t utf16_to_utf8(const char16_t* units, std::size_t size, char* out) const {
    return library_->convert_valid_utf16le_to_utf8(units, size, out);
  }

 private:
  static constexpr std::array<std::pair<std::string_view, const char*>, 4> kLevels = {
      {{"avx512", "icelake"}, {"avx2", "haswell"}, {"sse4", "westmere"}, {"neon", "arm64"}}};

  explicit SimdutfKernels(const simdutf::implementation* library) : library_(library) {}

  const simdutf::implementation* library_;
};

}  // namespace strbench
