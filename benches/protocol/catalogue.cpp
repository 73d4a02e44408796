// The command `catalogue`.
#include <array>
#include <optional>
#include <stdexcept>

#include "benches/allocator.h"
#include "benches/group.h"
#include "benches/protocol/build_facts.h"
#include "benches/protocol/messages.h"
#include "benches/registry.h"
#include "benches/system.h"
#include "impls/peers/kernels/glibc.h"

namespace strbench {
namespace {

Json describe_build() {
  const BuildFacts facts = build_facts();
  return {{"compiler", facts.compiler},
          {"flags", facts.flags},
          {"standard_library", facts.standard_library},
          {"libraries", facts.libraries},
          {"architecture", facts.architecture},
          {"emulator", system::emulator()},
          {"allocator", allocator_in_use()},
          {"malloc_settings", fix_malloc_thresholds()}};
}

Json describe(const Isa& isa) {
  return {{"name", isa.name},
          {"target", isa.target},
          {"vector_bytes", isa.vector_bytes},
          {"libc_tunables", GlibcKernels::tunables_for(isa)}};
}

Json describe(const Contender& contender) {
  return {{"name", contender.name},
          {"family", contender.family},
          {"about", contender.about},
          {"peer", contender.peer},
          {"on_request", contender.on_request},
          {"heavy", contender.heavy},
          {"caveat", contender.caveat},
          {"limit", contender.limit}};
}

Json describe(const Parameter& parameter) {
  constexpr std::array kKinds = {"number", "choice", "text", "trace", "program"};
  return {{"name", parameter.name},
          {"about", parameter.about},
          {"kind", kKinds.at(static_cast<std::size_t>(parameter.kind))},
          {"values", parameter.values},
          {"min", parameter.min},
          {"max", parameter.max}};
}

Json describe(const Params& params) { return params.values(); }

Json describe(const std::optional<BreakEven>& plot) {
  if (!plot) return nullptr;
  return {{"contender", plot->contender}, {"parameter", plot->parameter}, {"noun", plot->noun}};
}

Json describe(const std::optional<Slide>& slide) {
  constexpr std::array kBars = {"ten-million", "ten-million-less-loop", "whole-run"};
  if (!slide) return nullptr;
  return {{"figure", slide->figure},
          {"title", slide->title},
          {"group", describe(Params::expand(slide->group).front())},
          {"bars", kBars.at(static_cast<std::size_t>(slide->bars))},
          {"remark", slide->remark}};
}

Json describe(const AnyWorkload& workload);

template <typename Items>
Json describe_all(const Items& items) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(describe(item));
  return list;
}

// So that a slip in a Spec is named before anything is measured.
Json describe_groups(const AnyWorkload& workload, const Spec& spec,
                     const std::vector<Params>& groups) {
  for (const Params& params : groups) {
    try {
      validate(params, spec);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument("the Spec of " + std::string(workload.name) + " has the group '" +
                                  params.label() + "': " + error.what());
    }
  }
  return describe_all(groups);
}

Json describe(const AnyWorkload& workload) {
  constexpr std::array kRoles = {"contest", "bare-loop", "limit"};
  const Spec spec = workload.spec();
  return {{"name", workload.name},
          {"version", spec.version},
          {"family", workload.family},
          {"question", spec.question},
          {"unit", spec.unit},
          {"timed", spec.timed},
          {"baseline", workload.baseline},
          {"focus", spec.focus},
          {"threaded", spec.threaded},
          {"laps", spec.laps},
          {"uses_kernels", spec.uses_kernels},
          {"holds_libc", spec.holds_libc},
          {"caveat", spec.caveat},
          {"real_programs", spec.real_programs},
          {"baseline_only", spec.baseline_only},
          {"role", kRoles.at(static_cast<std::size_t>(spec.role))},
          {"sweeps_isas", spec.sweeps_isas},
          {"heaps_mib", spec.ports.heaps_mib},
          {"plots_throughput", spec.plots_throughput},
          {"break_even", describe(spec.break_even)},
          {"slide", describe(spec.slide)},
          {"displaces", workload.displaces},
          {"parameters", describe_all(spec.parameters)},
          {"groups",
           {{"smoke", describe_groups(workload, spec, smoke_groups(spec))},
            {"default", describe_groups(workload, spec, default_groups(spec))},
            {"heavy", describe_groups(workload, spec, Params::expand(spec.heavy_groups))},
            {"ported", describe_groups(workload, spec, Params::expand(spec.ports.groups))}}}};
}

}  // namespace

Json catalogue() {
  return {{"build", describe_build()},
          {"isas", describe_all(supported_isas())},
          {"placements", registry().placements()},
          {"contenders", describe_all(registry().contenders())},
          {"workloads", describe_all(registry().workloads())}};
}

}  // namespace strbench
