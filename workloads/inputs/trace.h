// Editing traces: the patches that turned an empty document into a finished one.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/inputs/random.h"

namespace strbench {

inline constexpr std::string_view kGeneratedTrace = "generated";

// Deletes first. Both numbers count code points.
struct Patch {
  std::size_t position = 0;
  std::size_t deleted = 0;
  std::string inserted;
};

// Someone types in a document of ASCII text, corrects it, moves about, cuts and pastes.
std::vector<Patch> generate_trace(Random& random);

// Reads a trace as the runner prepares it (docs/worker.md). Throws std::invalid_argument.
std::vector<Patch> parse_trace(const std::string& prepared);

// The final text.
std::string replay(const std::vector<Patch>& patches);

}  // namespace strbench
