#pragma once

#include <cstddef>
#include <string_view>

#include "workloads/objects/ring.h"

namespace strbench::objects {

struct IvarPolymorphic {
  static constexpr std::string_view kName = "ivar.polymorphic";
  static constexpr std::string_view kBaseline = "shape";
  using Input = RingPlan;

  static Spec spec();
  static Input input(const Params& params, Source& source);
  static std::size_t operations(const Input& input) { return input.steps(); }
  static void reference(const Input& input, Sink& sink) { sink.count(input.last() + 1); }

  template <ObjectModel M, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input) : ring_(input) {}

    void run(Sink& sink) {
      sink.number(ring_.follow());
      sink.holding();
    }

   private:
    Ring<M> ring_;
  };
};

}  // namespace strbench::objects
