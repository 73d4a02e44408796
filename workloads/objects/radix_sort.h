// Savina's radix sort: a pipeline of a source, a stage for each bit from the lowest, and a checker.
// A stage passes a message on at once if its bit is clear. The other values it keeps, and sends as
// new messages when it has seen them all. So the messages are many and small.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "impls/objects/containers.h"
#include "impls/objects/sites.h"
#include "workloads/objects/crew.h"
#include "workloads/objects/savina.h"
#include "workloads/workload.h"

namespace strbench::objects {

struct RadixPipeline {
  static constexpr std::int64_t kSeed = 74755;
  static constexpr std::size_t kBits = 6;
  static constexpr std::int64_t kBound = 1 << kBits;
  static constexpr std::size_t kActors = kBits + 2;
  // Messages are posted this many at a time. One by one, the time would be that of waking threads.
  static constexpr std::size_t kBatch = 512;
  static constexpr std::size_t kMailbox = 8 * kBatch;

  std::int64_t values;
};

// An actor's code: its call sites. Its state is all in `self_`.
template <ObjectModel M, typename Copy>
class RadixActor {
  using Object = M::Object;
  // A message has only this. In an actor it is the generator's state, a stage's bit, or the sum.
  static constexpr Symbol kValue{0};
  // How many messages the actor has still to make or to receive.
  static constexpr Symbol kLeft{1};
  static constexpr Symbol kFolded{2};
  static constexpr Symbol kKeptCount{3};
  static constexpr Symbol kKept{4};

 public:
  static constexpr std::size_t kMessageNames = 1;
  static constexpr std::size_t kActorNames = 5;

  static Value make(std::int64_t values, std::size_t id, M::Class& type, Arena& arena) {
    Object& self = *M::make(arena, type);
    const bool stage = id != 0 && id != kChecker;
    const std::int64_t start = id == 0 ? RadixPipeline::kSeed : 0;
    write_once<M>(arena, self, kValue, Value::integer(stage ? std::int64_t{1} << (id - 1) : start));
    write_once<M>(arena, self, kLeft, Value::integer(values));
    write_once<M>(arena, self, kFolded, Value::integer(0));
    write_once<M>(arena, self, kKeptCount, Value::integer(0));
    const std::size_t room = stage ? static_cast<std::size_t>(values) : 0;
    write_once<M>(arena, self, kKept, Value::array(arena.make<Array>(arena, room)));
    return Value::object(&self);
  }

  // Writes the checker's sum, and its fold of the values in the order that they came.
  static void describe(Value checker, Sink& sink) {
    sink.number(ReadSite<M, kValue>()(*checker.as_object<Object>()).as_integer());
    sink.number(ReadSite<M, kFolded>()(*checker.as_object<Object>()).as_integer());
  }

  RadixActor(M::Class& messages, Crew& crew, std::size_t id, Value self)
      : messages_(messages),
        crew_(crew),
        id_(id),
        arena_(crew.arena(id)),
        self_(*self.as_object<Object>()) {}

  void run() {
    if (id_ == 0) {
      generate();
    } else if (id_ == kChecker) {
      receive_all([this](Value /*message*/, std::int64_t value) { check(value); });
    } else {
      receive_all([this](Value message, std::int64_t value) { sort(message, value); });
      send_kept();
    }
    if (batched_ != 0) flush();
  }

 private:
  static constexpr std::size_t kChecker = RadixPipeline::kActors - 1;

  std::int64_t left() { return left_(self_).as_integer(); }
  [[gnu::always_inline]] void count_one() { set_left_(arena_, self_, Value::integer(left() - 1)); }

  void generate() {
    while (left() > 0) {
      clobber();
      const std::int64_t state = savina_next(value_(self_).as_integer());
      set_value_(arena_, self_, Value::integer(state));
      send_new(Value::integer(state % RadixPipeline::kBound));
      count_one();
    }
  }

  template <typename Handle>
  void receive_all(Handle handle) {
    while (left() > 0) {
      for (const Value message : crew_.receive(id_)) {
        clobber();
        handle(message, sent_value_(*message.as_object<Object>()).as_integer());
        count_one();
      }
    }
  }

  void sort(Value message, std::int64_t value) {
    if ((value & value_(self_).as_integer()) == 0) {
      send(message);
    } else {
      const std::int64_t count = kept_count_(self_).as_integer();
      kept_(self_).as_array()->set(static_cast<std::size_t>(count), value);
      set_kept_count_(arena_, self_, Value::integer(count + 1));
    }
  }

  void send_kept() {
    const Array& kept = *kept_(self_).as_array();
    const auto count = static_cast<std::size_t>(kept_count_(self_).as_integer());
    for (std::size_t i = 0; i < count; ++i) send_new(kept.at(i));
  }

  void check(std::int64_t value) {
    set_value_(arena_, self_, Value::integer(value_(self_).as_integer() + value));
    set_folded_(arena_, self_, Value::integer(fold_in_order(folded_(self_).as_integer(), value)));
  }

  void send_new(Value value) {
    Object* const message = M::make(arena_, messages_);
    set_sent_value_(arena_, *message, value);
    send(Value::object(message));
  }

  void send(Value message) {
    on_send_(message);
    batch_[batched_++] = message;
    if (batched_ == batch_.size()) flush();
  }

  void flush() {
    crew_.post(id_ + 1, {batch_.data(), batched_});
    batched_ = 0;
  }

  M::Class& messages_;
  Crew& crew_;
  std::size_t id_;
  Arena& arena_;
  Object& self_;
  std::array<Value, RadixPipeline::kBatch> batch_;
  std::size_t batched_ = 0;

  ReadSite<M, kValue> value_, sent_value_;
  ReadSite<M, kLeft> left_;
  ReadSite<M, kFolded> folded_;
  ReadSite<M, kKeptCount> kept_count_;
  ReadSite<M, kKept> kept_;
  WriteSite<M, kValue> set_value_, set_sent_value_;
  WriteSite<M, kLeft> set_left_;
  WriteSite<M, kFolded> set_folded_;
  WriteSite<M, kKeptCount> set_kept_count_;
  BarrierOf<M> on_send_;
};

struct SavinaRadixSort {
  static constexpr std::string_view kName = "savina.radix_sort";
  static constexpr std::string_view kBaseline = "shape";
  using Input = RadixPipeline;

  static Spec spec();
  static Input input(const Params& params, Source& source);
  static std::size_t memory(const Params& params, const Source& source);
  static std::size_t threads(const Input& /*input*/) { return Input::kActors; }
  static std::size_t operations(const Input& /*input*/) { return 1; }
  static void reference(const Input& input, Sink& sink);

  template <ObjectModel M, typename Copy>
  class Work {
    using Actor = RadixActor<M, Copy>;

   public:
    explicit Work(const Input& input) : values_(input.values) {}

    void run(Sink& sink) {
      Crew crew(Input::kActors, Input::kMailbox);
      std::array<Value, Input::kActors> actors;
      for (std::size_t id = 0; id < actors.size(); ++id) {
        actors[id] = Actor::make(values_, id, actors_, crew.arena(id));
      }
      crew.run<M>(actors, sink,
                  [&](std::size_t id) { Actor(messages_, crew, id, actors[id]).run(); });
      Actor::describe(actors.back(), sink);
      sink.holding();
    }

   private:
    std::int64_t values_;
    M::Class actors_{Actor::kActorNames};
    M::Class messages_{Actor::kMessageNames};
  };
};

}  // namespace strbench::objects
