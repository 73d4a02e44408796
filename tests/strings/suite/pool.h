// A few strings, each beside a plain model of its value, and a log of what was done to them.
//
// Reading a string may flatten it or fill its caches. So a change is followed only by a check of
// the invariants, reads are operations like any other, and everything is read at the end.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tests/strings/suite/choices.h"
#include "tests/strings/suite/expect.h"
#include "tests/strings/suite/specimen.h"

namespace strbench::strings {

template <typename Model>
class Pool {
 public:
  struct Entry {
    Owned text;
    Model model;
  };

  Pool(const Species& species, Choices& choices) : choices_(choices) {
    for (Entry& entry : entries_) entry.text = species.empty();
  }

  // The pool is small, so two picks are often one string, and operations meet aliased arguments.
  Entry& pick() {
    const std::size_t index = choices_.below(entries_.size());
    log_ += " s" + std::to_string(index);
    return entries_[index];
  }

  // Replaces some entry. Its old value is either kept for the end, or dropped so that whatever
  // shared storage with it may become the sole owner.
  void store(Owned text, Model model) {
    text->check_invariants();
    log_ += " ->";
    Entry& entry = pick();
    if (choices_.one_in(3)) retired_.push_back({entry.text->move_out(), std::move(entry.model)});
    entry.text->move_assign(*text);
    entry.model = std::move(model);
  }

  // Adds an argument of the current operation to the log.
  std::size_t note(std::size_t number) {
    log_ += ' ' + std::to_string(number);
    return number;
  }
  void note(std::string_view bytes) { log_ += ' ' + excerpt(bytes); }

  template <typename Driver>
  struct Operation {
    std::string_view name;
    void (Driver::*apply)();
  };

  // Applies `steps` operations, then has the driver check every value, present and earlier.
  template <typename Driver, std::size_t kCount>
  void run(Driver& driver, const Operation<Driver> (&operations)[kCount], std::size_t steps) {
    const auto apply_and_check = [&] {
      for (std::size_t step = 0; step < steps; ++step) {
        const Operation<Driver> operation = choices_.among(operations);
        (log_ += "\n  ") += operation.name;
        (driver.*operation.apply)();
      }
      log_ += "\n  the final check";
      for (const Entry& entry : entries_) driver.check(entry);
      log_ += "\n  the final check of earlier values";
      for (const Entry& entry : retired_) driver.check(entry);
    };
    explaining(apply_and_check, [&] { return "after:" + log_; });
  }

 private:
  Choices& choices_;
  std::array<Entry, 5> entries_;
  std::vector<Entry> retired_;
  std::string log_;
};

}  // namespace strbench::strings
