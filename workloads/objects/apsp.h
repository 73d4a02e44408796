// Savina's all-pairs shortest paths: Floyd-Warshall, with an actor for each square block of the
// matrix. In every round an actor sends its block to the others in its row and column, waits for
// theirs, and works out a fresh block. So the messages are few and large.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "impls/objects/containers.h"
#include "impls/objects/sites.h"
#include "workloads/objects/crew.h"
#include "workloads/workload.h"

namespace strbench::objects {

struct ApspGraph {
  std::size_t nodes;
  std::size_t block;
  // Row by row.
  std::vector<std::int64_t> weights;

  std::size_t blocks_across() const { return nodes / block; }
  std::size_t actors() const { return blocks_across() * blocks_across(); }
  // An actor's first block, as an array of rows of integers.
  Value block_of(std::size_t actor, Arena& arena) const;
  // Writes the sum of the distances in the actors' last blocks, and their fold.
  void describe(const std::vector<Value>& blocks, Sink& sink) const;
};

// An actor's code: its call sites. Its state is all in `self_`.
template <ObjectModel M, typename Copy>
class ApspActor {
  using Object = M::Object;
  // An actor has all of these, and a message the first three.
  static constexpr Symbol kBlock{0};
  static constexpr Symbol kRound{1};
  static constexpr Symbol kId{2};
  // The blocks that hold this round's node as a column, and as a row.
  static constexpr Symbol kToNode{3};
  static constexpr Symbol kFromNode{4};
  // Blocks by the parity of their round and then by sender, since a sender can be one round ahead.
  static constexpr Symbol kReceived{5};
  static constexpr Symbol kCounts{6};

 public:
  static constexpr std::size_t kMessageNames = 3;
  static constexpr std::size_t kActorNames = 7;

  static Value make(const ApspGraph& graph, std::size_t id, M::Class& type, Arena& arena) {
    Object& self = *M::make(arena, type);
    auto* const counts = arena.make<Array>(arena, 2);
    counts->set(0, 0);
    counts->set(1, 0);
    write_once<M>(arena, self, kBlock, graph.block_of(id, arena));
    write_once<M>(arena, self, kRound, Value::integer(0));
    write_once<M>(arena, self, kId, Value::integer(static_cast<std::int64_t>(id)));
    write_once<M>(arena, self, kToNode, Value());
    write_once<M>(arena, self, kFromNode, Value());
    write_once<M>(arena, self, kReceived,
                  Value::array(arena.make<Array>(arena, 2 * graph.actors())));
    write_once<M>(arena, self, kCounts, Value::array(counts));
    return Value::object(&self);
  }

  ApspActor(const ApspGraph& graph, M::Class& messages, Crew& crew, std::size_t id, Value self)
      : graph_(graph),
        messages_(messages),
        crew_(crew),
        arena_(crew.arena(id)),
        self_(*self.as_object<Object>()) {}

  // Returns the last block.
  Value run() {
    for (std::size_t node = 0; node < graph_.nodes; node = index(round_(self_))) {
      send_block();
      gather_blocks(node);
      set_block_(arena_, self_, shorten_through(node % graph_.block));
      set_round_(arena_, self_, Value::integer(round_(self_).as_integer() + 1));
    }
    return block_(self_);
  }

 private:
  static std::size_t index(Value value) { return static_cast<std::size_t>(value.as_integer()); }
  static std::int64_t cell(Value block, std::size_t row, std::size_t column) {
    return block.as_array()->at(row).as_array()->at(column).as_integer();
  }

  void send_block() {
    Object& object = *M::make(arena_, messages_);
    set_sent_block_(arena_, object, block_(self_));
    set_sent_round_(arena_, object, round_(self_));
    set_sender_(arena_, object, id_(self_));
    const Value message = Value::object(&object);
    on_send_(message);

    const std::size_t id = index(id_(self_));
    const std::size_t across = graph_.blocks_across();
    for (std::size_t other = 0; other < graph_.actors(); ++other) {
      const bool same_row = other / across == id / across;
      const bool same_column = other % across == id % across;
      if (same_row != same_column) crew_.post(other, {&message, 1});
    }
  }

