// The sizes at which `hybrid` changes its mind. Tests shrink them, so that short strings make deep
// trees and indexes with the same machine code.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace strbench::hybrid {

// As in Java. The sum of two sizes still fits 32 bits.
inline constexpr std::size_t kMaxSize = std::numeric_limits<std::int32_t>::max();

// A piece shows at least this fraction of the buffer that it keeps alive.
inline constexpr std::size_t kMostPinned = 4;

// A node's children fill eight cache lines, and are searched in order.
inline constexpr std::size_t kMaxFanOut = 16;

// A call that cannot go straight to its byte costs about as much as copying or scanning this many.
inline constexpr std::size_t kStepBytes = 64;

struct Limits {
  // From 3 to kMaxFanOut.
  std::size_t fan_out = kMaxFanOut;
  // Less than two cache lines is not worth a node, a repeat or an index. Must not fit a handle.
  std::size_t small = 128;
  // Copying this much costs what making a node of the same size does.
  std::size_t copy = 512;
  // The most that an edit moves before it splits the bytes in two.
  std::size_t leaf = 1024;
  // How often text is scanned from end to end before it gets an index.
  std::size_t patience = 4;
};

inline constexpr Limits kLimits;

}  // namespace strbench::hybrid
