// A workload with its parameters and its input, on which each contender can be tried.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "benches/registry.h"

namespace strbench {

struct Cell {
  std::string impl;
  std::string isa;
  // Whether it is timed with the region for its allocator.
  bool on_region = false;

  // In the protocol, that is said by a suffix.
  static constexpr std::string_view kOnRegion = "@region";
  static Cell named(const std::string& name, const std::string& isa) {
    if (!name.ends_with(kOnRegion)) return {name, isa};
    return {name.substr(0, name.size() - kOnRegion.size()), isa, true};
  }
  std::string name() const { return on_region ? impl + std::string(kOnRegion) : impl; }

  bool operator==(const Cell&) const = default;
};

// Throws std::invalid_argument unless these are the workload's parameters, each within its range.
void validate(const Params& params, const Spec& spec);

// Throws std::invalid_argument if this CPU or this build lacks it.
const Isa& isa_named(std::string_view name);

class Group {
 public:
  // Throws Unsupported if no contender can run on this input.
  Group(const AnyWorkload& workload, Params params, std::uint64_t seed, UserFiles files);

  const Spec& spec() const { return spec_; }
  const AnyInput& input() const { return input_; }
  // Covers the workload's version, the parameters and all the input.
  const std::string& fingerprint() const { return fingerprint_; }

  // Further inputs, on which a predicate gives its other answers.
  std::vector<AnyInput> draw_checks();
  // Overwrites the sink.
  std::string reference_digest(const AnyInput& input, Sink& sink) const;

  // Chooses which copy of each contender's code `prepare` gives.
  void set_placement(std::size_t placement) { placement_ = placement; }

  // Selects the cell's ISA and builds its contender's state. Throws Unsupported.
  std::unique_ptr<Trial> prepare(const Cell& cell, const AnyInput& input) const;
  std::unique_ptr<Trial> prepare(const Cell& cell) const { return prepare(cell, input_); }
  // Runs the cell once on one of those further inputs, and throws if its output is wrong.
  void check(const Cell& cell, const AnyInput& input, Sink& sink) const;

 private:
  const AnyWorkload& workload_;
  Spec spec_;
  Params params_;
  Source source_;
  AnyInput input_;
  std::string fingerprint_;
  std::size_t placement_ = 0;
};

}  // namespace strbench
