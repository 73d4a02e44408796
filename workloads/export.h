// A workload's input in a form that any language reads, so that no port repeats the generator.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace strbench {

struct Export {
  std::map<std::string, std::vector<std::string>> texts;  // In UTF-8.
  std::map<std::string, std::vector<std::size_t>> numbers;
  // What a port must write, as Sink::output gives it, if that is not what the reference writes.
  std::optional<std::string> output;
  // The input for a runtime that counts UTF-16 units, if that is another.
  std::function<Export()> in_utf16_units;

  // Throws Unsupported if the runtimes would count these texts' characters otherwise than the
  // models do.
  void require_same_positions() const;
};

}  // namespace strbench
