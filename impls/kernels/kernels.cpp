#include "impls/kernels/kernels.h"

#include <vector>

#include "impls/kernels/scalar.h"

namespace strbench {

// A constant, so that strings work even in the earliest static initialiser.
constinit Kernels detail::active_kernels = scalar::kKernels;

namespace {

constinit Isa active_isa = {};

// It runs before ordinary static initialisers, and lies beside the table so that a program which
// uses the table links it too.
[[gnu::constructor(101)]] void select_best_isa() { select_isa(supported_isas().front()); }

}  // namespace

std::span<const Isa> supported_isas() {
  static const std::vector<Isa> isas = {{"scalar", "", 1, scalar::kKernels}};
  return isas;
}

void select_isa(const Isa& isa) {
  active_isa = isa;
  detail::active_kernels = isa.kernels;
}

const Isa& selected_isa() { return active_isa; }

}  // namespace strbench
