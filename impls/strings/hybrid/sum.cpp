#include "impls/strings/hybrid/sum.h"

#include <algorithm>
#include <utility>

#include "impls/strings/hybrid/edit.h"
#include "impls/strings/hybrid/tree.h"

// NOLINTBEGIN(misc-no-recursion): lazy.h gives the bound.
namespace strbench::hybrid {
namespace {

void follow_forward(Piece& piece) {
  if (is_sum(piece) && node_of(piece).children.size() == 1) {
    piece = node_of(piece).children.front();
  }
}

// A sum of like sizes adds none, since few of those can lie one inside another.
std::uint32_t slack_over(Node& sum) {
  const Piece& left = sum.children.front();
  const Piece& right = sum.children.back();
  const bool lopsided =
      std::max(left.size(), right.size()) > 3 * std::min(left.size(), right.size());
  return std::max(std::max(slack_of(left), slack_of(right)) + (lopsided ? 1 : 0), 1U);
}

// A short piece goes into the leaf beside it, since a tree of tiny leaves is slow to read.
void join(Piece& head, Piece tail, const Limits& limits) {
  for (Piece* const part : {&head, &tail}) {
    if (is_sum(*part)) balance_part(*part, limits);
  }
  Limits merging = limits;
  merging.leaf = std::max(limits.copy, limits.leaf / 2);
  if (tail.size() < limits.small / 2) {
    replace(head, head.length(), 0, tail, merging);
  } else if (head.size() < limits.small / 2) {
    replace(tail, 0, 0, head, merging);
    head = std::move(tail);
  } else {
    link(head, std::move(tail), limits);
  }
}

// Balances the inner half. The outer sums may be temporaries, and work done on them would be lost.
void halve_slack(Piece& sum, const Limits& limits) {
  Node& node = node_of(sum);
  if (node.slack <= limits.slack / 2) {
    // On a copy, so that running out of memory cannot damage a sum that other strings share.
    Piece balanced = sum;
    balance(balanced, limits);
  } else {
    for (Piece& child : node.children) {
      if (slack_of(child) >= limits.slack / 2) halve_slack(child, limits);
    }
    // Edits in place may have made it lopsided since, but no deeper.
    node.slack = std::min<std::uint32_t>(node.slack, slack_over(node));
  }
  follow_forward(sum);
}

}  // namespace

Piece sum_of(Piece left, Piece right, const Limits& limits) {
  if (left.empty()) return right;
  if (right.empty()) return left;
  for (Piece* const part : {&left, &right}) {
    follow_forward(*part);
    if (slack_of(*part) >= limits.slack) halve_slack(*part, limits);
  }
  Node* const node = Node::make(2);
  const Point extent = left.extent() + right.extent();
  node->children.push_back(std::move(left));
  node->children.push_back(std::move(right));
  node->slack = slack_over(*node);
  return Piece::adopt(Form::kNode, node, extent);
}

void balance(Piece& sum, const Limits& limits) {
  node_of(sum).reused = 1;
  balance_part(sum, limits);
}

void balance_part(Piece& sum, const Limits& limits) {
  Node& node = node_of(sum);
  const auto take = [&sum](Piece& child) { return sum.unique() ? std::move(child) : child; };
  Piece head = take(node.children.front());
  if (node.children.size() > 1) join(head, take(node.children.back()), limits);
  if (node.reused != 0 && !sum.unique()) node.forward_to(Piece(head));
  node.reused = 1;
  sum = std::move(head);
}

}  // namespace strbench::hybrid
// NOLINTEND(misc-no-recursion)
