// The moments inside a write at which a test can hold one thread while it runs another.
#pragma once

#include <cstdint>

namespace strbench::objects {

enum class RacePoint : std::uint8_t {
  // The writer has chosen the array that it will store into.
  kBeforeStore,
  // The writer has prepared new storage or a new shape, and is about to install it.
  kBeforePublish,
  // The writer has found that it must wait for another.
  kWaiting,
};

// The policy of the measured models. It compiles to nothing.
struct NoPauses {
  static void at(RacePoint /*point*/) {}
};

}  // namespace strbench::objects
