// The parts of `hybrid` that the first release's headers offered, used as that release allowed.
#include <gtest/gtest.h>

#include <cstddef>
#include <string>

#include "impls/strings/hybrid/general.h"
#include "impls/strings/hybrid/lazy.h"
#include "impls/strings/hybrid/read.h"
#include "impls/strings/hybrid/tree.h"

namespace strbench::hybrid {
namespace {

constexpr std::size_t kLetters = 1000;

Piece cyrillic_piece() {
  std::string text;
  for (std::size_t count = 0; count < kLetters; ++count) text += "я";
  return Piece::copy_of(text, kLetters);
}

TEST(HybridParts, ATreeShowsItsChildrenAndItsRent) {
  Piece tree = cyrillic_piece();
  link(tree, cyrillic_piece(), kLimits);
  const Node& node = node_of(tree);
  ASSERT_EQ(node.children.size(), 2);
  EXPECT_EQ(node.children[1].length(), kLetters);
  EXPECT_EQ(child_holding<&Point::chars>(node, kLetters).index, 1);
  EXPECT_EQ(locate(tree, kLetters + 1, {}, kLimits).bytes, 2 * kLetters + 2);

  tree.set_rent(5);
  charge(tree, 2);
  EXPECT_EQ(tree.rent(), 7);
  EXPECT_EQ(general::hash(tree),
            hash_of(std::string(cyrillic_piece().view()).append(cyrillic_piece().view())));
}

TEST(HybridParts, AnIndexThatIsBuiltKnowsEveryCharacter) {
  const Piece text = cyrillic_piece();
  CharIndex index;
  index.build(text.view(), kLetters);
  ASSERT_EQ(index.length(), kLetters);
  for (std::size_t position = 0; position < kLetters; ++position) {
    ASSERT_EQ(index.offset(position), 2 * position);
  }
}

TEST(HybridParts, TextThatIsReadOftenGetsATable) {
  const Piece text = cyrillic_piece();
  EXPECT_EQ(table_with(text, 500), nullptr);
  for (std::size_t read = 0; read < kLetters; ++read) {
    character_at(text, read * 377 % kLetters, kLimits);
  }
  const CharIndex* const index = table_with(text, 500);
  ASSERT_NE(index, nullptr);
  EXPECT_EQ(index->offset(500), 1000);
}

}  // namespace
}  // namespace strbench::hybrid
