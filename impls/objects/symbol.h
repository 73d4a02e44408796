#pragma once

#include <cstdint>

namespace strbench::objects {

// An interned name, such as an instance variable's. Only its number matters here.
enum class Symbol : std::uint32_t {};

constexpr std::uint32_t number_of(Symbol symbol) { return static_cast<std::uint32_t>(symbol); }

}  // namespace strbench::objects
