#include "workloads/replay/utf16_units.h"

#include <algorithm>
#include <utility>

#include "impls/kernels/kernels.h"
#include "impls/kernels/utf8.h"
#include "workloads/replay/checker.h"
#include "workloads/replay/lowering.h"

namespace strbench::recorded {
namespace {

std::uint32_t units_before(const PlainString& text, std::size_t position) {
  if (position == kNone || text.size() == text.length()) return position;
  const std::string_view before = text.bytes().substr(0, text.offset_of(position));
  return kernels().utf16_length(before.data(), before.size());
}

// Surrogates come before U+E000 to U+FFFF, whose lead bytes in UTF-8 are EE and EF.
bool order_differs(std::string_view left, std::string_view right) {
  const auto [x, y] = std::ranges::mismatch(left, right);
  if (x == left.end() || y == right.end()) return false;
  const std::uint8_t low = std::min(utf8::byte_of(*x), utf8::byte_of(*y));
  const std::uint8_t high = std::max(utf8::byte_of(*x), utf8::byte_of(*y));
  return (low == 0xEE || low == 0xEF) && high >= 0xF0;
}

class Translation {
 public:
  void add(Operation operation, const Values& values) {
    if (operation.verb != Verb::kNext && operation.values[0] != kNone && !operation.on_bytes) {
      translate(operation, values);
    }
    if (syntax_of(operation.verb).fields.starts_with('r')) {
      total = folded(total, signed_result(operation.claim));
    } else if (operation.verb == Verb::kKey && operation.values[1] != kNone) {
      total = folded(total, 1);
    }
    operations.push_back(operation);
  }

  std::deque<Operation> operations;
  // As in Findings.
  std::vector<std::array<std::uint32_t, 2>> positions;
  std::uint64_t total = kFirstTotal;

 private:
  void translate(Operation& operation, const Values& values) {
    const PlainString& text = values.string(operation.values[0]);
    const auto units = [&text](std::size_t position) { return units_before(text, position); };
    const auto units_at_byte = [&](std::size_t offset) {
      return units(offset == kNone ? text.length() : text.position_of(offset));
    };
    const auto [x, y] = operation.numbers;
    switch (operation.verb) {
      case Verb::kIndex:
        operation.numbers = {units(x), units(x + 1) - units(x)};
        if (operation.numbers[1] > 1) operation.verb = Verb::kSlice;
        break;
      case Verb::kSlice:
      case Verb::kSplice:
        operation.numbers = {units(x), units(x + y) - units(x)};
        break;
      case Verb::kStrip:
        operation.numbers = {units(x), units(text.length()) - units(text.length() - y)};
        break;
      case Verb::kFind:
      case Verb::kRfind:
        operation.claim = units(operation.claim);
        [[fallthrough]];
      case Verb::kCount:
      case Verb::kStarts:
      case Verb::kBorrow:
        operation.numbers = {units(x), units(y)};
        break;
      case Verb::kLength:
        operation.claim = units(operation.claim);
        break;
      case Verb::kCompare:
        if (order_differs(text.bytes(), values.string(operation.values[1]).bytes())) {
          operation.claim = operation.claim == 1 ? kNone : 1;
        }
        break;
      case Verb::kByteSlice:
        positions.push_back({units_at_byte(x), units_at_byte(x + y)});
        break;
      case Verb::kByteBorrow:
        positions.push_back({units_at_byte(x), units_at_byte(y)});
        break;
      case Verb::kGetByte: {
        std::uint32_t lead = x;
        while (utf8::is_continuation(text.bytes()[lead])) --lead;
        positions.push_back({units_at_byte(lead), x - lead});
        break;
      }
      default:
        break;
    }
  }
};

}  // namespace

Program lower_in_utf16_units(Recording recording) {
  const std::vector<Lifetime> lifetimes = lifetimes_of(recording);
  Translation translation;
  Findings findings =
      check(recording, lifetimes, {}, [&](const Operation& operation, const Values& values) {
        translation.add(operation, values);
      });
  recording.operations = std::move(translation.operations);
  findings.positions = std::move(translation.positions);
  Program program = lower(recording, lifetimes, findings);
  program.contents = std::move(recording.contents);
  program.expected = {.output = std::move(findings.expected.output), .total = translation.total};
  return program;
}

}  // namespace strbench::recorded
