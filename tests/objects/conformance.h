// What every object model must do, checked against a plain map.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <vector>

#include "impls/objects/containers.h"
#include "impls/objects/sites.h"
#include "workloads/inputs/random.h"

namespace strbench::objects {

// Objects beside the maps that they must agree with, and one pair of call sites for each name.
template <ObjectModel M>
class World {
 public:
  World(std::size_t classes, std::uint32_t names) : reads_(names), writes_(names) {
    while (types_.size() < classes) types_.emplace_back(names);
  }

  std::size_t size() const { return objects_.size(); }
  std::size_t add_object(std::size_t type) {
    objects_.push_back(M::make(arena_, types_[type]));
    expected_.emplace_back();
    return size() - 1;
  }

  void write(std::size_t object, std::uint32_t name, Value value) {
    M::write(writes_[name], arena_, *objects_[object], Symbol{name}, value);
    expected_[object][name] = value;
  }
  bool agrees(std::size_t object, std::uint32_t name) {
    const auto found = expected_[object].find(name);
    return M::read(reads_[name], *objects_[object], Symbol{name}) ==
           (found != expected_[object].end() ? found->second : Value());
  }
  testing::AssertionResult all_agree() {
    for (std::size_t object = 0; object < size(); ++object) {
      for (std::uint32_t name = 0; name < reads_.size(); ++name) {
        if (agrees(object, name)) continue;
        return testing::AssertionFailure() << "object " << object << ", variable " << name;
      }
    }
    return testing::AssertionSuccess();
  }

  Value reference(std::size_t object) const { return Value::object(objects_[object]); }
  Value any_value(Random& random) {
    switch (random.below(7)) {
      case 0:
        return {};
      case 1:
        return Value::symbol(static_cast<Symbol>(random.next()));
      case 2:
        return Value::string(arena_.make<String>(arena_, "text"));
      case 3:
        return Value::array(arena_.make<Array>(arena_, random.below(3)));
      case 4:
        return Value::hash(arena_.make<Hash>(arena_, random.below(3)));
      case 5:
        return reference(random.below(size()));
      default:
        return Value::integer(static_cast<std::int64_t>(random.next()) / 8);
    }
  }

 private:
  std::deque<typename M::Class> types_;
  Arena arena_;
  std::vector<typename M::Object*> objects_;
  std::vector<std::map<std::uint32_t, Value>> expected_;
  std::vector<typename M::ReadCache> reads_;
  std::vector<typename M::WriteCache> writes_;
};

template <typename M>
class Conformance : public testing::Test {};
TYPED_TEST_SUITE_P(Conformance);

TYPED_TEST_P(Conformance, NewObjectsAreDistinctAndAllNil) {
  World<TypeParam> world(1, 12);
  EXPECT_NE(world.reference(world.add_object(0)), world.reference(world.add_object(0)));
  EXPECT_TRUE(world.all_agree());
}

// 150 variables pass every model's inline slots, and make its storage grow more than once.
TYPED_TEST_P(Conformance, KeepsEveryVariableAsItGrows) {
  constexpr std::uint32_t kNames = 150;
  World<TypeParam> world(1, kNames);
  // The first object teaches the class and the sites, and the second finds them warm.
  for (int pass = 0; pass < 2; ++pass) {
    const std::size_t object = world.add_object(0);
    for (std::uint32_t name = 0; name < kNames; ++name) {
      world.write(object, name, Value::integer(1000 * pass + name));
      ASSERT_TRUE(world.all_agree()) << "after variable " << name;
    }
  }
}

TYPED_TEST_P(Conformance, AVariableReadWhileAbsentCanStillBeAdded) {
  World<TypeParam> world(1, 2);
  const std::size_t early = world.add_object(0);
  const std::size_t late = world.add_object(0);
  ASSERT_TRUE(world.all_agree());
  world.write(late, 1, Value::integer(1));
  ASSERT_TRUE(world.all_agree());
  world.write(early, 0, Value::integer(2));
  world.write(early, 1, Value::integer(3));
  EXPECT_TRUE(world.all_agree());
}

// Each class has variable 0 in another place, and there are more than a site can cache.
TYPED_TEST_P(Conformance, OneSiteServesManyLayouts) {
  constexpr std::uint32_t kClasses = 20;
  World<TypeParam> world(kClasses, kClasses);
  for (std::uint32_t type = 0; type < kClasses; ++type) {
    world.add_object(type);
    for (std::uint32_t name = type; name > 0; --name) world.write(type, name, Value::integer(-1));
  }
  for (std::int64_t lap = 0; lap < 3; ++lap) {
    for (std::uint32_t type = 0; type < kClasses; ++type) {
      world.write(type, 0, Value::integer(100 * lap + type));
    }
    ASSERT_TRUE(world.all_agree());
  }
}

// The two classes keep the variable in different places, and the sites are compiled at each stage
// of learning that.
TYPED_TEST_P(Conformance, ACompiledSiteServesWhatItWasNotCompiledFor) {
  using M = TypeParam;
  typename M::Class plain(2);
  typename M::Class padded(2);
  Arena arena;
  const std::array objects = {M::make(arena, plain), M::make(arena, padded)};
  write_once<M>(arena, *objects[1], Symbol{1}, Value::integer(-1));
  ReadSite<M, Symbol{0}> reads;
  WriteSite<M, Symbol{0}> writes;
  for (std::int64_t stage = 0; stage < 3; ++stage) {
    const auto read = reads.compiled();
    const auto write = writes.compiled();
    write(arena, *objects[0], Value::integer(stage));
    write(arena, *objects[1], Value::integer(stage + 10));
    EXPECT_EQ(read(*objects[0]), Value::integer(stage));
    EXPECT_EQ(read(*objects[1]), Value::integer(stage + 10));
  }
  EXPECT_EQ((ReadSite<M, Symbol{1}>()(*objects[1])), Value::integer(-1));
}

TYPED_TEST_P(Conformance, AgreesWithAMapUnderRandomOperations) {
  // Few names keep the sites' caches hitting; many make them miss.
  constexpr std::array<std::uint32_t, 6> kNames = {1, 2, 4, 9, 20, 80};
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const std::uint32_t names = kNames[seed % kNames.size()];
    const std::size_t classes = 1 + random.below(3);
    World<TypeParam> world(classes, names);
    world.add_object(0);
    for (int step = 0; step < 2000; ++step) {
      const std::size_t object = random.below(world.size());
      const auto name = static_cast<std::uint32_t>(random.below(names));
      const std::size_t choice = random.below(200);
      if (choice < 3) {
        world.add_object(random.below(classes));
      } else if (choice < 120) {
        world.write(object, name, world.any_value(random));
      } else if constexpr (SharingModel<TypeParam>) {
        if (choice == 120) TypeParam::share_roots({{world.reference(object)}});
      }
      ASSERT_TRUE(world.agrees(object, name)) << "seed " << seed << ", step " << step;
    }
    ASSERT_TRUE(world.all_agree()) << "seed " << seed;
  }
}

REGISTER_TYPED_TEST_SUITE_P(Conformance, NewObjectsAreDistinctAndAllNil,
                            KeepsEveryVariableAsItGrows, AVariableReadWhileAbsentCanStillBeAdded,
                            OneSiteServesManyLayouts, ACompiledSiteServesWhatItWasNotCompiledFor,
                            AgreesWithAMapUnderRandomOperations);

}  // namespace strbench::objects
