// The one hash map that every contender's strings are put in.
#pragma once

#include <absl/container/flat_hash_map.h>
#include <absl/hash/hash.h>

#include <cstddef>

#include "impls/strings/text.h"

namespace strbench::strings {

// The runtimes' own hashes have few or weak high bits, and abseil's map needs all 64.
struct MixedHash {
  template <Text S>
  std::size_t operator()(const S& text) const {
    return absl::Hash<std::size_t>()(text.hash());
  }
};

template <Text S>
using TextMap = absl::flat_hash_map<S, std::size_t, MixedHash>;

}  // namespace strbench::strings
