// The command `export`.
#include <stdexcept>

#include "benches/group.h"
#include "benches/protocol/messages.h"
#include "workloads/workload.h"

namespace strbench {

Json export_inputs(const Json& request) {
  const AnyWorkload& workload = registry().workload(request.at("workload").get<std::string>());
  if (workload.exported == nullptr) {
    throw std::invalid_argument(std::string(workload.name) + " has no port");
  }
  try {
    Group group(workload, params_of(request), request.at("seed").get<std::uint64_t>(),
                files_of(request));
    std::vector<AnyInput> inputs = group.draw_checks();
    inputs.insert(inputs.begin(), group.input());

    Json described = Json::array();
    Sink sink;
    for (const AnyInput& input : inputs) {
      Export contents = workload.exported(input.value.get());
      if (request.value("utf16", true)) {
        if (contents.in_utf16_units) contents = contents.in_utf16_units();
        if (workload.spec().ports.count_characters) contents.require_same_positions();
      }
      sink.clear();
      if (contents.output) {
        sink.text(*contents.output);
      } else {
        workload.reference(input.value.get(), sink);
      }
      described.push_back({{"texts", contents.texts},
                           {"numbers", contents.numbers},
                           {"output_bytes", sink.output().size()},
                           {"reference", sink.digest()}});
      // The other inputs are then for the worker's own checks.
      if (contents.output) break;
    }
    const std::size_t memory = workload.memory(params_of(request), Source(0, files_of(request)));
    return {{"inputs", described}, {"memory_bytes", memory}};
  } catch (const Unsupported& reason) {
    return {{"inputs", Json::array()}, {"unsupported", reason.what()}};
  }
}

}  // namespace strbench
