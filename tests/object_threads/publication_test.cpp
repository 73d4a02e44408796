// Threads that run freely. ThreadSanitizer checks that whatever one sees of another's is ordered.
#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "impls/objects/jruby.h"
#include "impls/objects/shape.h"
#include "impls/objects/sites.h"
#include "workloads/objects/crew.h"

namespace strbench::objects {
namespace {

constexpr std::size_t kThreads = 4;

template <typename Body>
void on_threads(Crew& crew, Body body) {
  Sink sink;
  crew.run<ShapeModel>({}, sink, body);
}

TEST(ShapeTree, ThreadsThatAddTheSameNamesGetTheSameShapes) {
  ShapeTree tree;
  std::array<std::vector<Shape>, kThreads> shapes;
  Crew crew(kThreads);
  on_threads(crew, [&](std::size_t thread) {
    for (std::uint32_t first = 0; first < 100; ++first) {
      crew.meet();
      for (std::uint32_t second = 100; second < 120; ++second) {
        shapes[thread].push_back(tree.root().with(Symbol{first}).with(Symbol{second}));
      }
    }
  });
  for (const auto& others : shapes) EXPECT_EQ(others, shapes[0]);
  EXPECT_EQ(shapes[0].back().slot_of(Symbol{99}), 0U);
}

TEST(IndexTable, ThreadsAgreeOnOneIndexForEachName) {
  constexpr std::uint32_t kNames = 200;
  IndexTable table;
  std::array<std::vector<std::uint32_t>, kThreads> indices;
  Crew crew(kThreads);
  on_threads(crew, [&](std::size_t thread) {
    for (std::uint32_t name = 0; name < kNames; ++name) {
      crew.meet();
      indices[thread].push_back(table.find_or_add(Symbol{name}));
    }
  });
  for (const auto& others : indices) EXPECT_EQ(others, indices[0]);
  EXPECT_EQ(std::set(indices[0].begin(), indices[0].end()).size(), kNames);
  EXPECT_EQ(table.size(), kNames);
}

TEST(Crew, AFailureReleasesEveryWaiterAndReachesTheCaller) {
  Crew crew(kThreads, 1);
  const Value message;
  const auto body = [&](std::size_t thread) {
    if (thread == 0) throw std::length_error("the cause");
    if (thread == 1) crew.receive(1);
    if (thread == 2) crew.meet();
    while (true) crew.post(0, {&message, 1});
  };
  EXPECT_THROW(on_threads(crew, body), std::length_error);
}

template <typename M>
class Publication : public testing::Test {};
using SafeModels = testing::Types<JrubyModel, LockedShapeModel, SharedShapeModel>;
TYPED_TEST_SUITE(Publication, SafeModels);

// The writer stores strings inside new objects, in variables that it adds and then overwrites. The
// strings are plain memory, so reading one is a data race unless the model has published it.
TYPED_TEST(Publication, AReaderSeesAllOfAValueThatItFinds) {
  using M = TypeParam;
  using Object = M::Object;
  constexpr std::uint32_t kNames = 40;
  typename M::Class type(kNames);
  Crew crew(2);
  Object& holder = *M::make(crew.arena(0), type);

  const auto write = [&](Symbol name, std::string_view text) {
    Arena& arena = crew.arena(0);
    Object* const box = M::make(arena, type);
    write_once<M>(arena, *box, Symbol{0}, Value::string(arena.make<String>(arena, text)));
    write_once<M>(arena, holder, name, Value::object(box));
  };
  const auto wait_for = [&](Symbol name, std::string_view text) {
    typename M::ReadCache outer;
    ReadSite<M, Symbol{0}> inner;
    for (;; std::this_thread::yield()) {
      const Value box = M::read(outer, holder, name);
      if (!box.is_nil() && inner(*box.as_object<Object>()).as_string()->text() == text) return;
    }
  };

  Sink sink;
  crew.run<M>({{Value::object(&holder)}}, sink, [&](std::size_t thread) {
    for (std::uint32_t name = 0; name < kNames; ++name) {
      for (const std::string_view text : {"added", "overwritten"}) {
        thread == 0 ? write(Symbol{name}, text) : wait_for(Symbol{name}, text);
        crew.meet();
      }
    }
  });
  const Value first = ReadSite<M, Symbol{0}>()(holder);
  EXPECT_EQ((ReadSite<M, Symbol{0}>()(*first.as_object<Object>()).as_string()->text()),
            "overwritten");
}

}  // namespace
}  // namespace strbench::objects
