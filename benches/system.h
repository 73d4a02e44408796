// What the worker needs from the operating system and the C library.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace strbench::system {

// An empty list leaves the process where it may run already. Throws std::system_error.
void pin_to(std::span<const int> cpus);

// SIGALRM ends the process after this long, unless this is called again. 0 cancels it.
void set_alarm(double seconds);

// From now on this process leaves no core file, and on Linux is killed when its parent ends. Throws
// std::runtime_error if nobody reads its standard error, as when the parent has ended already.
void bind_to_parent();

// Past this, allocation fails.
void limit_memory(std::size_t bytes);

// Addresses with no memory behind them, which are never given back. Throws std::system_error.
void* reserve_addresses(std::size_t bytes);
// Puts memory behind whole pages of those. False if that would pass a limit.
bool commit(void* start, std::size_t bytes);

// The CPU time that all of this process's threads have used.
double cpu_seconds();

// The name of the program that is emulating this one, such as qemu-aarch64. Empty if none shows.
std::string emulator();

// What malloc really set aside for a block.
std::size_t usable_size(void* block);

}  // namespace strbench::system
