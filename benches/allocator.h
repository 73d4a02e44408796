// Which library serves malloc in this process. LD_PRELOAD can put another in the C library's place.
#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace strbench {

// Such as "jemalloc 5.3.0". Throws std::runtime_error if one library allocates and another frees
// or measures the blocks.
std::string allocator_in_use();

// Stops glibc's malloc from adapting its thresholds to what was freed earlier, which would make a
// cell's time depend on the cells before it. Returns the settings made, in bytes: none for another
// allocator.
std::map<std::string, std::size_t> fix_malloc_thresholds();

}  // namespace strbench
