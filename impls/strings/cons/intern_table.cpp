#include <absl/container/flat_hash_set.h>

#include <array>
#include <limits>
#include <stdexcept>

#include "impls/strings/cons/cons.h"
#include "impls/strings/shared/mixed_hash.h"

namespace strbench {
namespace {

// V8 has one table, so one bit marks its strings. Here two internalized strings are known to differ
// only if they are from the same table, so each table has an id to mark its strings with.
constinit std::array<bool, std::numeric_limits<std::uint8_t>::max() + 1> id_in_use{};

std::uint8_t claim_id() {
  for (std::size_t id = v8::Node::kNoTable + 1; id < id_in_use.size(); ++id) {
    if (!std::exchange(id_in_use[id], true)) return static_cast<std::uint8_t>(id);
  }
  throw std::length_error("more than 255 string tables at once");
}

// Unlike `==`, the string table always tries the hashes first.
struct SameEntry {
  bool operator()(const ConsString& a, const ConsString& b) const {
    return a.hash() == b.hash() && a == b;
  }
};

}  // namespace

struct ConsString::InternTable::Entries {
  absl::flat_hash_set<ConsString, MixedHash, SameEntry> strings;
};

ConsString::InternTable::InternTable() : entries_(std::make_unique<Entries>()), id_(claim_id()) {}

ConsString::InternTable::~InternTable() {
  for (const ConsString& entry : entries_->strings) entry.node_->table = Node::kNoTable;
  id_in_use[id_] = false;
}

ConsString ConsString::InternTable::look_up(const ConsString& text) {
  const units::Run run = text.flat();
  // The empty string and the single Latin-1 units are preallocated, so they are unique already.
  if (run.size <= 1 && run.narrow()) return text;
  if (const auto found = entries_->strings.find(text); found != entries_->strings.end()) {
    return *found;
  }
  // The string's own node joins the table, unless it is a slice, which would keep its parent alive,
  // or is in another table already. Then a copy joins.
  const bool in_place = text.node_->kind != Kind::kSliced && text.node_->table == Node::kNoTable;
  ConsString entry = in_place ? text : ConsString(v8::copy_of(run, run.coder));
  entry.node_->hash = text.node_->hash;
  entries_->strings.insert(entry);
  entry.node_->table = id_;
  return entry;
}

}  // namespace strbench
