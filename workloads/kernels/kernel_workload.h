// What all kernel.* workloads share. Each is made from a job:
//
//   struct Job {
//     static constexpr std::string_view kName;
//     static Spec spec();
//     static Case make(const Draw& draw);
//     template <typename K, auto = &K::kernel> static std::size_t call(const K&, const Call&);
//   };
//
// A job with several kernels has no `call`. It says which one a group uses, by `variant(params)`,
// and each of the types listed after it has a `call`.
//
// A contender is a type with members named and called like those of Kernels, for the kernels that
// it has, and `static std::optional<K> at(const Isa&)`, which is empty if it lacks that ISA.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "impls/kernels/kernels.h"
#include "workloads/kernels/batch.h"
#include "workloads/kernels/draw.h"
#include "workloads/workload.h"

namespace strbench::kernel_workloads {

// Adds what all kernel workloads have in common to a job's question, parameters and groups.
Spec kernel_spec(std::string_view question, std::string_view timed,
                 std::vector<Parameter> parameters,
                 const std::vector<std::string_view>& at_every_size,
                 const std::vector<std::string_view>& at_one_size = {});

template <typename Job, typename... Variants>
struct KernelWorkload {
  static constexpr std::string_view kName = Job::kName;
  static constexpr std::string_view kBaseline = "strbench";
  using Input = Batch;

  static Spec spec() { return Job::spec(); }
  static Input input(const Params& params, Source& source) {
    return batch({params, source, Purpose::kTimed});
  }
  static std::vector<Input> checks(const Params& params, Source& source) {
    std::vector<Input> inputs;
    inputs.push_back(batch({params, source, Purpose::kCheck}));
    return inputs;
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 32 * params.number("size");
  }
  static std::size_t operations(const Input& input) { return input.bytes(); }
  static void reference(const Input& input, Sink& sink) { input.write_expected(sink); }

  template <typename K, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : input_(input), loop_(loop_for(input)), contender_(resolve()) {
      input.wipe_outputs();
    }

    void run(Sink& sink) { input_.write_result(loop_(contender_, input_), sink); }

   private:
    using Loop = std::size_t (*)(const K&, const Batch&);

    template <typename Variant>
    static constexpr Loop loop() {
      if constexpr (requires(const K& contender, const Call& call) {
                      Variant::call(contender, call);
                    }) {
        return [](const K& contender, const Batch& batch) {
          const std::span<const Call> calls = batch.calls();
          std::size_t sum = 0;
          for (std::size_t round = batch.rounds(); round > 0; --round) {
            for (const Call& call : calls) sum += Variant::call(contender, call);
            clobber();
          }
          return sum;
        };
      } else {
        return nullptr;
      }
    }

    static Loop loop_for(const Input& input) {
      const Loop chosen = std::array{loop<Variants>()..., loop<Job>()}[input.variant()];
      if (chosen == nullptr) throw Unsupported("has no such kernel");
      return chosen;
    }

    static K resolve() {
      const auto contender = K::at(selected_isa());
      if (!contender) throw Unsupported("has no code for this ISA");
      return *contender;
    }

    const Input& input_;
    Loop loop_;
    K contender_;
  };

 private:
  static Batch batch(const Draw& draw) {
    std::size_t variant = 0;
    if constexpr (sizeof...(Variants) > 0) variant = Job::variant(draw.params);
    return {draw.params, draw.purpose, variant, [&] { return Job::make(draw); }};
  }
};

}  // namespace strbench::kernel_workloads
