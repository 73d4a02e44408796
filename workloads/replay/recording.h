// A recording as it was written: docs/recorders/format.md.
//
// This folder turns one into a workload, in these steps:
//
//   reader     lines -> Recording. Checks all that can be seen without running it.
//   lifetimes  Finds each value's last use.
//   checker    Runs it on plain strings, and holds each result against the real program's.
//   lowering   Recording -> Program: instructions on registers that are reused.
//   machine    Runs instructions on one contender's strings. Only this is compiled for each.
//   replayer   Drives a machine: to be timed, to be audited, or to see where its time goes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <limits>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace strbench::recorded {

// Each keeps a count or a size within 32 bits. Tests make them smaller.
struct Limits {
  std::size_t operations = 50'000'000;
  // One `split` can make many.
  std::size_t values = 100'000'000;
  std::size_t unpacked_bytes = std::size_t{2} << 30;
  std::size_t line_bytes = std::size_t{256} << 20;
  std::size_t value_bytes = std::size_t{1} << 30;
  // Of all the values that are alive at once, and all the output so far.
  std::size_t held_bytes = std::size_t{4} << 30;
};

class BadRecording : public std::invalid_argument {
 public:
  BadRecording(std::size_t line, std::string_view cause)
      : std::invalid_argument("line " + std::to_string(line) + ": " + std::string(cause)) {}
};

// clang-format off
enum class Verb : std::uint8_t {
  kConst, kBorn, kCopy, kConcat, kAppend, kSplice, kSetByte, kJoin, kRepeat, kSlice, kByteSlice,
  kIndex, kCursor, kNext, kSplit, kReplace, kStrip, kEncode, kDecode, kDetach, kLength, kByteSize,
  kGetByte, kLast, kEqual, kCompare, kStarts, kEnds, kFind, kRfind, kCount, kKey, kBorrow,
  kByteBorrow, kRead, kOutput, kStart,
};
// clang-format on

struct Syntax {
  std::string_view name;
  // A letter for each field, in capitals if it may be `-`:
  //
  //   m  the number of the first value made      v  a value       t  a kind and a content
  //   c  the check                               n  a number      l  one value or more
  //   r  the result
  std::string_view fields;
};

// In the order of Verb.
inline constexpr auto kSyntax = std::to_array<Syntax>({
    {"const", "mt"},    {"born", "mt"},        {"copy", "mv"},         {"concat", "mCvv"},
    {"append", "mCvv"}, {"splice", "mCvnnv"},  {"setbyte", "mCvnn"},   {"join", "mCVl"},
    {"repeat", "mCvn"}, {"slice", "mCvnn"},    {"byteslice", "mCvnn"}, {"index", "mCvn"},
    {"cursor", "mv"},   {"next", "mCv"},       {"split", "mCvvn"},     {"replace", "mCvvvN"},
    {"strip", "mCvnn"}, {"encode", "mv"},      {"decode", "mv"},       {"detach", "mv"},
    {"length", "rv"},   {"bytesize", "rv"},    {"getbyte", "rvn"},     {"last", "rv"},
    {"equal", "rvv"},   {"compare", "rvv"},    {"starts", "rvvn"},     {"ends", "rvv"},
    {"find", "rvvnN"},  {"rfind", "rvvnN"},    {"count", "rvvnN"},     {"key", "vV"},
    {"borrow", "vnN"},  {"byteborrow", "vnN"}, {"read", "v"},          {"output", "v"},
    {"start", ""},
});
static_assert(kSyntax.size() == static_cast<std::size_t>(Verb::kStart) + 1);

constexpr const Syntax& syntax_of(Verb verb) { return kSyntax.at(static_cast<std::size_t>(verb)); }

// A field that is `-` or absent, and the result -1.
inline constexpr std::uint32_t kNone = std::numeric_limits<std::uint32_t>::max();

constexpr std::int64_t signed_result(std::uint32_t result) {
  return result == kNone ? -1 : std::int64_t{result};
}

struct Operation {
  Verb verb = Verb::kStart;
  bool has_check = false;
  // Whether it works on bytes and not on text. The checker sets it for all but literals.
  bool on_bytes = false;
  std::uint32_t made = kNone;
  // The check or the result.
  std::uint32_t claim = 0;
  std::array<std::uint32_t, 3> values = {kNone, kNone, kNone};
  // For a literal and for a join, the start and the size of its part of Recording.
  std::array<std::uint32_t, 2> numbers = {kNone, kNone};

  std::uint32_t made_count() const {
    if (made == kNone) return 0;
    return verb == Verb::kSplit ? numbers[0] : 1;
  }
};

struct Recording {
  std::map<std::string, std::string> about;
  std::string end;
  // A deque, since a vector would need three times the memory while it grew.
  std::deque<Operation> operations;
  // The place in `operations` at which set-up is over.
  std::size_t start = 0;
  std::size_t first_line = 0;
  std::size_t value_count = 0;
  std::string contents;
  std::vector<std::uint32_t> parts;
  // Of the operations' lines.
  std::uint32_t checksum = 0;

  std::string_view content_of(const Operation& literal) const {
    return std::string_view(contents).substr(literal.numbers[0], literal.numbers[1]);
  }
  std::span<const std::uint32_t> parts_of(const Operation& operation) const {
    if (operation.verb != Verb::kJoin) return {};
    return std::span(parts).subspan(operation.numbers[0], operation.numbers[1]);
  }

  template <typename Visit>
  void for_each_operand(const Operation& operation, Visit visit) const {
    for (const std::uint32_t value : operation.values) {
      if (value != kNone) visit(value);
    }
    for (const std::uint32_t value : parts_of(operation)) visit(value);
  }
};

}  // namespace strbench::recorded
