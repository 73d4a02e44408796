// An object that is simply a library's map from names to values, with no inline cache.
#pragma once

#include <cstddef>

#include "impls/objects/object_model.h"

namespace strbench::objects {

// Gives the maps the same cheap allocation, and the same freedom from destructors, as the models.
template <typename T>
struct ArenaAllocator {
  using value_type = T;

  explicit ArenaAllocator(Arena& source) : arena(&source) {}
  template <typename Other>
  ArenaAllocator(const ArenaAllocator<Other>& other) : arena(other.arena) {}

  T* allocate(std::size_t count) {
    static_assert(alignof(T) <= Arena::kAlignment);
    return static_cast<T*>(arena->allocate(count * sizeof(T)));
  }
  void deallocate(T* /*block*/, std::size_t /*count*/) {}

  friend bool operator==(ArenaAllocator, ArenaAllocator) = default;

  Arena* arena;
};

// A map keeps its allocator, so it grows in the arena that it was made in. Only that arena's thread
// may add a variable to it.
template <typename Map>
struct MapModel {
  static constexpr RacingWrites kRacingWrites = RacingWrites::kUndefined;

  struct Class {
    explicit Class(std::size_t /*names*/) {}
  };
  using Object = Map;
  using ReadCache = NoCache;
  using WriteCache = NoCache;

  static Object* make(Arena& arena, Class& /*type*/) {
    return arena.make<Map>(typename Map::allocator_type(arena));
  }

  [[gnu::always_inline]] static Value read(ReadCache& /*cache*/, const Object& object,
                                           Symbol name) {
    const auto found = object.find(name);
    return found != object.end() ? found->second : Value();
  }

  [[gnu::always_inline]] static void write(WriteCache& /*cache*/, Arena& /*arena*/, Object& object,
                                           Symbol name, Value value) {
    object[name] = value;
  }
};

}  // namespace strbench::objects
