#include "impls/objects/yarv.h"

#include <algorithm>

namespace strbench::objects {

void YarvObject::grow(Arena& arena, std::size_t capacity) {
  auto* const values = arena.make_array<Value>(capacity);
  std::copy_n(embedded() ? embedded_ : outside_.values, this->capacity(), values);
  outside_ = {capacity, values};
  flags_ &= ~kEmbeddedFlag;
}

void YarvModel::write_slowly(WriteCache& cache, Arena& arena, Object& object, Symbol name,
                             Value value) {
  const std::size_t known = object.type().size();
  const std::size_t index = cache.refill_to_write(object.type(), name);
  if (object.set(index, value)) return;
  // The object that introduces a name takes a quarter more than it needs. Those that follow take
  // room for all that the class knows of.
  const std::size_t needed = index + 1;
  object.grow(arena, needed <= known ? known : needed + needed / 4);
  object.set(index, value);
}

}  // namespace strbench::objects
