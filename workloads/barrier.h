// Barriers that stop the compiler from folding, hoisting or dropping the work being measured.
// They constrain memory only: g++ 12 miscompiles the register-or-memory form that Google
// Benchmark's DoNotOptimize uses.
#pragma once

namespace strbench {

// From here on, any memory that outside code can reach may have been read or changed.
inline void clobber() { asm volatile("" : : : "memory"); }

// As clobber(), and `value` and all that it points to now count as such memory.
template <typename T>
void escape(T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

}  // namespace strbench
