// The built-in kinds of text: made-up words, with the mix of byte widths that real prose has.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/inputs/random.h"

namespace strbench {

std::vector<std::string> prose_kinds();

// However short, the result is of its kind: it has at least one character that needs the kind's
// widest storage. It has no line ends. An unknown kind throws std::invalid_argument.
std::u32string generate_prose(std::string_view kind, std::size_t length, Random& random);

}  // namespace strbench