  void gather_blocks(std::size_t node) {
    const std::size_t id = index(id_(self_));
    const std::size_t across = graph_.blocks_across();
    Array& received = *received_(self_).as_array();
    Array& counts = *counts_(self_).as_array();
    while (index(counts.at(node % 2)) < 2 * (across - 1)) {
      for (const Value value : crew_.receive(id)) {
        const Object& message = *value.as_object<Object>();
        const std::size_t parity = index(sent_round_(message)) % 2;
        received.set(2 * index(sender_(message)) + parity, sent_block_(message), on_receive_);
        counts.set(parity, counts.at(parity).as_integer() + 1);
      }
    }
    counts.set(node % 2, 0);

    received.set(2 * id + node % 2, block_(self_), on_receive_);
    const std::size_t holder = node / graph_.block;
    set_to_node_(arena_, self_, received.at(2 * (id / across * across + holder) + node % 2));
    set_from_node_(arena_, self_, received.at(2 * (holder * across + id % across) + node % 2));
  }

  // `node` counts from the start of its block.
  Value shorten_through(std::size_t node) {
    const Object& self = self_;
    const std::size_t size = graph_.block;
    auto* const fresh = arena_.make<Array>(arena_, size);
    for (std::size_t from = 0; from < size; ++from) {
      auto* const row = arena_.make<Array>(arena_, size);
      for (std::size_t to = 0; to < size; ++to) {
        // Or the compiler would hoist the reads for some models, and not for those with atomics.
        clobber();
        const std::int64_t detour =
            cell(to_node_(self), from, node) + cell(from_node_(self), node, to);
        row->set(to, std::min(cell(block_(self), from, to), detour));
      }
      fresh->set(from, Value::array(row), on_row_);
    }
    return Value::array(fresh);
  }

  const ApspGraph& graph_;
  M::Class& messages_;
  Crew& crew_;
  Arena& arena_;
  Object& self_;

  ReadSite<M, kBlock> block_, sent_block_;
  ReadSite<M, kRound> round_, sent_round_;
  ReadSite<M, kId> id_, sender_;
  ReadSite<M, kToNode> to_node_;
  ReadSite<M, kFromNode> from_node_;
  ReadSite<M, kReceived> received_;
  ReadSite<M, kCounts> counts_;
  WriteSite<M, kBlock> set_block_, set_sent_block_;
  WriteSite<M, kRound> set_round_, set_sent_round_;
  WriteSite<M, kId> set_sender_;
  WriteSite<M, kToNode> set_to_node_;
  WriteSite<M, kFromNode> set_from_node_;
  BarrierOf<M> on_send_, on_receive_, on_row_;
};

struct SavinaApsp {
  static constexpr std::string_view kName = "savina.apsp";
  static constexpr std::string_view kBaseline = "shape";
  using Input = ApspGraph;

  static Spec spec();
  static Input input(const Params& params, Source& source);
  static std::size_t memory(const Params& params, const Source& source);
  static std::size_t threads(const Input& input) { return input.actors(); }
  static std::size_t operations(const Input& /*input*/) { return 1; }
  static void reference(const Input& input, Sink& sink);

  template <ObjectModel M, typename Copy>
  class Work {
    using Actor = ApspActor<M, Copy>;

   public:
    explicit Work(const Input& input) : graph_(input) {}

    void run(Sink& sink) {
      // Room for two rounds from everyone, so that no sender ever waits.
      Crew crew(graph_.actors(), 2 * graph_.actors());
      std::vector<Value> actors(graph_.actors());
      for (std::size_t id = 0; id < actors.size(); ++id) {
        actors[id] = Actor::make(graph_, id, actors_, crew.arena(id));
      }
      std::vector<Value> blocks(actors.size());
      crew.run<M>(actors, sink, [&](std::size_t id) {
        blocks[id] = Actor(graph_, messages_, crew, id, actors[id]).run();
      });
      graph_.describe(blocks, sink);
      sink.holding();
    }

   private:
    const ApspGraph& graph_;
    M::Class actors_{Actor::kActorNames};
    M::Class messages_{Actor::kMessageNames};
  };
};

}  // namespace strbench::objects
