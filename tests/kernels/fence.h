// Memory in which a kernel is caught if it leaves its range: by a guard page at either end, by
// AddressSanitizer in between, and by filler bytes that must survive.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace strbench::kernel_tests {

// A place from 0 to 63 is that many bytes after the first guard page.
inline constexpr std::size_t kAgainstEnd = 64;
inline constexpr std::size_t kPlaces = 65;

class Fence {
 public:
  Fence();
  Fence(const Fence&) = delete;
  Fence& operator=(const Fence&) = delete;
  ~Fence();

  // Each call ends the life of the range before it.
  template <typename Unit>
  Unit* room(std::size_t size, std::size_t place) {
    return reinterpret_cast<Unit*>(open(size * sizeof(Unit), place / sizeof(Unit) * sizeof(Unit)));
  }
  template <typename Unit>
  Unit* hold(const std::basic_string<Unit>& text, std::size_t place) {
    Unit* units = room<Unit>(text.size(), place);
    text.copy(units, text.size());
    return units;
  }

  // Whether the bytes around the range are as they were.
  bool intact();

 private:
  char* open(std::size_t size, std::size_t place);

  char* usable_;
  // The range, and the filler around it.
  std::string_view range_;
  std::string_view watched_;
};

}  // namespace strbench::kernel_tests
