// Unites equal ropes, so that comparing two of them is a comparison of pointers or of hashes.
#pragma once

#include <absl/container/flat_hash_set.h>

#include "impls/strings/mixed_hash.h"

namespace strbench {

// It keeps its strings for as long as it lives. One thread uses it at a time.
template <typename Rope>
class RopeInternTable {
 public:
  Rope intern(const Rope& text) {
    if (const auto found = ropes_.find(text); found != ropes_.end()) return *found;
    // A leaf, so that the table holds no tree and no larger parent.
    Rope leaf = text;
    leaf.detach();
    // A small table hashes nothing, and a handle that caches its hash must have it before copies.
    static_cast<void>(leaf.hash());
    ropes_.insert(leaf);
    return leaf;
  }

 private:
  // Interning must not change the encoding of ASCII text.
  struct Same {
    bool operator()(const Rope& a, const Rope& b) const {
      return a.encoding() == b.encoding() && a == b;
    }
  };

  absl::flat_hash_set<Rope, MixedHash, Same> ropes_;
};

}  // namespace strbench
