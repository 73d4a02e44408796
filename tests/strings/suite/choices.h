// Where the random operations get their decisions: a seed, or a fuzzer's input.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>

#include "workloads/inputs/random.h"

namespace strbench::strings {

class Choices {
 public:
  virtual ~Choices() = default;

  // Any number below `bound`, which is not 0.
  virtual std::size_t below(std::size_t bound) = 0;

  bool one_in(std::size_t odds) { return below(odds) == odds - 1; }

  template <typename Options>
  auto among(const Options& options) {
    return options[below(std::size(options))];
  }
};

class SeededChoices final : public Choices {
 public:
  explicit SeededChoices(std::uint64_t seed) : random_(seed) {}

  std::size_t below(std::size_t bound) override { return random_.below(bound); }

 private:
  Random random_;
};

// Draws the values at which representations change their behaviour. Each sampler settles on a
// greatest size and a widest character, so that some runs stay short, or ASCII, throughout.
class Sampler {
 public:
  explicit Sampler(Choices& choices);

  char32_t character();
  std::u32string text();
  // From 0 to `length` inclusive, and often at or near an end.
  std::size_t position(std::size_t length);
  // Sometimes more than the `available` items, up to the greatest size_t.
  std::size_t count(std::size_t available);
  // How often to repeat a string of `length`, within the limit.
  std::size_t times(std::size_t length);

  // No result is to be longer than this, which keeps the models quick.
  std::size_t limit() const { return 4 * greatest_size_; }

 private:
  std::size_t size();

  Choices& choices_;
  std::size_t greatest_size_;
  std::size_t alphabet_size_;
};

}  // namespace strbench::strings
