#include "impls/peers/kernels/glibc.h"

#include <cstring>

namespace strbench {

std::optional<GlibcKernels> GlibcKernels::at([[maybe_unused]] const Isa& isa) {
#ifdef __GLIBC__
  if (isa.name == supported_isas().front().name) {
    GlibcKernels glibc;
    glibc.memcmp_ = memcmp;
    glibc.memmem_ = memmem;
    return glibc;
  }
#endif
  return std::nullopt;
}

}  // namespace strbench
