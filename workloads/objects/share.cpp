#include "workloads/objects/share.h"

#include <string>

namespace strbench::objects {

Spec IvarShare::spec() {
  return {
      .question = "What does it cost to store a new value in an object that other threads can see?",
      .unit = "store",
      .timed =
          "Making each value, storing it, and freeing them all. The holder is marked as shared "
          "beforehand, but no other thread runs, so no lock is contended.",
      .parameters = {Parameter::choice(
          "value",
          "an integer, an object, an array of an object and a hash, or a cycle of 8 objects",
          "integer,object,graph,ring")},
      .groups = {"value=object,integer,graph,ring"},
      .uses_kernels = false,
  };
}

IvarShare::Input IvarShare::input(const Params& params, Source& /*source*/) {
  const std::string& value = params.word("value");
  if (value == "integer") return Input::kInteger;
  if (value == "object") return Input::kObject;
  return value == "graph" ? Input::kGraph : Input::kRing;
}

void IvarShare::reference(const Input& input, Sink& sink) {
  if (input == Input::kRing) {
    // One lap, and the first object again.
    sink.number((kRingObjects + 1) * kStores + kRingObjects * (kRingObjects - 1) / 2);
    return;
  }
  sink.number(kStores);
  if (input == Input::kGraph) {
    sink.number(kStores + 1);
    sink.number(kStores + 2);
  }
}

}  // namespace strbench::objects
