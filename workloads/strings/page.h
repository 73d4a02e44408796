// The fragments of a generated HTML page.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/inputs/source.h"

namespace strbench::strings {

// ASCII markup of 20 to 120 characters, and values of 5 to 40 in the given kind of text, in turn.
std::vector<std::string> page_fragments(std::string_view kind, std::size_t count, Source& source);

}  // namespace strbench::strings
