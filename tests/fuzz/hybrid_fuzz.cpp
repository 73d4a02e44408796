// Sequences of operations on `hybrid` strings, against the models of the shared suite.
#include <cstddef>
#include <cstdint>
#include <span>

#include "tests/strings/hybrid_tiny.h"
#include "tests/strings/suite/species_of.h"
#include "tests/strings/suite/suite.h"

namespace strbench::strings {
namespace {

// Takes each decision from the next bytes of the input, so that a mutation changes one operation.
class InputChoices final : public Choices {
 public:
  explicit InputChoices(std::span<const std::uint8_t> input) : input_(input) {}

  std::size_t below(std::size_t bound) override {
    std::size_t number = 0;
    for (std::size_t rest = bound - 1; rest > 0 && !input_.empty(); rest >>= 8) {
      number = number << 8 | input_.front();
      input_ = input_.subspan(1);
    }
    return number % bound;
  }

 private:
  std::span<const std::uint8_t> input_;
};

// About what an operation takes, so that a sequence ends with its input.
constexpr std::size_t kBytesPerStep = 6;

void run(std::span<const std::uint8_t> input) {
  static const SpeciesOf<TinyHybrid> tiny;
  static const SpeciesOf<SmallHybrid> small;
  static const SpeciesOf<Hybrid> real;
  const Species* const all[] = {&tiny, &small, &real};

  InputChoices choices(input);
  const Species& species = *choices.among(all);
  const auto apply = choices.one_in(2) ? apply_byte_operations : apply_text_operations;
  apply(species, choices, input.size() / kBytesPerStep);
}

}  // namespace
}  // namespace strbench::strings

// A violation is an exception, which ends the process and prints the operations.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  strbench::strings::run({data, size});
  return 0;
}
