#include "impls/kernels/kernels.h"

#include <algorithm>
#include <vector>

#include "impls/kernels/scalar.h"
#include "impls/kernels/vector.h"
#include "impls/kernels/word.h"

namespace strbench {

// A constant, so that strings work even in the earliest static initialiser.
constinit Kernels detail::active_kernels = scalar::kKernels;

namespace {

constinit Isa active_isa = {};

std::vector<Isa> list_isas() {
  std::vector<Isa> isas;
  for (const Isa& isa : vector_isas()) {
    const bool better_variant_listed = std::ranges::count(isas, isa.name, &Isa::name) > 0;
    if (!better_variant_listed) isas.push_back(isa);
  }
  isas.push_back({"word", "", sizeof(std::uint64_t), word_kernels()});
  isas.push_back({"scalar", "", 1, scalar::kKernels});
  return isas;
}

// It runs before ordinary static initialisers, and lies beside the table so that a program which
// uses the table links it too.
[[gnu::constructor(101)]] void select_best_isa() { select_isa(supported_isas().front()); }

}  // namespace

std::span<const Isa> supported_isas() {
  static const std::vector<Isa> isas = list_isas();
  return isas;
}

void select_isa(const Isa& isa) {
  active_isa = isa;
  detail::active_kernels = isa.kernels;
}

const Isa& selected_isa() { return active_isa; }

}  // namespace strbench
