// Call sites: the places in a program's text that read or write one variable, each with its cache.
#pragma once

#include "impls/objects/object_model.h"

namespace strbench::objects {

// `@name`. The name is a constant, as it is to a compiler.
template <ObjectModel M, Symbol Name>
class ReadSite {
 public:
  [[gnu::always_inline]] Value operator()(const M::Object& object) {
    return M::read(cache_, object, Name);
  }

  // The same site, for a hot loop to hold in a local variable. What the site has learnt so far then
  // stays in registers, which is as near as C++ comes to the constants in a JIT compiler's code.
  // The variable must not be const, or g++ 12 leaves it on the stack.
  auto compiled() {
    if constexpr (CompilingModel<M>) {
      return
          [this, constants = M::constants(cache_)](const M::Object& object)
              __attribute__((always_inline)) { return M::read(constants, cache_, object, Name); };
    } else {
      return [this](const M::Object& object)
                 __attribute__((always_inline)) { return (*this)(object); };
    }
  }

 private:
  M::ReadCache cache_{};
};

// `@name = value`.
template <ObjectModel M, Symbol Name>
class WriteSite {
 public:
  [[gnu::always_inline]] void operator()(Arena& arena, M::Object& object, Value value) {
    M::write(cache_, arena, object, Name, value);
  }

  // As ReadSite::compiled().
  auto compiled() {
    if constexpr (CompilingModel<M>) {
      return [this, constants = M::constants(cache_)](Arena& arena, M::Object& object, Value value)
                 __attribute__((always_inline)) {
                   M::write(constants, cache_, arena, object, Name, value);
                 };
    } else {
      return [this](Arena& arena, M::Object& object, Value value)
                 __attribute__((always_inline)) { (*this)(arena, object, value); };
    }
  }

 private:
  M::WriteCache cache_{};
};

// A write from a site that runs only once, as in setting objects up.
template <ObjectModel M>
[[gnu::noinline]] void write_once(Arena& arena, typename M::Object& object, Symbol name,
                                  Value value) {
  typename M::WriteCache cache{};
  M::write(cache, arena, object, name, value);
}

}  // namespace strbench::objects
