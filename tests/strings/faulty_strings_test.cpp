// Shows that the suite can fail: it must catch each of these faults, and pass the same string
// without one.
#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <string>

#include "impls/peers/std_string.h"
#include "tests/strings/suite/expect.h"
#include "tests/strings/suite/small_stack.h"
#include "tests/strings/suite/species_of.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

enum class Fault : std::uint8_t {
  kNone,
  kAppendChangesCopies,
  kAliasedSpliceReadsLate,
  kSpliceKeepsHash,
  kSliceOf13LosesOne,
  kUnreadSumMisreadsLast,
  kStopsAtNul,
  kOrdersByUtf16Unit,
  kHashIsLength,
  kRepeatWraps,
  kErrorOffsetIsZero,
  kSubstringForgivesPosition,
};

Fault fault = Fault::kNone;

// A copy-on-write string with a cached hash, which has whichever fault is current.
class Faulty {
 public:
  Faulty() : Faulty(StdString()) {}

  static Faulty from_utf8(std::string_view utf8) {
    if (fault == Fault::kStopsAtNul) utf8 = utf8.substr(0, utf8.find('\0'));
    try {
      return Faulty(StdString::from_utf8(utf8));
    } catch (const InvalidUtf8&) {
      if (fault == Fault::kErrorOffsetIsZero) throw InvalidUtf8(0);
      throw;
    }
  }

  template <typename Receiver>
  void write_utf8(Receiver receiver) const {
    read().write_utf8(receiver);
  }
  std::size_t length() const { return read().length(); }
  char32_t at(std::size_t index) const { return read().at(index); }
  char32_t last() const {
    return fault == Fault::kUnreadSumMisreadsLast && unread_sum_ ? text_->at(0) : read().last();
  }

  Faulty operator+(const Faulty& right) const {
    Faulty sum(*text_ + *right.text_);
    sum.unread_sum_ = true;
    return sum;
  }
  Faulty repeat(std::size_t times) const {
    if (fault == Fault::kRepeatWraps && times > 1 && times * length() == 0) return {};
    return Faulty(text_->repeat(times));
  }
  void append(const Faulty& tail) {
    if (fault != Fault::kAppendChangesCopies) unshare();
    text_->append(*tail.text_);
    hash_ = 0;
  }

  Faulty substring(std::size_t position, std::size_t count) const {
    if (fault == Fault::kSubstringForgivesPosition && position > length()) return {};
    if (fault == Fault::kSliceOf13LosesOne && count == 13) --count;
    return Faulty(text_->substring(position, count));
  }
  void splice(std::size_t position, std::size_t count, const Faulty& insert) {
    unshare();
    if (fault == Fault::kAliasedSpliceReadsLate)
      text_->splice(position, std::exchange(count, 0), {});
    text_->splice(position, count, *insert.text_);
    if (fault != Fault::kSpliceKeepsHash) hash_ = 0;
  }
  void detach() { unshare(); }

  bool operator==(const Faulty& other) const { return read() == other.read(); }
  int compare(const Faulty& other) const {
    if (fault == Fault::kOrdersByUtf16Unit) return units().compare(other.units());
    return read().compare(other.read());
  }
  std::size_t hash() const {
    if (hash_ == 0) hash_ = fault == Fault::kHashIsLength ? length() : read().hash();
    return hash_;
  }
  std::size_t find(const Faulty& needle, std::size_t from) const {
    return read().find(needle.read(), from);
  }

 private:
  explicit Faulty(const StdString& text) : text_(std::make_shared<StdString>(text)) {}

  void unshare() { text_ = std::make_shared<StdString>(*text_); }

  // Stands for flattening: a suite that reads every result at once never sees an unread sum.
  const StdString& read() const {
    unread_sum_ = false;
    return *text_;
  }

  std::u16string units() const {
    std::u32string characters(length(), 0);
    for (std::size_t i = 0; i < characters.size(); ++i) characters[i] = at(i);
    return utf16_of(characters);
  }

  std::shared_ptr<StdString> text_;
  mutable std::size_t hash_ = 0;
  mutable bool unread_sum_ = false;
};

void check_random_operations(const Species& species) {
  check_sequences(species, apply_text_operations);
}

struct Trap {
  const char* name;
  Fault fault;
  void (*check)(const Species&);
};

constexpr Trap kTraps[] = {
    {"AppendChangesCopies", Fault::kAppendChangesCopies, check_random_operations},
    {"AliasedSpliceReadsLate", Fault::kAliasedSpliceReadsLate, check_random_operations},
    {"SpliceKeepsHash", Fault::kSpliceKeepsHash, check_random_operations},
    {"SliceOf13LosesOne", Fault::kSliceOf13LosesOne, check_random_operations},
    {"UnreadSumMisreadsLast", Fault::kUnreadSumMisreadsLast, check_random_operations},
    {"StopsAtNul", Fault::kStopsAtNul, check_random_operations},
    {"OrdersByUtf16Unit", Fault::kOrdersByUtf16Unit, check_ordering},
    {"HashIsLength", Fault::kHashIsLength, check_hashing},
    {"RepeatWraps", Fault::kRepeatWraps, check_overflow},
    {"ErrorOffsetIsZero", Fault::kErrorOffsetIsZero, check_invalid_utf8},
    {"SubstringForgivesPosition", Fault::kSubstringForgivesPosition, check_bounds},
};

TEST(Suite, CatchesEachFault) {
  for (const Trap& trap : kTraps) {
    fault = trap.fault;
    EXPECT_THROW(trap.check(SpeciesOf<Faulty>()), Violation) << trap.name;
  }
}

TEST(Suite, PassesTheSameStringWithoutAFault) {
  fault = Fault::kNone;
  for (const auto check : {check_random_operations, check_ordering, check_hashing, check_overflow,
                           check_invalid_utf8, check_bounds}) {
    EXPECT_NO_THROW(check(SpeciesOf<Faulty>()));
  }
}

std::size_t recurse(std::size_t depth) {  // NOLINT(misc-no-recursion): it is to overflow.
  volatile std::size_t frame = depth;
  if (depth > 0) frame = frame + recurse(depth - 1);
  return frame;
}

TEST(SuiteDeathTest, RecursionOverflowsASmallStack) {
  run_on_stack(kOverflowingDepth * 1024, [] { recurse(kOverflowingDepth); });
  EXPECT_DEATH(run_on_stack(kLeastStackBytes, [] { recurse(kOverflowingDepth); }), "");
}

}  // namespace
}  // namespace strbench::strings
