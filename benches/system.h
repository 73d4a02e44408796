// What the worker needs from the operating system and the C library.
#pragma once

#include <cstddef>
#include <span>

namespace strbench::system {

// An empty list leaves the process where it may run already. Throws std::system_error.
void pin_to(std::span<const int> cpus);

// SIGALRM ends the process after this long, unless this is called again. 0 cancels it.
void set_alarm(double seconds);

// Past this, allocation fails.
void limit_memory(std::size_t bytes);

// What malloc really set aside for a block.
std::size_t usable_size(void* block);

}  // namespace strbench::system
