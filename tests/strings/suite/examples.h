// The strings that the fixed cases are made of.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "tests/strings/suite/specimen.h"

namespace strbench::strings {

// One character of each width, in UTF-8 and in UTF-16.
inline constexpr char32_t kWidths[] = {U'z', U'é', U'語', U'😀'};

Owned make(const Species& species, std::u32string_view model);

// ASCII in which no slice equals its neighbour.
std::u32string letters(std::size_t length);

// One value, reached in every way that may leave it another structure or a wider storage.
std::vector<Owned> forms_of(const Species& species, const std::u32string& model);

}  // namespace strbench::strings
