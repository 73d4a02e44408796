// Every workload of the catalogue, on every contender of its family. Those that need a recording
// have no groups of their own, and are in programs_test.cpp.
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "benches/group.h"
#include "benches/heap.h"
#include "benches/memory_pass.h"
#include "workloads/workload.h"

namespace strbench {
namespace {

bool needs_recording(const Spec& spec) {
  return std::ranges::count(spec.parameters, Parameter::Kind::kProgram, &Parameter::kind) > 0;
}

std::vector<Cell> cells_of(const AnyWorkload& workload) {
  const std::string isa(supported_isas().front().name);
  std::vector<Cell> cells = {{std::string(kControl), isa}};
  for (const Contender& contender : registry().contenders()) {
    if (contender.family == workload.family) cells.push_back({std::string(contender.name), isa});
  }
  return cells;
}

// Calls `check` for each cell that is not skipped. False if the workload refuses these parameters.
template <typename Check>
bool for_each_cell(const AnyWorkload& workload, const Params& params, Check check) {
  SCOPED_TRACE(std::string(workload.name) + " " + params.label());
  std::size_t checked = 0;
  try {
    Group group(workload, params, 1, {});
    for (const Cell& cell : cells_of(workload)) {
      SCOPED_TRACE(cell.impl);
      try {
        check(group, cell);
        ++checked;
      } catch (const Unsupported& reason) {
        EXPECT_STRNE(reason.what(), "");
      }
    }
  } catch (const Unsupported&) {
    return false;
  }
  EXPECT_GE(checked, 2U) << "the baseline and the control must run";
  return true;
}

void expect_right_output(Group& group, const Cell& cell) {
  static Sink sink(weigh);
  std::vector<AnyInput> inputs = group.draw_checks();
  inputs.push_back(group.input());
  for (const AnyInput& input : inputs) {
    const std::string expected = group.reference_digest(input, sink);
    group.prepare(cell, input)->run(sink);
    EXPECT_EQ(sink.digest(), expected);
  }
}

TEST(Catalogue, DescribesEveryWorkloadAndItsGroupsAreValid) {
  std::set<std::string_view> names;
  for (const AnyWorkload& workload : registry().workloads()) {
    SCOPED_TRACE(workload.name);
    const Spec spec = workload.spec();
    EXPECT_TRUE(names.insert(workload.name).second);
    EXPECT_TRUE(spec.question.ends_with('?'));
    EXPECT_FALSE(spec.unit.empty() || spec.timed.empty());
    EXPECT_EQ(spec.groups.empty(), needs_recording(spec));
    // A replay's groups, and so its ports, come from the recordings of a run.
    const bool is_replay = needs_recording(spec) && spec.role == Role::kContest;
    EXPECT_EQ(spec.ports.groups.empty() && !is_replay, workload.exported == nullptr);
    for (const auto& groups :
         {smoke_groups(spec), Params::expand(spec.groups), Params::expand(spec.heavy_groups)}) {
      for (const Params& params : groups) EXPECT_NO_THROW(validate(params, spec));
    }
    if (needs_recording(spec)) continue;
    for (const Parameter& parameter : spec.parameters) {
      Params::Values values = smoke_groups(spec).front().values();
      for (const std::string& value : parameter.values) {
        values[parameter.name] = value;
        EXPECT_NO_THROW(validate(Params(values), spec));
      }
    }
  }
  EXPECT_FALSE(names.empty());
}

// The other tests pass over a group that its workload refuses.
TEST(Catalogue, HasNoGroupThatItsWorkloadRefuses) {
  for (const AnyWorkload& workload : registry().workloads()) {
    const Spec spec = workload.spec();
    for (const auto& groups :
         {smoke_groups(spec), default_groups(spec), Params::expand(spec.heavy_groups)}) {
      for (const Params& params : groups) {
        EXPECT_NO_THROW(Group(workload, params, 1, {})) << workload.name << ' ' << params.label();
      }
    }
  }
}

// Otherwise the untimed first iteration would be doing work that the timed ones are spared.
TEST(Cells, AllocateTheSameInIterationsTwoAndThree) {
  Sink sink(weigh);
  for (const AnyWorkload& workload : registry().workloads()) {
    // What threads allocate depends on how they interleave.
    if (workload.spec().threaded) continue;
    for (const Params& params : Params::expand(workload.spec().groups)) {
      for_each_cell(workload, params, [&sink](const Group& group, const Cell& cell) {
        const MemoryUse second = count_memory(group, cell, sink, 2);
        EXPECT_EQ(second.allocations, count_memory(group, cell, sink, 3).allocations);
        const std::string digest = sink.digest();
        EXPECT_EQ(digest, group.reference_digest(group.input(), sink));
      });
    }
  }
}

TEST(Cells, OfAFirstUseTwinPayForWhatItsWarmTwinHasCached) {
  if (std::ranges::count(registry().contenders(), "hybrid", &Contender::name) == 0) GTEST_SKIP();
  Sink sink;
  const Params params = Params::expand("at=random size=4096 text=cjk").front();
  const auto allocations = [&](std::string_view workload) {
    const Group group(registry().workload(workload), params, 1, {});
    return count_memory(group, {"hybrid", "scalar"}, sink).allocations;
  };
  EXPECT_EQ(allocations("index"), 0);
  EXPECT_GT(allocations("index.first"), 0);
}

// The least value of each number, with each value of each other parameter in turn.
TEST(Cells, AreRightAtTheSmallestSizesOnEveryText) {
  for (const AnyWorkload& workload : registry().workloads()) {
    const Spec spec = workload.spec();
    if (needs_recording(spec)) continue;
    Params::Values smallest = smoke_groups(spec).front().values();
    for (const Parameter& parameter : spec.parameters) {
      if (parameter.kind != Parameter::Kind::kNumber) continue;
      smallest[parameter.name] = std::to_string(parameter.min);
    }
    bool ran = for_each_cell(workload, Params(smallest), expect_right_output);
    for (const Parameter& parameter : spec.parameters) {
      if (parameter.kind == Parameter::Kind::kNumber) continue;
      Params::Values values = smallest;
      for (const std::string& value : parameter.values) {
        if (value == smallest[parameter.name]) continue;
        values[parameter.name] = value;
        ran |= for_each_cell(workload, Params(values), expect_right_output);
      }
    }
    EXPECT_TRUE(ran) << workload.name << " refuses the least values of its parameters";
  }
}

}  // namespace
}  // namespace strbench
