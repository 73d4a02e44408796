// Everything that there is to test on this CPU.
#pragma once

#include <algorithm>
#include <vector>

#include "impls/kernels/kernels.h"
#include "impls/kernels/vector.h"

namespace strbench {

// supported_isas(), and then the variants that it leaves out for a better one of the same name.
// Those run on older CPUs, and may have code of their own.
inline const std::vector<Isa>& all_isas() {
  static const std::vector<Isa> all = [] {
    std::vector<Isa> isas(supported_isas().begin(), supported_isas().end());
    for (const Isa& variant : vector_isas()) {
      if (std::ranges::count(isas, variant.target, &Isa::target) == 0) isas.push_back(variant);
    }
    return isas;
  }();
  return all;
}

}  // namespace strbench
