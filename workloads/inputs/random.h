// SplitMix64. The standard distributions differ between libraries, and inputs must not.
#pragma once

#include <cstddef>
#include <cstdint>

namespace strbench {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }

  // The modulo's bias is below 2^-32 for any bound that fits 32 bits.
  std::size_t below(std::size_t bound) { return next() % bound; }

 private:
  std::uint64_t state_;
};

}  // namespace strbench
