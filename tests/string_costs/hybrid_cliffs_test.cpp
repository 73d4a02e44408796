// Uses on which a plausible `hybrid` is many times worse than some rival: those in
// examples/hard-uses/, and those that hunts find. Each bound is a small multiple of the least work
// that the use needs.
#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "impls/strings/hybrid/hybrid.h"
#include "impls/strings/operations.h"
#include "tests/string_costs/work.h"

namespace strbench {
namespace {

constexpr std::int64_t kKiB = 1024;
constexpr std::int64_t kSteps = 1000;
// A few small blocks, such as a node and a short leaf.
constexpr std::int64_t kLittle = 512;

Hybrid flat(const char* period, std::size_t times) {
  std::string text;
  for (std::size_t step = 0; step < times; ++step) text += period;
  return Hybrid::from_utf8(text);
}

std::size_t somewhere(std::size_t number, std::size_t bound) {
  return number * 2654435761U % bound;
}

template <typename Step>
Work work_of_steps(Step step) {
  return work_of([&step] {
    for (std::size_t number = 0; number < kSteps; ++number) step(number);
  });
}

TEST(HybridCliffs, CopiesOfASumShareOneFlatteningAndOneHash) {
  const Hybrid page = flat("a", 32 * kKiB) + flat("b", 32 * kKiB);
  std::vector<Hybrid> kept(kSteps, page);
  EXPECT_LT(work_of_steps([&](std::size_t step) { kept[step].hash(); }).allocated, kLittle);
  EXPECT_LT(work_of_steps([&](std::size_t step) { kept[step].detach(); }).allocated, 256 * kKiB);
}

TEST(HybridCliffs, DetachingACopyOfEachVersionFlattensNone) {
  const Hybrid word = Hybrid::from_utf8("word ");
  Hybrid text = flat("a", 64 * kKiB);
  std::vector<Hybrid> versions(kSteps);
  const Work work = work_of_steps([&](std::size_t step) {
    versions[step] = text = word + text;
    Hybrid(text).detach();
  });
  EXPECT_LT(work.kept, kSteps * kLittle);
}

TEST(HybridCliffs, DetachedVersionsOfAGrowingTextShareOneBuffer) {
  const Hybrid letter = Hybrid::from_utf8("x");
  Hybrid text = flat("a", 64 * kKiB);
  std::vector<Hybrid> versions(kSteps);
  const Work work = work_of_steps([&](std::size_t step) {
    const Hybrid longer = text + letter;
    text = longer;
    text.detach();
    versions[step] = text;
  });
  EXPECT_LT(work.allocated, 256 * kKiB);
}

TEST(HybridCliffs, CopiesOfASliceShareOneDetachedCopy) {
  const Hybrid whole = flat("a", 128 * kKiB);
  std::vector<Hybrid> kept(kSteps, whole.substring(1, 64 * kKiB));
  EXPECT_LT(work_of_steps([&](std::size_t step) { kept[step].detach(); }).allocated, 256 * kKiB);
}

TEST(HybridCliffs, ASliceThatIsWrittenAndDetachedInTurnMovesOut) {
  Hybrid text = flat("a", 128 * kKiB).substring(1, 64 * kKiB);
  const Work work = work_of_steps([&](std::size_t) {
    Hybrid(text).detach();
    text.set_byte(32 * kKiB, 'b');
  });
  EXPECT_LT(work.allocated, 64 * kKiB * 16);
}

TEST(HybridCliffs, ASumIsSeenToStartWithItsOwnChild) {
  const Hybrid half = flat("a", 50).repeat(4 * kKiB);
  const Hybrid whole = half + half;
  const Work work = work_of_steps([&](std::size_t) { ASSERT_TRUE(ops::starts_with(whole, half)); });
  EXPECT_EQ(work.allocated, 0);
}

TEST(HybridCliffs, DetachedCopiesFormNoChain) {
  const Hybrid first = flat("a", 64 * kKiB);
  Hybrid text = first;
  const Work work = work_of_steps([&](std::size_t) {
    Hybrid rest = text.substring(1, text.length());
    Hybrid(rest).detach();
    rest.detach();
    text = rest;
  });
  EXPECT_LT(work.kept, 256 * kKiB);
}

TEST(HybridCliffs, ALongSliceIsNotCopiedWhileItsParentLives) {
  const Hybrid text = flat("a", 1024 * kKiB);
  const Work work =
      work_of_steps([&](std::size_t step) { text.substring(step, 100'000).at(50 * step); });
  EXPECT_LT(work.allocated, kSteps * kLittle);
}

TEST(HybridCliffs, ALongSliceDoesNotPinADeadParent) {
  Hybrid part;
  EXPECT_LT(work_of([&] { part = flat("a", 1024 * kKiB).substring(5, 4 * kKiB); }).kept, 8 * kKiB);
}

TEST(HybridCliffs, ASliceOfWideTextByBytesIsNotScanned) {
  const Hybrid text = flat("語", 64 * kKiB);
  const Work work =
      work_of_steps([&](std::size_t step) { text.byte_slice(3 * step, 96 * kKiB).length(); });
  EXPECT_LT(work.scanned, 192 * kKiB * 8 + kSteps * kLittle);
}

TEST(HybridCliffs, OverwritingACharacterKeepsTheIndex) {
  Hybrid text = flat("語", 64 * kKiB);
  const Hybrid other = Hybrid::from_utf8("本");
  const Work work = work_of_steps([&](std::size_t step) {
    for (std::size_t read = 0; read < 20; ++read) text.at(somewhere(20 * step + read, 64 * kKiB));
    text.splice(somewhere(step, 64 * kKiB), 1, other);
  });
  EXPECT_LT(work.allocated, 192 * kKiB);
  EXPECT_LT(work.scanned, 20 * kSteps * kLittle);
}

TEST(HybridCliffs, OnePassOverAShortStringBuildsNoIndex) {
  const Hybrid text = flat("я", 400);
  const Work work = work_of([&] {
    for (std::size_t position = 0; position < 400; ++position) text.at(position);
  });
  EXPECT_EQ(work.allocated, 0);
  EXPECT_LT(work.scanned, 2 * 800);
}

TEST(HybridCliffs, SearchingEachVersionFlattensNone) {
  Hybrid text = flat("a", 200 * kKiB);
  const Hybrid letter = Hybrid::from_utf8("x");
  const Hybrid needle = Hybrid::from_utf8("needle");
  std::vector<Hybrid> versions(kSteps);
  const Work work = work_of_steps([&](std::size_t step) {
    versions[step] = text;
    text.splice(somewhere(step, 200 * kKiB), 0, letter);
    text.find(needle, 0);
  });
  EXPECT_LT(work.kept, kSteps * 4 * kKiB);
}

TEST(HybridCliffs, ManyWritesToARepeatSoonFlattenIt) {
  Hybrid block = Hybrid::from_bytes("0", Encoding::kBinary).repeat(1024 * kKiB);
  const auto write = [&](std::size_t step) { block.set_byte(somewhere(step, 1024 * kKiB), 0xFF); };
  EXPECT_LT(work_of_steps(write).allocated, 2048 * kKiB);
  EXPECT_EQ(work_of_steps([&](std::size_t step) { write(kSteps + step); }).allocated, 0);
}

TEST(HybridCliffs, AWriteToEachOfManyCopiesCopiesLittle) {
  const Hybrid block = Hybrid::from_bytes(std::string(64 * kKiB, '0'), Encoding::kBinary);
  std::vector<Hybrid> copies(kSteps, block);
  const Work work = work_of_steps([&](std::size_t step) { copies[step].set_byte(7 * step, 1); });
  EXPECT_LT(work.allocated, kSteps * 2 * kLittle);
}

TEST(HybridCliffs, ReadingEachAppendedCharacterKeepsTheTextFlat) {
  const Hybrid chunk = flat("a", kKiB);
  Hybrid text;
  std::int64_t chunks = 0;
  const Work work = work_of_steps([&](std::size_t step) {
    text.append(chunk);
    text.write_utf8([&chunks](std::string_view) { ++chunks; });
    for (std::size_t read = 0; read < kKiB; ++read) text.at(kKiB * step + read);
  });
  EXPECT_LT(work.allocated, 8 * kSteps * kKiB);
  EXPECT_LT(chunks, 2 * kSteps);
}

TEST(HybridCliffs, APrependCopiesNoPath) {
  const Hybrid word = Hybrid::from_utf8("word ");
  Hybrid text = word.repeat(20);
  for (std::size_t step = 0; step < 50'000; ++step) text = word + text;
  EXPECT_LT(work_of_steps([&](std::size_t) { text = word + text; }).allocated, kSteps * kLittle);
}

TEST(HybridCliffs, ASumOfAKeptTreeIsOneNode) {
  const Hybrid leaf = flat("a", 600);
  Hybrid tree;
  for (std::size_t step = 0; step < 5000; ++step) tree.append(leaf);
  std::vector<Hybrid> sums(kSteps);
  EXPECT_LT(work_of_steps([&](std::size_t step) { sums[step] = tree + leaf; }).kept,
            kSteps * kLittle / 2);
}

TEST(HybridCliffs, OnlyOneOfManySumsOutgrowsTheirHead) {
  const Hybrid letter = Hybrid::from_utf8("x");
  const Hybrid footer = flat("f", 300);
  Hybrid head = flat("a", 64 * kKiB);
  const Hybrid full = head;
  EXPECT_LT(work_of_steps([&](std::size_t) { full + Hybrid() + letter; }).allocated,
            kSteps * kLittle);

  head = flat("a", 64 * kKiB);
  for (std::size_t step = 0; step < 64 * kKiB - 500; ++step) head.append(letter);
  const Work work = work_of_steps([&](std::size_t) {
    head.append(letter);
    head + footer;
  });
  EXPECT_LT(work.allocated, 512 * kKiB + kSteps * kLittle);
}

TEST(HybridCliffs, ManyHeirsOfATreeAreNotEachFlattened) {
  const Hybrid letter = Hybrid::from_utf8("x");
  for (std::size_t reads = 0; reads < 4000; reads += 50) {
    const Hybrid tree = flat("a", 64 * kKiB) + flat("b", 64 * kKiB);
    for (std::size_t read = 0; read < reads; ++read) tree.at(read);
    const Work work = work_of_steps([&](std::size_t) {
      Hybrid heir = tree + letter;
      for (std::size_t read = 0; read < 60; ++read) heir.at(read);
      heir.append(letter);
    });
    ASSERT_LT(work.allocated, 1024 * kKiB + kSteps * kLittle) << reads;
  }
}

TEST(HybridCliffs, AJoinOfLongPartsLinksThem) {
  const Hybrid part = flat("a", 64 * kKiB);
  const Hybrid comma = Hybrid::from_utf8(",");
  const std::vector<const Hybrid*> parts(4, &part);
  EXPECT_LT(work_of([&] { ops::join(comma, parts); }).allocated, 2 * kLittle);
}

TEST(HybridCliffs, ComparingSumsThatShareTheirLeavesCopiesNothing) {
  const Hybrid head = flat("a", 64 * kKiB);
  const Hybrid tail = flat("b", 64 * kKiB);
  const Work work = work_of_steps([&](std::size_t) { (head + tail).compare(head + tail); });
  EXPECT_LT(work.allocated, kSteps * kLittle);
}

TEST(HybridCliffs, ANeedleThatIsTooWideIsRuledOutOnce) {
  const Hybrid text = flat("é", 32 * kKiB);
  const Hybrid needle = Hybrid::from_utf8("語");
  EXPECT_LT(work_of_steps([&](std::size_t) { text.find(needle, 0); }).scanned, 128 * kKiB);
}

TEST(HybridCliffs, ANeedleThatIsTooLongIsNotFlattened) {
  const Hybrid text = flat("a", kKiB);
  const Hybrid needle = text.repeat(kKiB);
  EXPECT_EQ(work_of([&] { text.find(needle, 0); }).allocated, 0);
}

TEST(HybridCliffs, VersionsShareALongInsertThatReplacesTheirEnd) {
  const Hybrid insert = flat("я", 500);
  Hybrid text = flat("a", 64);
  std::vector<Hybrid> versions(kSteps);
  const Work work = work_of_steps([&](std::size_t step) {
    for (std::size_t position = 0; position < 3; ++position) text.splice(position, kKiB, insert);
    versions[step] = text;
  });
  EXPECT_LT(work.kept, kSteps * kLittle);
}

TEST(HybridCliffs, ReplacingAtOnePlaceOverAndOverLeavesNoDust) {
  const Hybrid old = Hybrid::from_utf8("a");
  const Hybrid longer = Hybrid::from_utf8("ab");
  for (const std::size_t matches : {2, 8}) {
    Hybrid text = flat("a", matches);
    for (std::size_t step = 0; step < 2 * kSteps; ++step) text = ops::replace(text, old, longer);
    std::size_t leaves = 0;
    text.write_utf8([&leaves](std::string_view /*leaf*/) { ++leaves; });
    EXPECT_LT(leaves, text.byte_size() / 32);
  }
}

TEST(HybridCliffs, ASumIsNotCopiedForEverySearchWithALongNeedle) {
  const Hybrid text = flat("a", 960) + flat("b", 200);
  const Hybrid needle = flat("c", 870);
  EXPECT_LT(work_of_steps([&](std::size_t) { ops::count_in(text, needle, 0); }).allocated,
            64 * kKiB);
}

TEST(HybridCliffs, EncodingATreeCopiesNothing) {
  Hybrid tree = flat("é", 32 * kKiB) + flat("я", 32 * kKiB);
  EXPECT_EQ(work_of([&] { tree.force_encoding(Encoding::kBinary); }).allocated, 0);
}

}  // namespace
}  // namespace strbench
