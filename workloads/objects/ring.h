// Objects that each point to the next, in a random order that visits them all. Following the ring
// makes every access wait for the one before, so it shows an access's latency.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "impls/objects/sites.h"
#include "workloads/workload.h"

namespace strbench::objects {

inline constexpr Symbol kValue{0};
inline constexpr Symbol kNext{1};

struct RingPlan {
  // Which class an object has, and the order in which it sets its variables.
  struct Variant {
    std::size_t type;
    std::vector<Symbol> order;
  };

  // Object i starts with @value = i + 1.
  std::vector<std::size_t> next;
  // Object i is of variant i % variants.size().
  std::vector<Variant> variants = {{0, {kValue, kNext}}};

  static RingPlan draw(std::size_t objects, Source& source);
  static Parameter objects_parameter();
  static std::size_t memory(std::size_t objects);

  // How many accesses an iteration makes.
  std::size_t steps() const;
  // Where those steps lead from object 0.
  std::size_t last() const;
};

template <ObjectModel M>
class Ring {
 public:
  using Object = M::Object;

  explicit Ring(const RingPlan& plan) : steps_(plan.steps()) {
    const std::size_t names = plan.variants.front().order.size();
    while (types_.size() <= plan.variants.back().type) types_.emplace_back(names);

    // Each object is complete before the next is made, so that its storage lies beside it.
    std::vector<Object*> objects;
    for (std::size_t i = 0; i < plan.next.size(); ++i) {
      const RingPlan::Variant& variant = plan.variants[i % plan.variants.size()];
      objects.push_back(M::make(arena_, types_[variant.type]));
      for (const Symbol name : variant.order) {
        write_once<M>(arena_, *objects[i], name, Value::integer(static_cast<std::int64_t>(i) + 1));
      }
    }
    for (std::size_t i = 0; i < objects.size(); ++i) {
      write_once<M>(arena_, *objects[i], kNext, Value::object(objects[plan.next[i]]));
    }
    first_ = objects.front();
  }

  Arena& arena() { return arena_; }
  std::size_t steps() const { return steps_; }
  Object* first() const { return first_; }
  ReadSite<M, kNext>& next_site() { return next_; }
  ReadSite<M, kValue>& value_site() { return value_; }
  std::int64_t value_of(const Object* object) { return value_(*object).as_integer(); }

  // `steps.times { object = object.next }`, and then that object's value.
  [[gnu::always_inline]] std::int64_t follow() {
    auto next = next_.compiled();
    const Object* object = first_;
    for (std::size_t left = steps_; left != 0; --left) {
      clobber();
      object = next(*object).template as_object<Object>();
    }
    return value_of(object);
  }

 private:
  std::deque<typename M::Class> types_;
  Arena arena_;
  std::size_t steps_;
  Object* first_ = nullptr;
  ReadSite<M, kNext> next_;
  ReadSite<M, kValue> value_;
};

}  // namespace strbench::objects
