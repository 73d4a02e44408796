// The bad interleavings of Daloze's slides, forced. One thread is held in the middle of a write
// until a second has either finished a write of its own or found that it must wait. No step
// depends on timing.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdint>
#include <optional>
#include <thread>

#include "impls/objects/jruby.h"
#include "impls/objects/shape.h"
#include "impls/objects/sites.h"

namespace strbench::objects {
namespace {

void wait_for(const std::atomic<bool>& flag) {
  while (!flag) std::this_thread::yield();
}

struct Script {
  static void at(RacePoint point) {
    if (point == RacePoint::kWaiting) released = true;
    if (point != hold_at) return;
    hold_at.reset();
    held = true;
    wait_for(released);
  }

  // Returns whether `first` did reach `point`.
  template <typename First, typename Second>
  static bool interleave(RacePoint point, First first, Second second) {
    held = released = false;
    std::thread other([&] {
      wait_for(held);
      second();
      released = true;
    });
    hold_at = point;
    first();
    hold_at.reset();
    const bool reached = held.exchange(true);
    other.join();
    return reached;
  }

  static inline thread_local std::optional<RacePoint> hold_at;
  static inline std::atomic<bool> held;
  static inline std::atomic<bool> released;
};

template <typename M>
class Interleaving : public testing::Test {
 protected:
  static constexpr bool kSafe = M::kRacingWrites == RacingWrites::kKept;
  // Seven inline slots and the first overflow array: one more variable makes any model grow.
  static constexpr std::uint32_t kFull = 11;
  static constexpr Symbol kLast{kFull - 1};
  static constexpr Symbol kNew{kFull};
  static constexpr Symbol kOtherNew{kFull + 1};

  void start_with(std::uint32_t variables) {
    for (std::uint32_t name = 0; name < variables; ++name) {
      write_once<M>(arenas_[0], *object_, Symbol{name}, Value::integer(0));
    }
    if constexpr (SharingModel<M>) M::share_roots({{Value::object(object_)}});
  }
  // Writes the name as its own value.
  void write(Symbol name, std::size_t thread = 0) {
    write_once<M>(arenas_[thread], *object_, name, Value::symbol(name));
  }
  void race(RacePoint point, Symbol held, Symbol other) {
    ASSERT_TRUE(Script::interleave(point, [&] { write(held); }, [&] { write(other, 1); }));
  }
  Value read(Symbol name) const {
    typename M::ReadCache cache;
    return M::read(cache, *object_, name);
  }

 private:
  M::Class type_{0};
  Arena arenas_[2];
  M::Object* object_ = M::make(arenas_[0], type_);
};

using Models =
    testing::Types<BasicShapeModel<Locking::kNever, Script>,
                   BasicShapeModel<Locking::kAlways, Script>,
                   BasicShapeModel<Locking::kWhenShared, Script>, BasicJrubyModel<Script>>;
TYPED_TEST_SUITE(Interleaving, Models);

TYPED_TEST(Interleaving, AnUpdateAfterTheStorageWasCopied) {
  this->start_with(this->kFull);
  this->race(RacePoint::kBeforePublish, this->kNew, this->kLast);
  EXPECT_EQ(this->read(this->kNew), Value::symbol(this->kNew));
  EXPECT_EQ(this->read(this->kLast), this->kSafe ? Value::symbol(this->kLast) : Value::integer(0));
}

TYPED_TEST(Interleaving, AnUpdateIntoStorageThatWasReplaced) {
  this->start_with(this->kFull);
  this->race(RacePoint::kBeforeStore, this->kLast, this->kNew);
  EXPECT_EQ(this->read(this->kNew), Value::symbol(this->kNew));
  EXPECT_EQ(this->read(this->kLast), this->kSafe ? Value::symbol(this->kLast) : Value::integer(0));
}

// Unprotected, both take the same slot: one variable vanishes, and the other has its value.
TYPED_TEST(Interleaving, TwoDefinitionsFromTheSameShape) {
  this->start_with(1);
  this->race(RacePoint::kBeforePublish, this->kNew, this->kOtherNew);
  EXPECT_EQ(this->read(this->kOtherNew), this->kSafe ? Value::symbol(this->kOtherNew) : Value());
  EXPECT_EQ(this->read(this->kNew), Value::symbol(this->kSafe ? this->kNew : this->kOtherNew));
}

TYPED_TEST(Interleaving, AReadDoesNotWaitForAWriter) {
  this->start_with(this->kFull);
  Value old;
  Value unfinished = Value::integer(0);
  ASSERT_TRUE(Script::interleave(
      RacePoint::kBeforePublish, [&] { this->write(this->kNew); },
      [&] {
        old = this->read(this->kLast);
        unfinished = this->read(this->kNew);
      }));
  EXPECT_EQ(old, Value::integer(0));
  EXPECT_EQ(unfinished, Value());
}

}  // namespace
}  // namespace strbench::objects
