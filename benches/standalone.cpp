#include "benches/standalone.h"

#include <cstdio>
#include <stdexcept>
#include <utility>

#include "benches/group.h"
#include "benches/heap.h"
#include "benches/timer.h"
#include "benches/user_files.h"

namespace strbench {
namespace {

constexpr std::uint64_t kSeed = 1;

void print_usage() {
  std::puts(
      "usage: strbench-worker WORKLOAD [PARAMETER=VALUE]... [impl=NAME]... [isa=NAME]... "
      "[allocator=region] [FLAG]...\n"
      "Times one group, for a profiler. `strbench list` gives the names. `text`, `trace` and\n"
      "`program` also take a file. The flags are:");
}

struct Arguments {
  Params::Values params;
  std::vector<std::string> impls;
  std::vector<std::string> isas;
  bool on_region = false;
};

Arguments parse(std::span<const std::string> settings, const AnyWorkload& workload) {
  Arguments parsed;
  if (const std::vector<Params> groups = default_groups(workload.spec()); !groups.empty()) {
    parsed.params = groups.front().values();
  }
  for (const std::string& setting : settings) {
    const std::size_t equals = setting.find('=');
    if (equals == std::string::npos || setting.starts_with('-')) {
      throw std::invalid_argument("cannot understand " + setting + "; try --help");
    }
    const std::string name = setting.substr(0, equals);
    const std::string value = setting.substr(equals + 1);
    if (name == "impl") {
      registry().maker(workload, parsed.impls.emplace_back(value));
    } else if (name == "isa") {
      isa_named(parsed.isas.emplace_back(value));
    } else if (setting == "allocator=region") {
      if (workload.spec().threaded) throw std::invalid_argument("the region serves one thread");
      parsed.on_region = true;
    } else {
      parsed.params[name] = value;
    }
  }
  if (parsed.isas.empty()) parsed.isas.emplace_back(supported_isas().front().name);
  if (parsed.impls.empty()) {
    for (const Contender& contender : registry().contenders()) {
      if (contender.family == workload.family) parsed.impls.emplace_back(contender.name);
    }
  }
  return parsed;
}

}  // namespace

int run_standalone(int argc, char** argv) {
  const std::vector<std::string> words = take_benchmark_flags(argc, argv, print_usage);
  if (words.empty()) throw std::invalid_argument("name a workload; try --help");
  const AnyWorkload& workload = registry().workload(words.front());
  const Arguments arguments = parse(std::span(words).subspan(1), workload);

  const Params params(arguments.params);
  Group group(workload, params, kSeed, files_named_by(params, workload.spec()));
  const std::vector<AnyInput> checks = group.draw_checks();
  Sink sink(weigh);
  const std::string expected = group.reference_digest(group.input(), sink);
  std::fprintf(stderr, "%s %s: one iteration is %zu x %s\n", words.front().c_str(),
               params.label().c_str(), group.input().operations, group.spec().unit.c_str());

  std::unique_ptr<Trial> trial;
  const auto verify = [&] {
    trial.reset();
    if (sink.digest() != expected) throw std::runtime_error("wrong digest");
  };
  std::vector<Case> cases;
  for (const std::string& impl : arguments.impls) {
    for (const std::string& isa : arguments.isas) {
      const WarmTrial warm = [&, cell = Cell{impl, isa}, checked = false]() mutable -> Trial& {
        // Once, since the library comes back several times, and a profile should show little else.
        if (!std::exchange(checked, true)) {
          for (const AnyInput& input : checks) group.check(cell, input, sink);
        }
        trial = group.prepare(cell);
        trial->run(sink);
        return *trial;
      };
      cases.push_back({std::string(impl).append("/").append(isa), warm, verify});
    }
  }
  const UsingRegion allocator(arguments.on_region);
  return time_and_print(cases, sink) ? 0 : 1;
}

}  // namespace strbench
