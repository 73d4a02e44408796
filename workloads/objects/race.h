// The problem of Daloze's slides. The threads go through the same objects in step. In each, every
// thread adds variables of its own, and between them counts up in another of its own. No variable
// has two writers, so whatever is missing at the end was lost by the model.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <span>
#include <string_view>
#include <vector>

#include "impls/objects/object_model.h"
#include "workloads/objects/crew.h"
#include "workloads/workload.h"

namespace strbench::objects {

struct IvarRace {
  static constexpr std::string_view kName = "ivar.race";
  static constexpr std::string_view kBaseline = "shape";

  // These fill every model's inline slots, so that the counters are in storage that moves.
  static constexpr std::uint32_t kFillers = 7;
  // What one thread does to one object.
  static constexpr std::uint32_t kDefinitions = 8;
  static constexpr std::uint32_t kUpdatesEach = 7;
  static constexpr std::uint32_t kUpdates = kDefinitions * kUpdatesEach;
  static constexpr std::uint32_t kWrites = kDefinitions + kUpdates;

  struct Input {
    std::uint32_t threads;
    std::size_t objects;

    static Symbol counter(std::uint32_t thread) { return Symbol{kFillers + thread}; }
    // The variables that every object starts with, and then those that it gains.
    std::uint32_t first_names() const { return kFillers + threads; }
    std::uint32_t names() const { return first_names() + threads * kDefinitions; }
    Symbol added(std::uint32_t thread, std::uint32_t nth) const {
      return Symbol{first_names() + thread * kDefinitions + nth};
    }
  };

  struct Losses {
    std::size_t updates = 0;
    std::size_t definitions = 0;
  };

  static Spec spec();
  static Input input(const Params& params, Source& source);
  static std::size_t memory(const Params& params, const Source& source);
  static std::size_t threads(const Input& input) { return input.threads; }
  static std::size_t operations(const Input& input) {
    return input.objects * input.threads * kWrites;
  }
  static void reference(const Input& input, Sink& sink) { sink.count(operations(input)); }

  // Throws if anything was lost by a model that promised otherwise.
  static void report(std::size_t attempted, Losses lost, RacingWrites promise, Sink& sink);

  template <ObjectModel M, typename Copy>
    requires(M::kRacingWrites != RacingWrites::kUndefined)
  class Work {
    using Object = M::Object;

   public:
    explicit Work(const Input& input) : input_(input) {}

    void run(Sink& sink) {
      // A new class each time: which shapes it gains depends on how the threads interleave.
      typename M::Class type(input_.names());
      Arena arena;
      const std::vector<Value> objects = make_objects(arena, type);

      Crew crew(input_.threads);
      std::mutex global_lock;
      std::atomic<std::size_t> attempted = 0;
      crew.run<M>(objects, sink, [&](std::size_t thread) {
        // As in MRI, a thread keeps the lock for a long slice, here all its work.
        std::unique_lock lock(global_lock, std::defer_lock);
        if (kTakesTurns) lock.lock();
        attempted += race(crew, static_cast<std::uint32_t>(thread), objects);
      });
      report(attempted, count_losses(objects), M::kRacingWrites, sink);
      sink.holding();
    }

   private:
    static constexpr bool kTakesTurns = M::kRacingWrites == RacingWrites::kNeedGlobalLock;

    std::vector<Value> make_objects(Arena& arena, M::Class& type) const {
      std::vector<typename M::WriteCache> sites(input_.first_names());
      std::vector<Value> objects(input_.objects);
      for (Value& value : objects) {
        Object* const object = M::make(arena, type);
        for (std::uint32_t name = 0; name < sites.size(); ++name) {
          M::write(sites[name], arena, *object, Symbol{name}, Value::integer(0));
        }
        value = Value::object(object);
      }
      return objects;
    }

    // Returns how many writes it made.
    std::size_t race(Crew& crew, std::uint32_t thread, std::span<const Value> objects) const {
      Arena& arena = crew.arena(thread);
      const Symbol counter = Input::counter(thread);
      typename M::ReadCache get_count{};
      typename M::WriteCache set_count{};
      std::array<typename M::WriteCache, kDefinitions> define{};
      std::size_t writes = 0;
      for (const Value value : objects) {
        Object& object = *value.as_object<Object>();
        if (!kTakesTurns) crew.meet();
        for (std::uint32_t nth = 0; nth < kDefinitions; ++nth, ++writes) {
          const Symbol name = input_.added(thread, nth);
          M::write(define[nth], arena, object, name, Value::symbol(name));
          for (std::uint32_t update = 0; update < kUpdatesEach; ++update, ++writes) {
            clobber();
            const std::int64_t count = M::read(get_count, object, counter).as_integer();
            M::write(set_count, arena, object, counter, Value::integer(count + 1));
          }
        }
      }
      return writes;
    }

    Losses count_losses(std::span<const Value> objects) const {
      std::vector<typename M::ReadCache> sites(input_.names());
      Losses lost;
      for (const Value object : objects) {
        for (std::uint32_t number = kFillers; number < sites.size(); ++number) {
          const Symbol name{number};
          const Value found = M::read(sites[number], *object.as_object<Object>(), name);
          if (number < input_.first_names()) {
            lost.updates += static_cast<std::size_t>(kUpdates - found.as_integer());
          } else if (found != Value::symbol(name)) {
            ++lost.definitions;
          }
        }
      }
      return lost;
    }

    Input input_;
  };
};

}  // namespace strbench::objects
