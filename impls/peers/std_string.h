// std::string, the baseline: one buffer that doubles, short contents inline, nothing shared.
//
// It wins at appending and at reading ASCII. It loses where a copy, a slice or a concat is long,
// and where wide text is counted or indexed.
#pragma once

#include <functional>
#include <string>

#include "impls/peers/contiguous_library.h"
#include "impls/peers/peer_text.h"

namespace strbench {

using StdString = PeerText<ContiguousLibrary<std::string, std::hash<std::string>>>;

static_assert(sizeof(StdString) == sizeof(std::string) + sizeof(void*));

}  // namespace strbench
