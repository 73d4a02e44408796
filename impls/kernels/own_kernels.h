// Our kernels as a contender, in the shape that the adapters over other libraries have.
#pragma once

#include <optional>

#include "impls/kernels/kernels.h"

namespace strbench {

struct OwnKernels : Kernels {
  static std::optional<OwnKernels> at(const Isa& isa) { return OwnKernels{isa.kernels}; }
};

}  // namespace strbench
