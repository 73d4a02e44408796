// What can be wrong with two adjacent bytes of UTF-8, as three tables indexed by nibble. Each rule
// has a bit, which is set in all three entries exactly when the pair matches the rule.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace strbench::utf8_pairs {

// Bit i stands for the nibble i.
using Nibbles = std::uint16_t;

constexpr Nibbles span(int first, int last) { return (2 << last) - (1 << first); }
constexpr Nibbles only(int nibble) { return span(nibble, nibble); }

inline constexpr Nibbles kAny = span(0x0, 0xF);
inline constexpr Nibbles kAscii = span(0x0, 0x7);
inline constexpr Nibbles kContinuation = span(0x8, 0xB);
inline constexpr Nibbles kLead = span(0xC, 0xF);

struct Rule {
  Nibbles first_high;
  Nibbles first_low;
  Nibbles second_high;
};

inline constexpr std::array<Rule, 8> kRules = {{
    {kLead, kAny, kAscii | kLead},                       // A character is cut short.
    {kAscii, kAny, kContinuation},                       // A continuation has no lead.
    {only(0xC), span(0x0, 0x1), kContinuation},          // Overlong in two bytes.
    {only(0xE), only(0x0), span(0x8, 0x9)},              // Overlong in three.
    {only(0xE), only(0xD), span(0xA, 0xB)},              // A surrogate.
    {only(0xF), only(0x0) | span(0x5, 0xF), only(0x8)},  // Overlong in four, or too large.
    {only(0xF), span(0x4, 0xF), span(0x9, 0xB)},         // Too large.
    {kContinuation, kAny, kContinuation},                // Wrong unless a longer lead calls for it.
}};

// The last rule's bit.
inline constexpr std::uint8_t kTwoContinuations = 0x80;

using Table = std::array<std::uint8_t, 16>;

constexpr Table table_by(Nibbles Rule::* part) {
  Table table{};
  for (std::size_t nibble = 0; nibble < table.size(); ++nibble) {
    for (std::size_t rule = 0; rule < kRules.size(); ++rule) {
      table[nibble] |= (kRules[rule].*part >> nibble & 1) << rule;
    }
  }
  return table;
}

alignas(16) inline constexpr Table kByFirstHigh = table_by(&Rule::first_high);
alignas(16) inline constexpr Table kByFirstLow = table_by(&Rule::first_low);
alignas(16) inline constexpr Table kBySecondHigh = table_by(&Rule::second_high);

}  // namespace strbench::utf8_pairs
