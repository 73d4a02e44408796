#include "impls/strings/hybrid/lazy.h"

#include <cstring>
#include <memory>

namespace strbench::hybrid {
namespace {

void relocate(Piece* to, const Piece* from, std::size_t count) {
  std::memmove(static_cast<void*>(to), static_cast<const void*>(from), count * sizeof(Piece));
}

}  // namespace

void Node::destroy(Node* node) {
  node->~Node();
  ::operator delete(node);
}

void Children::insert(std::size_t index, std::span<const Piece> added) {
  Piece* const place = begin() + index;
  if (index < size_) relocate(place + added.size(), place, size_ - index);
  std::ranges::uninitialized_copy(added, std::span(place, added.size()));
  size_ += added.size();
}

void Children::erase(std::size_t index) {
  Piece* const place = begin() + index;
  std::destroy_at(place);
  relocate(place, place + 1, --size_ - index);
}

void Node::forward_to(Piece&& equal) {
  children.front() = std::move(equal);
  if (children.size() > 1) children.erase(1);
  slack = 1;
}

}  // namespace strbench::hybrid
