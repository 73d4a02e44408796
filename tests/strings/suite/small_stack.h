#pragma once

#include <cstddef>
#include <functional>

namespace strbench::strings {

// The least that arm64 allows, and a depth at which even frames of 16 bytes overflow it.
inline constexpr std::size_t kLeastStackBytes = std::size_t{128} * 1024;
inline constexpr std::size_t kOverflowingDepth = 9000;

// Runs `action` on a thread with a stack of that size, and passes on what it throws. An action
// that overflows the stack ends the process.
void run_on_stack(std::size_t stack_bytes, const std::function<void()>& action);

}  // namespace strbench::strings
