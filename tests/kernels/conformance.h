// What any contender of the kernel.* workloads must do: stand under an ISA only if it has code for
// it. The worker checks each one's answers by their digests.
#pragma once

#include <gtest/gtest.h>

#include <concepts>

#include "impls/kernels/kernels.h"
#include "impls/kernels/own_kernels.h"

namespace strbench::kernel_workloads {

template <typename K>
class Conformance : public testing::Test {};
TYPED_TEST_SUITE_P(Conformance);

// A peer's vector code would otherwise be reported as plain code.
TYPED_TEST_P(Conformance, OnlyOursStandsUnderAPlainIsaBelowTheBest) {
  for (const Isa& isa : supported_isas().subspan(1)) {
    if (!isa.target.empty()) continue;
    EXPECT_EQ(TypeParam::at(isa).has_value(), (std::same_as<TypeParam, OwnKernels>)) << isa.name;
  }
}

REGISTER_TYPED_TEST_SUITE_P(Conformance, OnlyOursStandsUnderAPlainIsaBelowTheBest);

}  // namespace strbench::kernel_workloads
