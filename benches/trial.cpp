#include "benches/trial.h"

#include <cstdlib>
#include <new>

namespace strbench {

void* Trial::operator new(std::size_t bytes) {
  constexpr std::size_t kLine = 128;  // Apple's and POWER's; a multiple of everyone else's.
  void* block = std::aligned_alloc(kLine, (bytes + kLine - 1) / kLine * kLine);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

void Trial::operator delete(void* block) { std::free(block); }

}  // namespace strbench
