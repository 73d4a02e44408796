// An adapter that copied or flattened would still give right answers, and wrong measurements.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string>

#include "benches/heap.h"
#include "impls/peers/boost_string.h"
#include "impls/peers/cord.h"
#include "impls/peers/std_string.h"
#if __has_include(<ext/rope>)
#include "impls/peers/crope.h"
#endif

namespace strbench {
namespace {

constexpr std::int64_t kPageSize = 1 << 20;

template <typename S>
[[gnu::noinline]] S page() {
  return S::from_utf8("é" + std::string(kPageSize, 'a'));
}

template <typename Action>
HeapCounts cost_of(Action action) {
  const HeapCounter counter;
  action();
  return HeapCounter::counts();
}

template <typename S>
class ContiguousPeer : public testing::Test {};
using ContiguousPeers = testing::Types<StdString, BoostString>;
TYPED_TEST_SUITE(ContiguousPeer, ContiguousPeers);

TYPED_TEST(ContiguousPeer, AllocatesEachResultOnce) {
  const auto text = page<TypeParam>();
  EXPECT_EQ(cost_of([&] { return text + text; }).allocations, 1);
  EXPECT_EQ(cost_of([&] { return text.repeat(5); }).allocations, 1);
  EXPECT_EQ(cost_of([&] { return text.substring(1, 1000); }).allocations, 1);
}

TYPED_TEST(ContiguousPeer, AppendsAndSplicesInPlace) {
  const auto letter = TypeParam::from_utf8("a");
  TypeParam text;
  const HeapCounts cost = cost_of([&] {
    for (int i = 0; i < 10'000; ++i) text.append(letter);
    for (int i = 0; i < 10'000; ++i) text.splice(i, 1, letter);
  });
  EXPECT_LT(cost.allocations, 20);
}

template <typename S>
class TreePeer : public testing::Test {};
#if __has_include(<ext/rope>)
using TreePeers = testing::Types<Cord, Crope>;
#else
using TreePeers = testing::Types<Cord>;
#endif
TYPED_TEST_SUITE(TreePeer, TreePeers);

TYPED_TEST(TreePeer, NeitherCopiesNorFlattens) {
  const auto text = page<TypeParam>();
  const auto needle = TypeParam::from_utf8("aé");
  const HeapCounts cost = cost_of([&] {
    TypeParam sum = text + text;
    EXPECT_EQ(sum.length(), 2 * kPageSize + 2);
    EXPECT_EQ(sum.at(kPageSize + 1), U'é');
    EXPECT_EQ(sum.find(needle, 1), kPageSize);
    EXPECT_EQ(sum.hash(), text.repeat(2).hash());
    EXPECT_EQ(sum.compare(text.repeat(2)), 0);
    sum.write_utf8([](std::string_view /*chunk*/) {});
    sum.append(text.substring(1000, kPageSize / 2));
    sum.splice(1000, 1, text.repeat(100));
  });
  EXPECT_LT(cost.allocated_bytes, kPageSize / 16);
}

TYPED_TEST(TreePeer, DetachFreesTheParent) {
  const HeapCounter counter;
  auto slice = page<TypeParam>().substring(1000, 600);
  const std::int64_t attached = HeapCounter::counts().live_bytes;
  slice.detach();
  EXPECT_GT(attached, 4000);
  EXPECT_LT(HeapCounter::counts().live_bytes, 1000);
}

// Cord aborts if its tree grows too tall, and it is not built for edits in the middle.
TYPED_TEST(TreePeer, SurvivesManyEdits) {
  std::string model(20'000, 'a');
  auto text = TypeParam::from_utf8(model);
  const auto insert = TypeParam::from_utf8("bc");
  for (std::size_t edit = 0; edit < 20'000; ++edit) {
    const std::size_t position = edit * 7919 % model.size();
    text.splice(position, 1, insert);
    model.replace(position, 1, "bc");
  }
  EXPECT_TRUE(text == TypeParam::from_utf8(model));
}

}  // namespace
}  // namespace strbench
