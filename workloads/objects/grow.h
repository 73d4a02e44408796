#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "impls/objects/object_model.h"
#include "workloads/workload.h"

namespace strbench::objects {

struct IvarGrow {
  static constexpr std::string_view kName = "ivar.grow";
  static constexpr std::string_view kBaseline = "shape";
  static constexpr std::uint32_t kObjects = 256;

  static Spec spec() {
    return {
        .question = "What does it cost to make an object and give it its instance variables?",
        .unit = "variable",
        .timed =
            "Making 256 objects, adding each variable at a call site of its own, reading one "
            "variable of each back, and freeing them all. The class has had such objects before.",
        .parameters = {Parameter::number("variables", "variables in each object",
                                         "1,2,3,4,7,8,16,32,128", 1, 1024)},
        .groups = {"variables=8,2,32"},
        .uses_kernels = false,
    };
  }

  struct Input {
    std::uint32_t variables;
  };

  static Input input(const Params& params, Source& /*source*/) {
    return {static_cast<std::uint32_t>(params.number("variables"))};
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 128 * params.number("variables") * kObjects;
  }
  static std::size_t operations(const Input& input) {
    return std::size_t{kObjects} * input.variables;
  }
  static void reference(const Input& input, Sink& sink) {
    std::size_t sum = 0;
    for (std::size_t object = 0; object < kObjects; ++object)
      sum += object + object % input.variables;
    sink.count(sum);
  }

  template <ObjectModel M, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : variables_(input.variables), type_(variables_), writes_(variables_), reads_(variables_) {}

    void run(Sink& sink) {
      Arena arena;
      std::int64_t sum = 0;
      std::uint32_t checked = 0;
      for (std::uint32_t count = 0; count < kObjects; ++count) {
        auto& object = *M::make(arena, type_);
        for (std::uint32_t name = 0; name < variables_; ++name) {
          M::write(writes_[name], arena, object, Symbol{name}, Value::integer(count + name));
          escape(object);
        }
        sum += M::read(reads_[checked], object, Symbol{checked}).as_integer();
        if (++checked == variables_) checked = 0;
      }
      sink.number(sum);
      sink.metric("bytes_per_object", static_cast<double>(arena.used()) / kObjects);
      sink.holding();
    }

   private:
    std::uint32_t variables_;
    M::Class type_;
    std::vector<typename M::WriteCache> writes_;
    std::vector<typename M::ReadCache> reads_;
  };
};

}  // namespace strbench::objects
