// Which workloads are ported to real runtimes, and their inputs in a form that any language reads.
// A port is handed its input, so that none repeats the generator.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace strbench::runtimes {

struct Export {
  std::map<std::string, std::vector<std::string>> texts;  // In UTF-8.
  std::map<std::string, std::vector<std::size_t>> numbers;
};

// The patterns of the groups that the claims rest on. Empty for a workload that has no port.
std::vector<std::string> ported_groups(std::string_view workload);

// `input` is that workload's Input. Throws Unsupported if the runtimes would count its characters
// otherwise than the models, and std::invalid_argument if the workload has no port.
Export export_input(std::string_view workload, const void* input);

}  // namespace strbench::runtimes
