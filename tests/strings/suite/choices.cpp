#include "tests/strings/suite/choices.h"

#include <algorithm>
#include <limits>

namespace strbench::strings {
namespace {

// In rising order of what they ask of a representation, with both sides of each boundary.
// U+0161, U+6100 and U+10061 each hold the byte or the unit of 'a'.
constexpr char32_t kAlphabet[] = {
    U'a',    U'b',    0x00,    0x7F,                                              // ASCII
    0x80,    0xE9,    0xFF,                                                       // Latin-1
    0x100,   0x161,   0x7FF,   0x800,    0x6100, 0xD7FF, 0xE000, 0xFEFF, 0xFFFF,  // One UTF-16 unit
    0x10000, 0x10061, 0x1F600, 0x10FFFF,                                          // Two
};
constexpr std::size_t kAlphabetSizes[] = {4, 7, 16, std::size(kAlphabet), std::size(kAlphabet)};

// Inline capacities, V8's least cons and slice, MRI's growth, vector widths, and the chunks of
// Cord and of .NET's builder. A size is drawn from within one of these.
constexpr std::size_t kThresholds[] = {1,  4,  8,   12,  13,  16,   23,   24,   32,   40,  47,
                                       64, 95, 128, 256, 512, 1024, 2048, 4083, 4096, 8000};
constexpr std::size_t kGreatestSizes[] = {16, 24, 47, 64, 64, 128, 256, 1024, 8000};

}  // namespace

Sampler::Sampler(Choices& choices)
    : choices_(choices),
      greatest_size_(choices.among(kGreatestSizes)),
      alphabet_size_(choices.among(kAlphabetSizes)) {}

char32_t Sampler::character() { return kAlphabet[choices_.below(alphabet_size_)]; }

std::size_t Sampler::size() {
  const std::size_t reachable = std::ranges::upper_bound(kThresholds, greatest_size_) - kThresholds;
  const std::size_t threshold = kThresholds[choices_.below(reachable)];
  return threshold - 1 + choices_.below(3);
}

std::u32string Sampler::text() {
  std::u32string text(size(), U'a');
  // The characters come from a seed, so that a long text takes few choices.
  Random random(choices_.below(256));
  const std::size_t letters =
      choices_.one_in(2) ? 2 : std::min(alphabet_size_, choices_.among(kAlphabetSizes));
  for (char32_t& letter : text) letter = kAlphabet[random.below(letters)];
  if (!text.empty() && choices_.one_in(3)) {
    const std::size_t index = position(text.size() - 1);
    text[index] = character();
  }
  return text;
}

std::size_t Sampler::position(std::size_t length) {
  switch (choices_.below(8)) {
    case 0:
      return 0;
    case 1:
      return length;
    case 2:
      return std::min(size(), length);
    case 3:
      return length - std::min(size(), length);
    default:
      return choices_.below(length + 1);
  }
}

std::size_t Sampler::count(std::size_t available) {
  if (!choices_.one_in(6)) return position(available);
  return choices_.one_in(2) ? available + 1 : std::numeric_limits<std::size_t>::max();
}

std::size_t Sampler::times(std::size_t length) {
  const std::size_t wanted = choices_.one_in(2) ? choices_.below(4) : size();
  return std::min(wanted, limit() / std::max<std::size_t>(length, 1));
}

}  // namespace strbench::strings
