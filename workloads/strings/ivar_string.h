// Menard blames his rope's slower append on storing each new rope into the object.
#pragma once

#include <array>
#include <cstdint>

#include "impls/objects/site_cache.h"
#include "workloads/strings/contender_strings.h"

namespace strbench::strings {

struct IvarString {
  static constexpr std::string_view kName = "ivar.string";
  static constexpr std::string_view kBaseline = "std";
  static constexpr std::size_t kCalls = 64;

  enum class Op : std::uint8_t { kRead, kWrite, kConcat };

  static Parameter operation() {
    return Parameter::choice("op", "x = @out, @out = x, or @out = @out + x", "read,write,concat");
  }

  static Spec spec() {
    return {
        .question = "What does it cost to keep a string, by value, in an instance variable?",
        .unit = "access",
        .timed =
            "The shape check and the copy out of or into the slot. `concat` starts from an "
            "empty string, and writes the result out.",
        .parameters = {operation(), Parameter::number("size", "characters", "8,64,512", 1, 1 << 20),
                       Parameter::text()},
        .groups = {"op=concat,read,write size=64 text=ascii"},
    };
  }

  struct Input {
    Op op;
    // Two, in turn, so that no write stores what the slot holds already.
    std::vector<std::string> values;
  };

  static Input input(const Params& params, Source& source) {
    const std::size_t size = params.number("size");
    return {static_cast<Op>(params.choice(operation())),
            source.pieces(params.word("text"), 2, size, size)};
  }
  static std::size_t memory(const Params& params, const Source& /*source*/) {
    return 16 * kCalls * params.number("size");
  }
  static std::size_t operations(const Input& /*input*/) { return kCalls; }
  static void reference(const Input& input, Sink& sink) {
    if (input.op != Op::kConcat) {
      sink.text(input.values[1]);
      return;
    }
    for (std::size_t call = 0; call < kCalls; ++call) sink.text(input.values[call % 2]);
  }

  template <Text S, typename Copy>
  class Work {
   public:
    explicit Work(const Input& input)
        : op_(input.op),
          values_(prebuilt_all<S>(input.values)),
          shape_(shapes_.root().with(kOther).with(kOut)) {
      variable() = values_[1];
    }

    void run(Sink& sink) {
      if (op_ == Op::kRead) {
        for (std::size_t call = 0; call < kCalls; ++call) {
          const S value = variable();
          escape(value);
        }
      } else if (op_ == Op::kWrite) {
        for (std::size_t call = 0; call < kCalls; ++call) variable() = values_[call % 2];
      } else {
        variable() = S();
        for (std::size_t call = 0; call < kCalls; ++call)
          variable() = variable() + values_[call % 2];
      }
      sink.holding(slots_[1]);
      sink.write(variable());
    }

   private:
    static constexpr objects::Symbol kOther{0};
    static constexpr objects::Symbol kOut{1};

    S& variable() {
      clobber();
      if (const std::uint32_t* slot = site_.find(shape_)) [[likely]]
        return slots_[*slot];
      site_.remember(shape_, shape_.slot_of(kOut));
      return slots_[shape_.slot_of(kOut)];
    }

    Op op_;
    std::vector<S> values_;
    objects::ShapeTree shapes_;
    objects::SiteCache<std::uint32_t> site_;
    objects::Shape shape_;
    std::array<S, 2> slots_;
  };
};

}  // namespace strbench::strings
