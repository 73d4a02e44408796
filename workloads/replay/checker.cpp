#include "workloads/replay/checker.h"

#include <algorithm>
#include <utility>

#include "workloads/replay/fault.h"
#include "workloads/replay/interpreter.h"

namespace strbench::recorded {
namespace {

// A result of up to this many units must come with a check, and is always audited.
constexpr std::size_t kShort = 1024;
// Reading every longer one would take quadratic time on a run of edits. So the audit has an
// allowance of bytes for them, which grows with each operation.
constexpr std::size_t kFirstAllowance = std::size_t{32} << 20;
constexpr std::size_t kAllowancePerOperation = 256;

class Checker {
 public:
  Checker(Recording& recording, std::span<const Lifetime> lifetimes, const Limits& limits)
      : recording_(recording), lifetimes_(lifetimes), limits_(limits) {
    findings_.checksums.resize(recording.value_count);
  }

  Findings check(const Observer& observe) && {
    try {
      for (Operation& operation : recording_.operations) {
        check(operation, observe);
        ++place_;
      }
    } catch (const std::invalid_argument& fault) {
      throw BadRecording(recording_.first_line + place_, fault.what());
    }
    return std::move(findings_);
  }

 private:
  void check(Operation& operation, const Observer& observe) {
    allowance_ += kAllowancePerOperation;
    std::uint32_t subject = operation.values[0];
    if (operation.verb == Verb::kNext) {
      subject = values_.cursor(subject).subject;
      operation.on_bytes = values_.string(subject).is_bytes();
    } else {
      bool first = true;
      recording_.for_each_operand(operation, [&](std::uint32_t value) {
        const bool is_bytes = values_.string(value).is_bytes();
        require(std::exchange(first, false) || is_bytes == operation.on_bytes,
                "text and bytes are mixed");
        operation.on_bytes = is_bytes;
      });
    }

    if (observe) observe(operation, values_);

    const std::string_view fields = syntax_of(operation.verb).fields;
    if (operation.verb == Verb::kCursor) {
      values_.add(operation.made, Values::Cursor{subject});
    } else if (operation.verb == Verb::kSplit) {
      check_split(operation);
    } else if (operation.made != kNone) {
      PlainString made =
          interpreter_.make(operation, subject != kNone && lifetimes_[subject].last_use == place_);
      if (fields[1] == 'C')
        require_check(operation, made.length(), [&] { return made.checksum(); });
      keep(operation.made, std::move(made));
    } else if (fields.starts_with('r')) {
      check_result(operation);
    } else {
      use(operation);
    }

    const auto release = [this](std::uint32_t value) {
      if (lifetimes_[value].last_use == place_) values_.erase(value);
    };
    recording_.for_each_operand(operation, release);
    if (operation.verb == Verb::kNext) release(subject);
    if (place_ >= recording_.start && values_.bytes() > most_while_timed_) {
      most_while_timed_ = values_.bytes();
      findings_.fullest = place_;
    }
    for (std::uint32_t i = 0; i < operation.made_count(); ++i) release(operation.made + i);
  }

  void check_split(const Operation& operation) {
    Checksum checksum;
    std::size_t units = 0;
    std::uint32_t number = operation.made;
    split(values_.string(operation.values[0]), values_.string(operation.values[1]),
          operation.numbers[0], [&](PlainString piece) {
            const std::string_view gap("\0", number > operation.made ? 1 : 0);
            units += gap.size() + piece.length();
            if (operation.has_check) {
              checksum.add(gap);
              checksum.add(piece.bytes());
            }
            keep(number++, std::move(piece));
          });
    require_check(operation, units, [&] { return checksum; });
  }

  template <typename Compute>
  static void require_check(const Operation& operation, std::size_t units, Compute checksum) {
    if (!operation.has_check) {
      require(units > kShort, "a short result has no check");
    } else if (const Checksum found = checksum(); found.value() != operation.claim) {
      refuse("the result's check is " + found.hex() + ", which is not what the program saw");
    }
  }

  void keep(std::uint32_t number, PlainString made) {
    const bool is_short = made.length() <= kShort;
    if (is_short || (lifetimes_[number].contained == 0 && afford(made.size()))) {
      findings_.checksums[number] = made.checksum().value();
    }
    values_.add(number, std::move(made));
    findings_.held_bytes = std::max(findings_.held_bytes, values_.bytes());
    require_room(0);
  }

  bool afford(std::size_t bytes) {
    if (bytes > allowance_) {
      ++findings_.unaudited;
      return false;
    }
    allowance_ -= bytes;
    return true;
  }

  void require_room(std::size_t more) const {
    require_within_limit(values_.weight() + findings_.expected.output.size() + more,
                         limits_.held_bytes, "bytes held at once, with the output");
  }

  void check_result(const Operation& operation) {
    const std::uint32_t result = interpreter_.result_of(operation);
    const std::int64_t number = signed_result(result);
    if (result != operation.claim) {
      refuse("the result is " + std::to_string(number) + ", which is not what the program saw");
    }
    findings_.expected.add(number);
  }

  void use(const Operation& operation) {
    interpreter_.use(operation);
    if (operation.verb == Verb::kKey && operation.values[1] != kNone) {
      require(values_.string(operation.values[0]).bytes() ==
                  values_.string(operation.values[1]).bytes(),
              "the key in the table is not equal");
      findings_.expected.add(1);
    } else if (operation.verb == Verb::kOutput && place_ >= recording_.start) {
      require_room(values_.string(operation.values[0]).size());
      findings_.expected.output += values_.string(operation.values[0]).bytes();
    }
  }

  Recording& recording_;
  std::span<const Lifetime> lifetimes_;
  const Limits& limits_;
  std::size_t place_ = 0;
  Values values_;
  std::size_t allowance_ = kFirstAllowance;
  std::size_t most_while_timed_ = 0;
  Findings findings_;
  Interpreter interpreter_{recording_, values_, findings_.positions, limits_.value_bytes};
};

}  // namespace

Findings check(Recording& recording, std::span<const Lifetime> lifetimes, const Limits& limits,
               const Observer& observe) {
  return Checker(recording, lifetimes, limits).check(observe);
}

}  // namespace strbench::recorded
