// StringZilla's routines as kernels, chosen as its own dispatcher would choose them on a CPU whose
// best ISA is the given one.
#pragma once

// Each backend turns on the instructions that it needs, but only if it is asked for.
#if defined(__x86_64__)
#define SZ_USE_ICELAKE 1
#elif defined(__aarch64__)
#define SZ_USE_NEON 1
#endif
#include <stringzilla/compare.h>
#include <stringzilla/find.h>
#include <stringzilla/utf8_runes.h>

#include <cstddef>
#include <optional>

#include "impls/kernels/kernels.h"

namespace strbench {

class StringZillaKernels {
 public:
  static std::optional<StringZillaKernels> at([[maybe_unused]] const Isa& isa) {
#if defined(__x86_64__)
    // Highway's plain AVX3 is Skylake's level, and its other variants are at least Ice Lake's.
    if (isa.target == "AVX3") {
      return StringZillaKernels(sz_utf8_count_haswell, sz_utf8_seek_haswell, sz_equal_skylake,
                                sz_find_skylake);
    }
    if (isa.name == "avx512") {
      return StringZillaKernels(sz_utf8_count_icelake, sz_utf8_seek_icelake, sz_equal_skylake,
                                sz_find_skylake);
    }
    if (isa.name == "avx2") {
      return StringZillaKernels(sz_utf8_count_haswell, sz_utf8_seek_haswell, sz_equal_haswell,
                                sz_find_haswell);
    }
    if (isa.name == "sse4") {
      return StringZillaKernels(sz_utf8_count_serial, sz_utf8_seek_serial, sz_equal_westmere,
                                sz_find_westmere);
    }
#elif defined(__aarch64__)
    if (isa.name == "neon") {
      return StringZillaKernels(sz_utf8_count_neon, sz_utf8_seek_neon, sz_equal_neon, sz_find_neon);
    }
#endif
    return std::nullopt;
  }

  std::size_t count_utf8(const char* bytes, std::size_t size) const { return count_(bytes, size); }
  std::size_t offset_utf8(const char* bytes, std::size_t size, std::size_t index) const {
    const char* start = seek_(bytes, size, index);
    return start == nullptr ? size : start - bytes;
  }
  bool equal(const char* a, const char* b, std::size_t size) const {
    return equal_(a, b, size) == sz_true_k;
  }
  std::size_t find_8(const char* text, std::size_t size, const char* needle,
                     std::size_t length) const {
    const char* match = find_(text, size, needle, length);
    return match == nullptr ? kNotFound : match - text;
  }

 private:
  StringZillaKernels(sz_utf8_count_t count, sz_utf8_seek_t seek, sz_equal_t equal, sz_find_t find)
      : count_(count), seek_(seek), equal_(equal), find_(find) {}

  sz_utf8_count_t count_;
  sz_utf8_seek_t seek_;
  sz_equal_t equal_;
  sz_find_t find_;
};

}  // namespace strbench
