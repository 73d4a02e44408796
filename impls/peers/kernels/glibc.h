// glibc's routines as kernels. It picks their ISA itself, so they stand under the CPU's best.
#pragma once

#include <cstddef>
#include <optional>

#include "impls/kernels/kernels.h"

namespace strbench {

class GlibcKernels {
 public:
  static std::optional<GlibcKernels> at(const Isa& isa);

  bool equal(const char* a, const char* b, std::size_t size) const {
    return memcmp_(a, b, size) == 0;
  }
  std::size_t find_8(const char* text, std::size_t size, const char* needle,
                     std::size_t length) const {
    const auto* match = static_cast<const char*>(memmem_(text, size, needle, length));
    return match == nullptr ? kNotFound : match - text;
  }

 private:
  int (*memcmp_)(const void*, const void*, std::size_t) = nullptr;
  void* (*memmem_)(const void*, std::size_t, const void*, std::size_t) = nullptr;
};

}  // namespace strbench
