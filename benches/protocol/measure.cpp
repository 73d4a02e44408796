// The commands `calibrate` and `time`.
#include <algorithm>
#include <cstdlib>
#include <new>
#include <optional>
#include <utility>

#include "benches/allocator.h"
#include "benches/protocol/messages.h"
#include "benches/session.h"
#include "workloads/workload.h"

namespace strbench {
namespace {

// Shifts cover every position in a page, in steps of malloc's alignment.
constexpr std::size_t kShiftStep = 16;
constexpr std::size_t kShifts = 4096 / kShiftStep;

constexpr int kOutOfMemoryStatus = 3;

Cell cell_of(const Json& entry) {
  return Cell::named(entry.at("impl").get<std::string>(), entry.at("isa").get<std::string>());
}

void send_event(std::string_view event, const Cell& cell, Json fields) {
  fields.update({{"event", event}, {"impl", cell.name()}, {"isa", cell.isa}});
  send(fields);
}

// Returns whether the action finished. If not, it has been reported for each of the cells.
bool attempt(const std::vector<Cell>& cells, const std::function<void()>& action) {
  const auto report = [&cells](std::string_view event, std::string_view note) {
    for (const Cell& cell : cells) send_event(event, cell, {{"note", note}});
    return false;
  };
  try {
    action();
    return true;
  } catch (const Unsupported& reason) {
    return report("skipped", reason.what());
  } catch (const std::bad_alloc&) {
    report("failed", "out of memory; --memory-limit allows more");
    // What the cell leaked on its way out would fail the next one, which needs a fresh process.
    std::_Exit(kOutOfMemoryStatus);
  } catch (const std::exception& error) {
    return report("failed", error.what());
  }
}

// Checks the request, sets the process up, and runs `work` if the input can be made.
void with_session(const Json& request, const Json& entries, const Session::StepListener& announce,
                  const std::function<void(Group&, Session&, const std::vector<Cell>&)>& work) {
  const AnyWorkload& workload = registry().workload(request.at("workload").get<std::string>());
  const Params params = params_of(request);
  validate(params, workload.spec());
  std::vector<Cell> cells;
  for (const Json& entry : entries) {
    const Cell cell = cell_of(entry);
    registry().maker(workload, cell.impl);
    isa_named(cell.isa);
    if (std::ranges::find(cells, cell) == cells.end()) cells.push_back(cell);
  }
  const auto seed = request.at("seed").get<std::uint64_t>();
  const std::string allocator = allocator_in_use();
  if (const std::string wanted = request.value("allocator", allocator); wanted != allocator) {
    throw std::runtime_error("the allocator is " + allocator + ", not " + wanted);
  }

  confine(request);

  std::optional<Group> group;
  std::optional<Session> session;
  const auto limit_seconds = request.at("limit_seconds").get<double>();
  attempt(cells, [&] {
    session.emplace(group.emplace(workload, params, seed, files_of(request)), limit_seconds,
                    announce);
  });
  if (!group || !session) return;
  group->set_placement(request.value("placement", std::size_t{0}));
  if (request.value("region", false)) session->use_region_for_all();
  work(*group, *session, cells);
}

Json describe(const Calibration& calibration) {
  Json fields = {{"iteration_ns", calibration.iteration_ns},
                 {"prepare_ns", calibration.prepare_ns},
                 {"iterations", calibration.iterations},
                 {"digest", calibration.digest},
                 {"allocations", calibration.memory.allocations},
                 {"allocated_bytes", calibration.memory.allocated_bytes},
                 {"peak_bytes", calibration.memory.peak_bytes},
                 {"retained_bytes", calibration.memory.retained_bytes},
                 {"metrics", calibration.memory.metrics},
                 {"note", calibration.memory.note},
                 {"latencies", nullptr}};
  if (const auto& latencies = calibration.latencies) {
    fields["latencies"] = {{"edges_ns", latencies->edges_ns}, {"counts", latencies->counts}};
    fields["metrics"].update({{"p50_ns", latencies->p50_ns}, {"p99_ns", latencies->p99_ns}});
  }
  return fields;
}

Json describe(const Slice& slice) {
  const Timing& timing = slice.timing;
  Json fields = {{"ns", timing.ns}, {"cpu_ns", timing.cpu_ns}, {"digest", slice.digest}};
  fields["probes"] = {timing.before.chain_ns, timing.before.wide_ns, timing.after.wide_ns,
                      timing.after.chain_ns};
  if (timing.cycles) fields["cycles"] = *timing.cycles;
  if (timing.instructions) fields["instructions"] = *timing.instructions;
  return fields;
}

}  // namespace

void calibrate_cells(const Json& request) {
  const auto slice_ns = request.at("slice_ns").get<double>();
  const auto announce = [](const Cell& cell, std::string_view step) {
    send_event("start", cell, {{"step", step}});
  };
  const auto work = [&](const Group& group, Session& session, const std::vector<Cell>& cells) {
    std::string reference;
    if (!attempt(cells, [&] { reference = session.reference_digest(); })) return;
    send({{"event", "input"},
          {"operations", group.input().operations},
          {"reference", reference},
          {"fingerprint", group.fingerprint()},
          {"note", group.input().note},
          {"threads", group.input().threads}});
    for (const Cell& cell : cells) {
      attempt({cell},
              [&] { send_event("calibrated", cell, describe(session.calibrate(cell, slice_ns))); });
    }
  };
  with_session(request, request.at("cells"), announce, work);
}

void time_slices(const Json& request) {
  const auto layout_seed = request.at("layout_seed").get<std::uint64_t>();
  // Slices are many and short, and only a calibration needs to know which step went wrong.
  const auto announce = [](const Cell& cell, std::string_view step) {
    if (step == "prepare") send_event("start", cell, {{"step", "measure"}});
  };
  with_session(request, request.at("slices"), announce,
               [&](const Group& /*group*/, Session& session, const std::vector<Cell>& /*cells*/) {
                 std::vector<Cell> dropped;
                 for (const Json& entry : request.at("slices")) {
                   const Cell cell = cell_of(entry);
                   if (std::ranges::find(dropped, cell) != dropped.end()) continue;
                   const auto round = entry.at("round").get<std::uint64_t>();
                   const auto iterations = entry.at("iterations").get<std::size_t>();
                   Random random(layout_seed + round);
                   const Layout layout = {.state_offset = kShiftStep * random.below(kShifts),
                                          .work_offset = kShiftStep * random.below(kShifts)};
                   const bool finished = attempt({cell}, [&] {
                     Json fields = describe(session.time(cell, iterations, layout));
                     fields.update({{"round", round}, {"iterations", iterations}});
                     send_event("slice", cell, std::move(fields));
                   });
                   if (!finished) dropped.push_back(cell);
                 }
               });
}

}  // namespace strbench
