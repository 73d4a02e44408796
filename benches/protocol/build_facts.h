// What this worker was built with.
#pragma once

#include <map>
#include <string>

namespace strbench {

struct BuildFacts {
  std::string compiler;
  std::string flags;
  std::string standard_library;
  std::string architecture;
  // Versions come from the headers that were really compiled, where those say.
  std::map<std::string, std::string> libraries;
};

BuildFacts build_facts();

}  // namespace strbench
