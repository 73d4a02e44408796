#include "benches/protocol/serve.h"

#include <map>
#include <new>

#include "benches/group.h"
#include "benches/protocol/messages.h"
#include "benches/system.h"

namespace strbench {
namespace {

// A mistyped repeat count must not take the machine's memory.
constexpr std::size_t kExplainMemory = std::size_t{1} << 30;

Json estimate(const Json& request) {
  const Source source(0, files_of(request));
  Json bytes = Json::array();
  for (const Json& group : request.at("groups")) {
    const AnyWorkload& workload = registry().workload(group.at("workload").get<std::string>());
    const Params params = params_of(group);
    validate(params, workload.spec());
    bytes.push_back(workload.memory(params, source));
  }
  return {{"bytes", bytes}};
}

Step step_of(const Json& step) {
  static const std::map<std::string, Step::Op> ops = {{"literal", Step::Op::kLiteral},
                                                      {"concat", Step::Op::kConcat},
                                                      {"repeat", Step::Op::kRepeat},
                                                      {"slice", Step::Op::kSlice}};
  const auto bound = [&step](const char* key) -> std::optional<std::int64_t> {
    if (step.value(key, Json()).is_null()) return std::nullopt;
    return step.at(key).get<std::int64_t>();
  };
  return {.op = ops.at(step.at("op").get<std::string>()),
          .text = step.value("text", ""),
          .count = step.value("count", std::size_t{0}),
          .start = bound("start"),
          .stop = bound("stop")};
}

Json describe(const Explanation& explanation) {
  Json parts = Json::array();
  for (const Outline::Part& part : explanation.outline.parts()) {
    parts.push_back({{"depth", part.depth},
                     {"kind", part.kind},
                     {"width", part.width},
                     {"length", part.length},
                     {"bytes", system::usable_size(const_cast<void*>(part.block))},
                     {"detail", part.detail},
                     {"repeated", part.repeated}});
  }
  return {
      {"handle_bytes", explanation.handle_bytes}, {"length", explanation.length}, {"parts", parts}};
}

Json explain_program(const Json& request) {
  const Contender& contender = registry().contender(request.at("impl").get<std::string>());
  if (contender.explainer == nullptr) {
    return {{"error", std::string(contender.name) + " cannot show its structure"}};
  }
  std::vector<Step> program;
  for (const Json& step : request.at("program")) program.push_back(step_of(step));

  system::limit_memory(kExplainMemory);
  try {
    Json reply;
    contender.explainer(program, [&reply](const Explanation& result) { reply = describe(result); });
    return reply;
  } catch (const std::bad_alloc&) {
    return {{"error", "the result needs more than 1 GiB"}};
  } catch (const std::logic_error& error) {
    return {{"error", error.what()}};
  }
}

}  // namespace

void serve() {
  // The runner could do this for it, but only by a fork, which takes longer than many a group.
  system::bind_to_parent();
  const Json request = Json::parse(stdin);
  const auto command = request.at("command").get<std::string>();
  if (command == "catalogue") {
    send(catalogue());
  } else if (command == "estimate") {
    send(estimate(request));
  } else if (command == "calibrate") {
    calibrate_cells(request);
  } else if (command == "time") {
    time_slices(request);
  } else if (command == "scout") {
    scout_sketches(request);
  } else if (command == "conduct") {
    conduct_port(request);
  } else if (command == "export") {
    send(export_inputs(request));
  } else if (command == "inspect_recording") {
    send(inspect_recording(request));
  } else if (command == "text") {
    send(draw_text(request));
  } else if (command == "explain") {
    send(explain_program(request));
  } else {
    throw std::invalid_argument("unknown command " + command);
  }
}

}  // namespace strbench
