// Runs a recording on plain strings, and holds each result against what the real program saw.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "workloads/replay/lifetimes.h"
#include "workloads/replay/program.h"
#include "workloads/replay/recording.h"
#include "workloads/replay/values.h"

namespace strbench::recorded {

// What the lowering can only learn by running the recording.
struct Findings {
  Expected expected;
  // By the value's number: its CRC-32, if the audit is to read it.
  std::vector<std::optional<std::uint32_t>> checksums;
  // Two numbers for each operation that gives places in a text by bytes, in order: its range in
  // characters, or for `getbyte` the character and how far inside it the byte lies.
  std::vector<std::array<std::uint32_t, 2>> positions;
  // The most bytes that values hold at once.
  std::size_t held_bytes = 0;
  // The timed operation after which they hold the most.
  std::size_t fullest = 0;
  // Long values that the audit cannot afford to read, and that no later value contains.
  std::size_t unaudited = 0;
};

// Sees each operation just before it is done, with the values that are then alive.
using Observer = std::function<void(const Operation&, const Values&)>;

// Throws BadRecording. Also sets each operation's `on_bytes`.
Findings check(Recording& recording, std::span<const Lifetime> lifetimes, const Limits& limits,
               const Observer& observe = {});

}  // namespace strbench::recorded
