// YARV, from MRI 1.9 to 3.1: the class maps names to indices, and an object holds only values.
//
//   object (40 bytes): flags, class, then three values or else {capacity, array}
//
// A call site caches one class serial and its index. A hit loads the class and its serial, tests
// whether the values are embedded and checks the bounds. Small objects are the smallest here, and
// the order in which variables are set does not matter; but a site that meets two classes in turn
// misses every time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "impls/objects/index_table.h"
#include "impls/objects/object_model.h"

namespace strbench::objects {

class YarvObject {
 public:
  explicit YarvObject(IndexTable& type) : type_(&type) {}

  IndexTable& type() const { return *type_; }
  std::size_t capacity() const { return embedded() ? kEmbedded : outside_.capacity; }

  Value get(std::size_t index) const {
    if (embedded()) [[likely]]
      return index < kEmbedded ? embedded_[index] : Value();
    return index < outside_.capacity ? outside_.values[index] : Value();
  }
  // Returns false if there is no room for that index.
  bool set(std::size_t index, Value value) {
    if (index >= capacity()) [[unlikely]]
      return false;
    (embedded() ? embedded_ : outside_.values)[index] = value;
    return true;
  }
  void grow(Arena& arena, std::size_t capacity);

 private:
  // What is left of a five-word cell.
  static constexpr std::size_t kEmbedded = 3;
  static constexpr std::uint64_t kEmbeddedFlag = 1;

  struct Outside {
    std::size_t capacity;
    Value* values;
  };

  bool embedded() const { return (flags_ & kEmbeddedFlag) != 0; }

  std::uint64_t flags_ = kEmbeddedFlag;
  IndexTable* type_;
  union {
    Value embedded_[kEmbedded]{};
    Outside outside_;
  };
};

static_assert(sizeof(YarvObject) == 40);

class YarvModel {
 public:
  static constexpr RacingWrites kRacingWrites = RacingWrites::kNeedGlobalLock;

  struct Class : IndexTable {
    explicit Class(std::size_t /*names*/) {}
  };
  using Object = YarvObject;
  using ReadCache = IndexCache;
  using WriteCache = IndexCache;

  static Object* make(Arena& arena, Class& type) { return arena.make<Object>(type); }

  [[gnu::always_inline]] static Value read(ReadCache& cache, const Object& object, Symbol name) {
    std::size_t index = cache.index;
    if (object.type().serial() != cache.serial) [[unlikely]]
      index = cache.refill_to_read(object.type(), name);
    return object.get(index);
  }

  [[gnu::always_inline]] static void write(WriteCache& cache, Arena& arena, Object& object,
                                           Symbol name, Value value) {
    if (object.type().serial() == cache.serial && object.set(cache.index, value)) [[likely]]
      return;
    write_slowly(cache, arena, object, name, value);
  }

 private:
  static void write_slowly(WriteCache& cache, Arena& arena, Object& object, Symbol name,
                           Value value);
};

}  // namespace strbench::objects
