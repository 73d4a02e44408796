// An object as an absl::flat_hash_map: open addressing, probed a group of slots at a time.
#pragma once

#include <absl/container/flat_hash_map.h>

#include <functional>
#include <utility>

#include "impls/peers/map_model.h"

namespace strbench::objects {

using AbslMapModel =
    MapModel<absl::flat_hash_map<Symbol, Value, absl::Hash<Symbol>, std::equal_to<>,
                                 ArenaAllocator<std::pair<const Symbol, Value>>>>;

}  // namespace strbench::objects
