// Values and the arena, and the facts that make each model a model of its runtime.
#include <gtest/gtest.h>

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <vector>

#include "impls/objects/containers.h"
#include "impls/objects/jruby.h"
#include "impls/objects/shape.h"
#include "impls/objects/sites.h"
#include "impls/objects/table.h"
#include "impls/objects/yarv.h"

namespace strbench::objects {
namespace {

// In the slides these two compare with constants, where YARV reads its cache.
static_assert(CompilingModel<ShapeModel> && CompilingModel<JrubyModel> &&
              !CompilingModel<YarvModel>);

template <ObjectModel M>
M::Object& object_with(std::uint32_t variables, typename M::Class& type, Arena& arena) {
  auto& object = *M::make(arena, type);
  for (std::uint32_t name = 0; name < variables; ++name) {
    write_once<M>(arena, object, Symbol{name}, Value::integer(name));
  }
  return object;
}

TEST(Value, HoldsIntegersOf61Bits) {
  constexpr std::int64_t kLimit = std::int64_t{1} << 60;
  for (const std::int64_t number : {-kLimit, std::int64_t{-1}, std::int64_t{0}, kLimit - 1}) {
    const Value value = Value::integer(number);
    EXPECT_EQ(value.as_integer(), number);
    EXPECT_EQ(value.kind(), Value::Kind::kInteger);
    EXPECT_FALSE(value.is_reference());
  }
}

TEST(Value, TellsKindsApart) {
  Arena arena;
  EXPECT_EQ(Value().kind(), Value::Kind::kNil);
  EXPECT_NE(Value::symbol(Symbol{0}), Value());
  EXPECT_FALSE(Value::symbol(Symbol{~0U}).is_reference());
  const Value text = Value::string(arena.make<String>(arena, "odd"));
  EXPECT_TRUE(text.is_reference());
  EXPECT_EQ(text.as_string()->text(), "odd");
  EXPECT_EQ(Value::array(arena.make<Array>(arena, 0)).kind(), Value::Kind::kArray);
}

TEST(Hash, ReplacesByKeyAndRefusesMoreThanItsCapacity) {
  Arena arena;
  Hash hash(arena, 1);
  hash.set(Value::integer(1), Value::integer(2), NoBarrier());
  hash.set(Value::integer(1), Value::integer(3), NoBarrier());
  EXPECT_THROW(hash.set(Value(), Value::integer(4), NoBarrier()), std::length_error);
  EXPECT_EQ(hash.at(Value::integer(1)), Value::integer(3));
  EXPECT_EQ(hash.at(Value::integer(3)), Value());
}

TEST(Arena, BlocksAreAlignedAndDoNotOverlap) {
  Arena arena;
  std::vector<char*> blocks;
  std::size_t rounded = 0;
  const auto size_of = [](std::size_t nth) { return 1 + nth * nth; };
  for (std::size_t nth = 0; nth < 100; ++nth) {
    blocks.push_back(static_cast<char*>(arena.allocate(size_of(nth))));
    std::memset(blocks.back(), static_cast<int>(nth), size_of(nth));
    rounded += (size_of(nth) + 7) / 8 * 8;
  }
  for (std::size_t nth = 0; nth < 100; ++nth) {
    EXPECT_EQ(reinterpret_cast<std::uintptr_t>(blocks[nth]) % Arena::kAlignment, 0U);
    EXPECT_EQ(blocks[nth][0], static_cast<char>(nth));
    EXPECT_EQ(blocks[nth][size_of(nth) - 1], static_cast<char>(nth));
  }
  EXPECT_EQ(arena.used(), rounded);
}

TEST(Table, FirstGrowsAtThe67thVariable) {
  Arena arena;
  TableModel::Class type(0);
  EXPECT_EQ(object_with<TableModel>(0, type, arena).table, nullptr);
  EXPECT_EQ(object_with<TableModel>(66, type, arena).table->bin_count(), 11U);
  EXPECT_EQ(object_with<TableModel>(67, type, arena).table->bin_count(), 19U);
}

TEST(Yarv, TheFirstObjectGrowsByAQuarterAndLaterOnesToTheClassSize) {
  Arena arena;
  YarvModel::Class type(0);
  YarvObject& first = *YarvModel::make(arena, type);
  std::vector<std::size_t> capacities;
  for (std::uint32_t name = 0; name < 11; ++name) {
    write_once<YarvModel>(arena, first, Symbol{name}, Value());
    capacities.push_back(first.capacity());
  }
  EXPECT_EQ(capacities, (std::vector<std::size_t>{3, 3, 3, 5, 5, 7, 7, 10, 10, 10, 13}));
  EXPECT_EQ(object_with<YarvModel>(3, type, arena).capacity(), 3U);
  EXPECT_EQ(object_with<YarvModel>(4, type, arena).capacity(), 11U);
}

TEST(Jruby, GrowsToTheClassSizeAndStampsEachGrowth) {
  Arena arena;
  JrubyModel::Class type(0);
  EXPECT_EQ(object_with<JrubyModel>(5, type, arena).stamp, 10U);
  const auto& second = object_with<JrubyModel>(2, type, arena);
  EXPECT_EQ(second.stamp, 2U);
  EXPECT_EQ(second.values.load()->size(), 5U);
}

TEST(Shape, IsTheSameForTheSameNamesInTheSameOrder) {
  ShapeTree tree;
  const Symbol a{0};
  const Symbol b{1};
  const Shape both = tree.root().with(a).with(b);
  EXPECT_EQ(both, tree.root().with(a).with(b));
  EXPECT_NE(both, tree.root().with(b).with(a));
  EXPECT_EQ(both.slot_of(b), 1U);
  EXPECT_EQ(tree.root().slot_of(a), Shape::kAbsent);
  EXPECT_NE(both, both.as_shared());
  EXPECT_EQ(tree.root().with(a).as_shared().with(b), both.as_shared());
}

TEST(Shape, ADeepTreeIsFreedWithoutRecursion) {
  ShapeTree tree;
  Shape shape = tree.root();
  for (std::uint32_t name = 0; name < 300'000; ++name) shape = shape.with(Symbol{name});
  EXPECT_EQ(shape.slot_of(Symbol{0}), 0U);
}

TEST(Shape, ASiteCachesEightShapesAndNoMore) {
  Arena arena;
  ShapeModel::Class type(0);
  ShapeModel::ReadCache site;
  for (std::uint32_t variables = 1; variables <= 12; ++variables) {
    const ShapedObject& object = object_with<ShapeModel>(variables, type, arena);
    EXPECT_EQ(ShapeModel::read(site, object, Symbol{0}), Value::integer(0));
    EXPECT_EQ(site.shapes.find(object.shape()) != nullptr, variables <= 8);
  }
}

}  // namespace
}  // namespace strbench::objects
