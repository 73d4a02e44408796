// Showing and checking the structure of a `cons` string. Neither changes it.
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "impls/strings/cons/node.h"

namespace strbench::v8 {
namespace {

// The nodes that a node holds, last first; null where it has fewer than two.
std::array<const Node*, 2> held_by(const Node& node) {
  if (node.kind == Kind::kSliced) return {static_cast<const Sliced&>(node).parent, nullptr};
  if (node.kind != Kind::kCons) return {};
  return {static_cast<const Cons&>(node).second, static_cast<const Cons&>(node).first};
}

bool is_root(const Node& node) {
  return node.size == 0 || (node.size == 1 && node.coder == Coder::kLatin1);
}

// The length in code points of every node under `root`, each visited once however it is shared.
std::unordered_map<const Node*, std::size_t> lengths_under(const Node& root) {
  std::unordered_map<const Node*, std::size_t> lengths{{nullptr, 0}};
  for (std::vector<const Node*> stack{&root}; !stack.empty();) {
    const Node& node = *stack.back();
    const auto [second, first] = held_by(node);
    if (!lengths.contains(second)) {
      stack.push_back(second);
    } else if (!lengths.contains(first)) {
      stack.push_back(first);
    } else {
      const std::size_t length =
          node.kind == Kind::kCons ? lengths[first] + lengths[second] : units::length(run_of(node));
      lengths.emplace(&node, length);
      stack.pop_back();
    }
  }
  lengths.erase(nullptr);
  return lengths;
}

const char* name_of(const Node& node) {
  if (node.table != Node::kNoTable) return "internalized";
  constexpr std::array kNames{"sequential", "sliced", "external", "cons"};
  return kNames.at(static_cast<std::size_t>(node.kind));
}

std::string detail_of(const Node& node) {
  if (is_root(node)) return "preallocated";
  if (node.kind == Kind::kSliced) {
    return "offset " + std::to_string(static_cast<const Sliced&>(node).offset);
  }
  if (node.kind == Kind::kCons && held_by(node)[0] == nullptr) return "flattened";
  return node.hash == Node::kNoHash ? "" : "hash cached";
}

void check_cons(const Cons& cons) {
  const Node& first = *cons.first;
  if (cons.second == nullptr) {
    require_invariant(first.kind == Kind::kSequential && first.size == cons.size &&
                          first.coder == cons.coder && first.pairs == cons.pairs,
                      "a flattened cons holds a sequential string of its own format");
    return;
  }
  const Node& second = *cons.second;
  require_invariant(first.size != 0 && second.size != 0, "neither side of a cons is empty");
  require_invariant(cons.size == first.size + second.size &&
                        cons.coder == units::wider(first.coder, second.coder) &&
                        cons.pairs == (first.pairs || second.pairs),
                    "a cons's format follows from its sides");
}

void check_slice(const Sliced& slice) {
  const Node& parent = *slice.parent;
  require_invariant(parent.kind == Kind::kSequential || parent.kind == Kind::kExternal,
                    "a slice's parent holds the units itself");
  require_invariant(slice.coder == parent.coder, "a slice has its parent's width");
  require_invariant(slice.size < parent.size && slice.offset + slice.size <= parent.size,
                    "a slice is a proper part of its parent");
}

void check_node(const Node& node) {
  const bool lazy = node.kind == Kind::kCons || node.kind == Kind::kSliced;
  require_invariant(!lazy || node.size >= kMinLazySize, "a cons or a slice has 13 units or more");
  require_invariant(!lazy || node.table == Node::kNoTable, "no cons or slice is internalized");
  if (node.kind == Kind::kSliced) check_slice(static_cast<const Sliced&>(node));
  if (node.kind == Kind::kCons) {
    check_cons(static_cast<const Cons&>(node));
  } else {
    units::check_invariants(run_of(node));
  }
  require_invariant(node.hash == Node::kNoHash || node.hash == compute_hash(node),
                    "a cached hash is the contents' hash");
}

}  // namespace

void describe(const Node& root, Outline& outline) {
  const auto lengths = lengths_under(root);
  for (std::vector<std::pair<const Node*, std::size_t>> stack{{&root, 0}}; !stack.empty();) {
    const auto [node, depth] = stack.back();
    stack.pop_back();
    Outline::Part part{.depth = depth,
                       .kind = name_of(*node),
                       .width = units::name_of(node->coder),
                       .length = lengths.at(node),
                       .block = is_root(*node) ? nullptr : node,
                       .detail = detail_of(*node)};
    if (!outline.add(part)) continue;
    if (node->kind == Kind::kExternal) {
      outline.add({.depth = depth + 1,
                   .kind = "resource",
                   .width = part.width,
                   .length = part.length,
                   .block = static_cast<const External*>(node)->resource.get()});
    }
    for (const Node* held : held_by(*node)) {
      if (held != nullptr) stack.emplace_back(held, depth + 1);
    }
  }
}

void check_invariants(const Node& root) {
  std::unordered_set<const Node*> shared;
  for (std::vector<const Node*> stack{&root}; !stack.empty();) {
    const Node& node = *stack.back();
    stack.pop_back();
    if (!node.count.unique() && !shared.insert(&node).second) continue;
    check_node(node);
    for (const Node* held : held_by(node)) {
      if (held != nullptr) stack.push_back(held);
    }
  }
}

}  // namespace strbench::v8
