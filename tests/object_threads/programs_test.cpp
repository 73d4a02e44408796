// The threaded workloads themselves, at small sizes.
#include <gtest/gtest.h>

#include <map>
#include <stdexcept>
#include <string>
#include <string_view>

#include "impls/objects/jruby.h"
#include "impls/objects/shape.h"
#include "impls/objects/table.h"
#include "impls/objects/yarv.h"
#include "impls/peers/plain_struct.h"
#include "workloads/objects/apsp.h"
#include "workloads/objects/race.h"
#include "workloads/objects/radix_sort.h"

namespace strbench::objects {
namespace {

using Metrics = std::map<std::string, double, std::less<>>;

struct Recorder : Probe {
  using Probe::Probe;
  void metric(std::string_view name, double value) override { metrics.emplace(name, value); }

  Metrics metrics;
};

template <typename W>
W::Input input_for(std::string_view group) {
  Source source(0, {});
  return W::input(Params::expand(group).front(), source);
}

// Runs one iteration, and expects the reference's output.
template <typename W, typename M>
Metrics checked_run(std::string_view group) {
  const auto input = input_for<W>(group);
  Sink expected;
  W::reference(input, expected);
  Sink sink;
  Recorder recorder(sink);
  typename W::template Work<M, void>(input).run(sink);
  EXPECT_EQ(sink.output(), expected.output()) << group;
  return recorder.metrics;
}

template <typename M>
class Race : public testing::Test {};
using SafeModels = testing::Types<TableModel, YarvModel, JrubyModel, LockedShapeModel,
                                  SharedShapeModel, StructModel>;
TYPED_TEST_SUITE(Race, SafeModels);

TYPED_TEST(Race, LosesNothing) {
  EXPECT_EQ((checked_run<IvarRace, TypeParam>("threads=2 writes=30000").at("lost_writes")), 0);
  EXPECT_EQ((checked_run<IvarRace, TypeParam>("threads=5 writes=10000").at("lost_writes")), 0);
}

// How much is lost depends on timing. That it is no data race does not.
TEST(UnsafeRace, IsDefinedBehaviour) {
  const Metrics metrics = checked_run<IvarRace, ShapeModel>("threads=3 writes=57600");
  EXPECT_EQ(metrics.at("racing_writes"), 57600);
  EXPECT_LT(metrics.at("lost_writes"), 57600);
}

// Drops one thread's last update of each object, and two of the other's definitions.
template <RacingWrites Promise>
struct Forgetful : StructModel {
  static constexpr RacingWrites kRacingWrites = Promise;

  static void write(WriteCache& cache, Arena& arena, Object& object, Symbol name, Value value) {
    const IvarRace::Input race{.threads = 2};
    if (name == IvarRace::Input::counter(0) && value == Value::integer(IvarRace::kUpdates)) return;
    if (name == race.added(1, 3) || name == race.added(1, 4)) return;
    StructModel::write(cache, arena, object, name, value);
  }
};

TEST(UnsafeRace, CountsEachLostWrite) {
  const Metrics metrics =
      checked_run<IvarRace, Forgetful<RacingWrites::kMayBeLost>>("threads=2 writes=1280");
  EXPECT_EQ(metrics.at("lost_updates"), 10);
  EXPECT_EQ(metrics.at("lost_definitions"), 20);
  EXPECT_EQ(metrics.at("lost_writes"), 30);
}

TEST(UnsafeRace, FailsAModelThatBreaksItsPromise) {
  EXPECT_THROW((checked_run<IvarRace, Forgetful<RacingWrites::kKept>>("threads=2 writes=1")),
               std::runtime_error);
}

// The actors' code is the same for every model, so one of each kind of class stands for the rest.
template <typename M>
class Savina : public testing::Test {};
using ActorModels = testing::Types<YarvModel, SharedShapeModel>;
TYPED_TEST_SUITE(Savina, ActorModels);

TYPED_TEST(Savina, ApspAgreesWithFloydWarshall) {
  for (const char* group : {"nodes=24 block=12", "nodes=21 block=7", "nodes=5 block=5"}) {
    checked_run<SavinaApsp, TypeParam>(group);
  }
}

TYPED_TEST(Savina, RadixSortAgreesWithAPlainSort) {
  for (const char* group : {"values=1", "values=512", "values=9000"}) {
    checked_run<SavinaRadixSort, TypeParam>(group);
  }
}

TEST(SavinaInput, RadixSortHasTheSumThatTheRubyPortChecks) {
  Sink sink;
  SavinaRadixSort::reference(input_for<SavinaRadixSort>("values=100000"), sink);
  EXPECT_TRUE(sink.output().starts_with("3150128 ")) << sink.output();
}

TEST(SavinaInput, ApspRefusesBlocksThatDoNotTileOrAreTooMany) {
  EXPECT_THROW(input_for<SavinaApsp>("nodes=100 block=90"), Unsupported);
  EXPECT_THROW(input_for<SavinaApsp>("nodes=10 block=90"), Unsupported);
  EXPECT_THROW(input_for<SavinaApsp>("nodes=180 block=1"), Unsupported);
}

TEST(SavinaRoots, AreCountedWhenTheThreadsStart) {
  const Metrics metrics = checked_run<SavinaApsp, SharedShapeModel>("nodes=6 block=3");
  EXPECT_EQ(metrics.at("shared_objects"), 4);
  // Each actor has a block of three rows, and two arrays for its mail.
  EXPECT_EQ(metrics.at("shared_arrays"), 4 * (1 + 3 + 2));
}

}  // namespace
}  // namespace strbench::objects
