#include "benches/region.h"

#include <gtest/gtest.h>

#include <bit>
#include <cstdint>
#include <cstring>
#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "benches/heap.h"
#include "workloads/barrier.h"
#include "workloads/inputs/random.h"

namespace strbench {
namespace {

class RegionTest : public testing::Test {
 protected:
  RegionTest() { region_.reserve(); }

  Region region_;
};

TEST_F(RegionTest, BlocksFollowOneAnother) {
  char* const first = static_cast<char*>(region_.allocate(17));
  EXPECT_EQ(region_.allocate(0), first + 32);
  EXPECT_EQ(region_.allocate(16), first + 48);
  EXPECT_EQ(region_.allocate(Region::kLargestBlock + 1), nullptr);
  EXPECT_FALSE(region_.release(&region_));
  EXPECT_FALSE(region_.release(nullptr));
}

TEST_F(RegionTest, LiveBlocksKeepTheirBytesWhileGarbageIsReused) {
  Random random(1);
  std::vector<std::span<char>> live(50);
  for (std::size_t step = 0; step < 200'000; ++step) {
    const std::size_t slot = random.below(live.size());
    const char mark = static_cast<char>(slot);
    if (!live[slot].empty()) {
      ASSERT_EQ(live[slot].front(), mark);
      ASSERT_EQ(live[slot].back(), mark);
      ASSERT_TRUE(region_.release(live[slot].data()));
    }
    const std::size_t size = 1 + random.below(2000);
    live[slot] = {static_cast<char*>(region_.allocate(size)), size};
    std::memset(live[slot].data(), mark, size);
  }
  // 200 MB have gone through it.
  EXPECT_LE(region_.used(), 10 * Region::kChunkBytes);
}

TEST_F(RegionTest, WhenSurvivorsHoldEveryChunkItGivesNoMore) {
  std::deque<void*> held;
  while (void* const block = region_.allocate(Region::kLargestBlock)) held.push_back(block);
  EXPECT_EQ(region_.used(), Region::kChunks * Region::kChunkBytes);
  region_.release(held[0]);
  EXPECT_EQ(region_.allocate(8), nullptr);
  region_.release(held[1]);
  EXPECT_EQ(region_.allocate(8), held[0]);
}

std::unique_ptr<std::string> boxed() {
  auto text = std::make_unique<std::string>(100, 'x');
  escape(*text);
  return text;
}

TEST(UsingRegion, OperatorNewNeverReusesABlockAtOnce) {
  const auto address = [] {
    const auto text = boxed();
    return std::bit_cast<std::uintptr_t>(text.get());
  };
  const UsingRegion region(true);
  const std::uintptr_t first = address();
  EXPECT_NE(address(), first);
}

TEST(UsingRegion, CountsAreThoseOfMalloc) {
  const auto counts = [](bool on) {
    const UsingRegion region(on);
    std::unique_ptr<std::string> earlier = boxed();
    const HeapCounter counter;
    const std::unique_ptr<std::string> kept = boxed();
    const std::int64_t allocations = HeapCounter::counts().allocations;
    return std::pair(allocations, weigh([&] { earlier = boxed(); }));
  };
  EXPECT_EQ(counts(true), counts(false));
  EXPECT_EQ(counts(true).first, 2);
}

}  // namespace
}  // namespace strbench
