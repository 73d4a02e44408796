#include "workloads/strings/first_use.h"

namespace strbench::strings {
namespace {

Spec twin_of(Spec twin, std::string question, std::string timed, std::string group) {
  return {.question = std::move(question),
          .unit = std::move(twin.unit),
          .timed = std::move(timed),
          .parameters = std::move(twin.parameters),
          .groups = {std::move(group)},
          .caveat = std::move(twin.caveat)};
}

}  // namespace

Spec IndexFirst::spec() {
  return twin_of(Index::spec(), "What does it cost to read characters by position in a new string?",
                 "The calls of `index`, on a string that has just been decoded outside the timer. "
                 "Building an index for it is timed.",
                 "at=random size=4096 text=cjk");
}

Spec TokenizeFirst::spec() {
  return twin_of(Tokenize::spec(), "What does it cost to slice a new text into tokens, once?",
                 "The work of `tokenize`, on a text that has just been decoded outside the timer. "
                 "Building an index for it is timed.",
                 "size=16384 text=mostly-ascii");
}

Spec HashMapFirst::spec() {
  Spec spec = twin_of(HashMap::spec(), "What does it cost to look up a key that was never hashed?",
                      "Asking a prebuilt map for keys that have just been decoded outside the "
                      "timer, half of them absent. Hashing each is timed.",
                      "size=16,256 text=ascii");
  std::erase_if(spec.parameters, [](const Parameter& parameter) { return parameter.name == "op"; });
  return spec;
}

HashMap::Input HashMapFirst::input(const Params& params, Source& source) {
  Params::Values values = params.values();
  values["op"] = "look-up";
  return HashMap::input(Params(std::move(values)), source);
}

Spec SubstringFirst::spec() {
  return twin_of(Substring::spec(), "What does it cost to take half of a new string?",
                 "The first slice of each of 16 strings that have just been decoded outside the "
                 "timer, reading its last character, and freeing it.",
                 "part=middle size=8192 text=cjk");
}

Spec InteropFirst::spec() {
  return twin_of(Interop::spec(),
                 "What does it cost to hand a new string to native code as contiguous UTF-16?",
                 "Lending each of 16 strings once, just after they have been decoded outside the "
                 "timer. Any conversion is timed, whether or not the contender keeps it.",
                 "size=4096 text=cyrillic");
}

}  // namespace strbench::strings
