// JRuby 9: the class maps names to indices, and each object points to an array of values.
//
//   object (32 bytes): header, metaclass, stamp, array -> length, values
//
// A call site caches one class and its index. A read follows metaclass, real class and id, then
// checks the array's bounds; it takes no lock. The stamp is odd while the array is being replaced,
// and a write that sees it change starts again. So no write is lost, but every write pays for a
// full fence, whether or not another thread can reach the object.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "impls/objects/index_table.h"
#include "impls/objects/object_model.h"
#include "impls/objects/race_point.h"
#include "impls/objects/slots.h"
#include "impls/objects/spin_lock.h"

namespace strbench::objects {

template <typename Pauses>
class BasicJrubyModel {
 public:
  static constexpr RacingWrites kRacingWrites = RacingWrites::kKept;

  struct Class {
    explicit Class(std::size_t /*names*/) {}

    // A singleton class would point to another's table, so every access follows this.
    IndexTable* real = &table;
    IndexTable table;
  };
  struct Object {
    explicit Object(Class& type) : metaclass(&type) {}

    // Every JVM object has one.
    std::uint64_t header = 0;
    Class* metaclass;
    std::atomic<std::uint32_t> stamp = 0;
    std::atomic<SlotArray*> values = SlotArray::none();
  };
  static_assert(sizeof(Object) == 32);
  using ReadCache = IndexCache;
  using WriteCache = IndexCache;

  static Object* make(Arena& arena, Class& type) { return arena.make<Object>(type); }

  static IndexCache constants(const IndexCache& cache) { return cache; }

  [[gnu::always_inline]] static Value read(ReadCache& cache, const Object& object, Symbol name) {
    return read(cache, cache, object, name);
  }
  [[gnu::always_inline]] static Value read(const IndexCache& known, ReadCache& cache,
                                           const Object& object, Symbol name) {
    const IndexTable& table = *object.metaclass->real;
    std::size_t index = known.index;
    if (table.serial() != known.serial) [[unlikely]]
      index = cache.refill_to_read(table, name);
    return object.values.load(std::memory_order_acquire)->read(index);
  }

  [[gnu::always_inline]] static void write(WriteCache& cache, Arena& arena, Object& object,
                                           Symbol name, Value value) {
    write(cache, cache, arena, object, name, value);
  }
  [[gnu::always_inline]] static void write(const IndexCache& known, WriteCache& cache, Arena& arena,
                                           Object& object, Symbol name, Value value) {
    IndexTable& table = *object.metaclass->real;
    std::size_t index = known.index;
    if (table.serial() != known.serial) [[unlikely]]
      index = cache.refill_to_write(table, name);
    if (!try_update(object, index, value)) [[unlikely]]
      write_slowly(arena, object, index, value);
  }

 private:
  static bool odd(std::uint32_t stamp) { return stamp % 2 != 0; }

  // This stores and then loads the stamp; try_grow() changes the stamp and then loads the slots.
  // All four are sequentially consistent, so either the copy has the value or the stamp has moved.
  [[gnu::always_inline]] static bool try_update(Object& object, std::size_t index, Value value) {
    const std::uint32_t stamp = object.stamp.load(std::memory_order_acquire);
    SlotArray& values = *object.values.load(std::memory_order_acquire);
    if (odd(stamp) || index >= values.size()) [[unlikely]]
      return false;
    Pauses::at(RacePoint::kBeforeStore);
    values[index].store(value, std::memory_order_seq_cst);
    return object.stamp.load(std::memory_order_seq_cst) == stamp;
  }

  static bool try_grow(Arena& arena, Object& object, std::size_t index, Value value) {
    std::uint32_t stamp = object.stamp.load(std::memory_order_acquire);
    SlotArray& values = *object.values.load(std::memory_order_acquire);
    if (odd(stamp) || index < values.size()) return false;
    // Allocated first, so that running out of memory cannot leave the stamp odd.
    SlotArray* const grown = SlotArray::make(arena, object.metaclass->real->size());
    if (!object.stamp.compare_exchange_strong(stamp, stamp + 1, std::memory_order_seq_cst)) {
      return false;
    }
    grown->copy_from(values);
    (*grown)[index].store(value, std::memory_order_relaxed);
    Pauses::at(RacePoint::kBeforePublish);
    object.values.store(grown, std::memory_order_release);
    object.stamp.store(stamp + 2, std::memory_order_release);
    return true;
  }

  [[gnu::noinline]] static void write_slowly(Arena& arena, Object& object, std::size_t index,
                                             Value value) {
    Backoff backoff;
    while (!try_grow(arena, object, index, value) && !try_update(object, index, value)) {
      Pauses::at(RacePoint::kWaiting);
      backoff.wait();
    }
  }
};

using JrubyModel = BasicJrubyModel<NoPauses>;

}  // namespace strbench::objects
