#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "impls/objects/containers.h"
#include "impls/objects/sites.h"
#include "workloads/workload.h"

namespace strbench::objects {

struct IvarShare {
  static constexpr std::string_view kName = "ivar.share";
  static constexpr std::string_view kBaseline = "shape";
  static constexpr std::int64_t kStores = 256;
  // Deeper than a write barrier specialises.
  static constexpr std::int64_t kRingObjects = 8;

  enum class Input : std::uint8_t { kInteger, kObject, kGraph, kRing };

  static Spec spec();
  static Input input(const Params& params, Source& source);
  static std::size_t operations(const Input& /*input*/) { return kStores; }
  static void reference(const Input& input, Sink& sink);

  template <ObjectModel M, typename Copy>
  class Work {
    using Object = M::Object;
    static constexpr Symbol kNumber{0};
    static constexpr Symbol kLink{1};

   public:
    explicit Work(const Input& input) : input_(input), holder_(M::make(lasting_, holders_)) {
      write_once<M>(lasting_, *holder_, kLink, Value());
      if constexpr (SharingModel<M>) M::share_roots({{Value::object(holder_)}});
    }

    void run(Sink& sink) {
      Arena arena;
      switch (input_) {
        case Input::kInteger:
          sink.number(store_each([](std::int64_t n) { return Value::integer(n); }).as_integer());
          break;
        case Input::kObject:
          sink.number(number_in(store_each([&](std::int64_t n) { return numbered(arena, n); })));
          break;
        case Input::kGraph:
          describe_graph(store_each([&](std::int64_t n) { return graph(arena, n); }), sink);
          break;
        case Input::kRing:
          describe_ring(store_each([&](std::int64_t n) { return ring(arena, n); }), sink);
          break;
      }
      sink.holding();
      // The values go with the arena.
      store_(lasting_, *holder_, Value());
    }

   private:
    // Returns what the holder has in the end.
    template <typename Make>
    Value store_each(Make make) {
      Object& holder = *holder_;
      for (std::int64_t n = 1; n <= kStores; ++n) {
        clobber();
        store_(lasting_, holder, make(n));
      }
      return held_(holder);
    }

    [[gnu::always_inline]] Value numbered(Arena& arena, std::int64_t n) {
      Object* const object = M::make(arena, items_);
      set_number_(arena, *object, Value::integer(n));
      return Value::object(object);
    }

    // The slides' `[Object.new, {a: 1, b: 2}]`.
    Value graph(Arena& arena, std::int64_t n) {
      auto* const hash = arena.make<Hash>(arena, 2);
      hash->set(Value::symbol(kNumber), Value::integer(n + 1), into_containers_);
      hash->set(Value::symbol(kLink), Value::integer(n + 2), into_containers_);
      auto* const array = arena.make<Array>(arena, 2);
      array->set(0, numbered(arena, n), into_containers_);
      array->set(1, Value::hash(hash), into_containers_);
      return Value::array(array);
    }

    Value ring(Arena& arena, std::int64_t n) {
      const Value first = numbered(arena, n);
      Value last = first;
      for (std::int64_t place = 1; place <= kRingObjects; ++place) {
        const Value next = place < kRingObjects ? numbered(arena, n + place) : first;
        set_link_(arena, *last.as_object<Object>(), next);
        last = next;
      }
      return first;
    }

    std::int64_t number_in(Value item) { return number_(*item.as_object<Object>()).as_integer(); }

    void describe_graph(Value graph, Sink& sink) {
      const Hash& hash = *graph.as_array()->at(1).as_hash();
      sink.number(number_in(graph.as_array()->at(0)));
      sink.number(hash.at(Value::symbol(kNumber)).as_integer());
      sink.number(hash.at(Value::symbol(kLink)).as_integer());
    }

    void describe_ring(Value item, Sink& sink) {
      std::int64_t sum = 0;
      for (std::int64_t place = 0; place <= kRingObjects; ++place) {
        sum += number_in(item);
        item = link_(*item.as_object<Object>());
      }
      sink.number(sum);
    }

    Input input_;
    M::Class holders_{2};
    M::Class items_{2};
    Arena lasting_;
    Object* holder_;
    WriteSite<M, kLink> store_;
    WriteSite<M, kNumber> set_number_;
    WriteSite<M, kLink> set_link_;
    ReadSite<M, kLink> held_;
    ReadSite<M, kNumber> number_;
    ReadSite<M, kLink> link_;
    BarrierOf<M> into_containers_;
  };
};

}  // namespace strbench::objects
