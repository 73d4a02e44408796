// An object as a boost::container::flat_map: a sorted array of pairs, searched by halves.
#pragma once

#include <boost/container/flat_map.hpp>
#include <functional>
#include <utility>

#include "impls/peers/map_model.h"

namespace strbench::objects {

using BoostMapModel =
    MapModel<boost::container::flat_map<Symbol, Value, std::less<>,
                                        ArenaAllocator<std::pair<Symbol, Value>>>>;

}  // namespace strbench::objects
