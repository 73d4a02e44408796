// MRI 1.8: every object has a hash table of its own, made at the first write.
//
//   object (40 bytes) -> table (24) -> bins (8 each, 11 at first) -> chained entries (32 each)
//
// There is no inline cache. Each access calls the table's hash function through a pointer, divides
// by the number of bins and walks a chain. That makes it the slowest and largest model, but its
// cost is the same however many kinds of object a call site meets.
#pragma once

#include <cstddef>
#include <cstdint>

#include "impls/objects/object_model.h"

namespace strbench::objects {

// MRI's st_table. It serves keys of any type, which is why it reaches its functions by pointer.
class ChainedTable {
 public:
  explicit ChainedTable(Arena& arena);

  // Null if absent.
  Value* find(Symbol name) const {
    const std::uint64_t key = number_of(name);
    const std::uint32_t hash = type_->hash(key);
    for (Entry* entry = bins_[hash % bin_count_]; entry != nullptr; entry = entry->next) {
      if (entry->hash == hash && (entry->key == key || type_->equal(entry->key, key))) {
        return &entry->value;
      }
    }
    return nullptr;
  }
  // The name must be absent.
  void add(Arena& arena, Symbol name, Value value);

  std::size_t bin_count() const { return bin_count_; }

 private:
  struct KeyType {
    std::uint32_t (*hash)(std::uint64_t);
    bool (*equal)(std::uint64_t, std::uint64_t);
  };
  struct Entry {
    std::uint32_t hash;
    std::uint64_t key;
    Value value;
    Entry* next;
  };
  static_assert(sizeof(Entry) == 32);
  static const KeyType kNumberKeys;

  void rehash(Arena& arena);
  void link(Entry* entry);

  const KeyType* type_ = &kNumberKeys;
  std::uint32_t bin_count_;
  std::uint32_t size_ = 0;
  Entry** bins_;
};

struct TableModel {
  static constexpr RacingWrites kRacingWrites = RacingWrites::kNeedGlobalLock;

  struct Class {
    explicit Class(std::size_t /*names*/) {}
  };
  struct Object {
    std::uint64_t flags = 0;
    const Class* type = nullptr;
    ChainedTable* table = nullptr;
    // Every cell of MRI's heap has five words.
    std::uint64_t unused[2]{};
  };
  using ReadCache = NoCache;
  using WriteCache = NoCache;

  static Object* make(Arena& arena, Class& type) {
    return arena.make<Object>(Object{.type = &type});
  }

  [[gnu::always_inline]] static Value read(ReadCache& /*cache*/, const Object& object,
                                           Symbol name) {
    const Value* const value = object.table != nullptr ? object.table->find(name) : nullptr;
    return value != nullptr ? *value : Value();
  }

  [[gnu::always_inline]] static void write(WriteCache& /*cache*/, Arena& arena, Object& object,
                                           Symbol name, Value value) {
    if (object.table == nullptr) [[unlikely]]
      object.table = arena.make<ChainedTable>(arena);
    if (Value* const place = object.table->find(name)) [[likely]] {
      *place = value;
    } else {
      object.table->add(arena, name, value);
    }
  }
};

static_assert(sizeof(TableModel::Object) == 40 && sizeof(ChainedTable) == 24);

}  // namespace strbench::objects
