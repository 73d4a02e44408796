// Counts a string's calls to one kernel, so that a test can tell whether it read its contents.
#pragma once

#include <cstddef>

#include "impls/kernels/kernels.h"

namespace strbench {

template <auto Kernels::* Kernel, typename Use>
std::size_t calls_to(Use use) {
  static std::size_t calls = 0;
  static const Isa counting = [] {
    Isa isa = supported_isas().front();
    isa.kernels.*Kernel = [](auto... arguments) {
      ++calls;
      return (supported_isas().front().kernels.*Kernel)(arguments...);
    };
    return isa;
  }();
  const Isa& before = selected_isa();
  select_isa(counting);
  calls = 0;
  use();
  select_isa(before);
  return calls;
}

}  // namespace strbench
