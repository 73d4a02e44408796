// The kernels in Highway, compiled for each of its targets.
#pragma once

#include <string_view>
#include <vector>

#include "impls/kernels/kernels.h"

namespace strbench {

// One for each target that this CPU runs, best first. Variants of one ISA share its name.
std::vector<Isa> vector_isas();

// The targets that this build has and this CPU lacks.
std::vector<std::string_view> unsupported_targets();

}  // namespace strbench
