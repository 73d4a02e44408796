// The limit for every object model: a struct, whose fields were all known when it was compiled.
//
// An object is one word for each name that its class may use, and a name is the field's number.
// Where the name is a constant, as at a ReadSite, an access is one instruction with a fixed offset.
#pragma once

#include <cstddef>

#include "impls/objects/object_model.h"

namespace strbench::objects {

struct StructModel {
  // Nothing ever moves, and different fields are different memory.
  static constexpr RacingWrites kRacingWrites = RacingWrites::kKept;

  struct Class {
    explicit Class(std::size_t names) : fields(names > 0 ? names : 1) {}

    // At least one, so that objects have distinct addresses.
    std::size_t fields;
  };
  // The first field. The others follow it.
  using Object = Value;
  using ReadCache = NoCache;
  using WriteCache = NoCache;

  // A compiler knows a real struct's size, and clears a small one without calling memset.
  static Object* make(Arena& arena, Class& type) {
    switch (type.fields) {
      case 1:
        return arena.make_array<Value>(1);
      case 2:
        return arena.make_array<Value>(2);
      case 3:
        return arena.make_array<Value>(3);
      case 4:
        return arena.make_array<Value>(4);
      default:
        return arena.make_array<Value>(type.fields);
    }
  }

  static Value read(ReadCache& /*cache*/, const Object& object, Symbol name) {
    return (&object)[number_of(name)];
  }

  static void write(WriteCache& /*cache*/, Arena& /*arena*/, Object& object, Symbol name,
                    Value value) {
    (&object)[number_of(name)] = value;
  }
};

}  // namespace strbench::objects
