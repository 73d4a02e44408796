// The ISA `word`: the ASCII check, the count and the offset eight bytes at a time in an ordinary
// register, which is how MRI does them. The scan skips leading ASCII so too; all else is scalar.
#pragma once

#include "impls/kernels/kernels.h"

namespace strbench {

Kernels word_kernels();

}  // namespace strbench
