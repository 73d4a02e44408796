// `hybrid` with its limits so low that short strings make deep trees, and every scan an index.
#pragma once

#include "impls/strings/hybrid.h"

namespace strbench {

inline constexpr hybrid::Limits kTinyLimits{
    .fan_out = 3, .small = 24, .copy = 26, .leaf = 32, .patience = 0};

using TinyHybrid = hybrid::String<kTinyLimits>;

}  // namespace strbench
