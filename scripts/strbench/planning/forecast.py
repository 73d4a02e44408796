"""How long processes take, roughly: for --dry-run and for the time left."""

from collections.abc import Sequence

from strbench.results.plan import Group, Plan, Port, Profile
from strbench.results.programs import PARAMETER, Program
from strbench.results.samples import Calibrated

# Starting a worker, making its input and saving its line.
_PROCESS_SECONDS = 0.02
# Building a cell's state, and checking and sending its result.
_SLICE_OVERHEAD_NS = 100_000
# A typical cell's, with its memory pass.
_CALIBRATION_SECONDS = 0.005
# A recorded operation, with its share of the set-up that is redone before each iteration.
_REPLAYED_NS = 50
# Starting a real runtime with a heap of its own, and handing a cell its input.
_PORT_PROCESS_SECONDS, _PORT_CELL_SECONDS = 0.5, 0.03
# A cell that is timed in turns also has a control, a bare loop, and slices that are not counted.
_TURNS_WARM_UP_FACTOR, _TURNS_TIMED_FACTOR = 1.6, 2.2
# A plan that overruns the profile's budget still gets this share of the excess for revisits.
_LEAST_REVISIT_SHARE = 0.25


def calibration_seconds(group: Group) -> float:
    return _PROCESS_SECONDS + len(group.cells) * _CALIBRATION_SECONDS


def sweep_seconds(profile: Profile, cells: list[Calibrated]) -> float:
    busy_ns = sum(
        profile.rounds_for(cell.iteration_ns)
        * _slice_ns(cell.iterations, cell.iteration_ns + cell.prepare_ns)
        for cell in cells
    )
    return len({cell.isa for cell in cells}) * _PROCESS_SECONDS + busy_ns / 1e9


def group_seconds(profile: Profile, group: Group, replayed: int = 0) -> float:
    """Before calibration, when only a replay of many operations is known to be slow."""
    iteration_ns = max(profile.slice_ns, replayed * _REPLAYED_NS)
    slices = len(group.cells) * profile.rounds_for(iteration_ns)
    processes = len({cell.isa for cell in group.cells})
    sweep = processes * _PROCESS_SECONDS + slices * _slice_ns(1, iteration_ns) / 1e9
    return calibration_seconds(group) + profile.sweeps * sweep


def port_seconds(profile: Profile, port: Port) -> float:
    """In one sweep."""
    start = _PORT_PROCESS_SECONDS if port.heap_mib and profile.citable else _PORT_CELL_SECONDS
    warming, timing = (_TURNS_WARM_UP_FACTOR, _TURNS_TIMED_FACTOR) if port.pace.slice_ns else (1, 1)
    return start + (warming * port.pace.warm_up_ns + timing * port.pace.timed_ns) / 1e9


def runtimes_seconds(plan: Plan) -> float:
    present = {runtime.name for runtime in plan.runtimes if not runtime.absent}
    ports = (port for group in plan.groups for port in group.ports if port.impl in present)
    return sum(len(port.sweeps) * port_seconds(plan.profile, port) for port in ports)


def plan_seconds(plan: Plan, programs: Sequence[Program] = ()) -> float:
    operations = {each.name: each.recording.operations for each in programs if each.recording}
    return runtimes_seconds(plan) + sum(
        group_seconds(plan.profile, group, operations.get(group.params.get(PARAMETER, ""), 0))
        for group in plan.groups
    )


def revisit_seconds(profile: Profile, planned_seconds: float) -> float:
    """The most that revisits may add to a run whose planned sweeps have taken so long."""
    if not profile.revisits:
        return 0
    spare = profile.budget_seconds - planned_seconds
    return max(spare, _LEAST_REVISIT_SHARE * -spare)


def likely_revisit_seconds(profile: Profile, planned_seconds: float, share: float) -> float:
    """If this share of the groups goes on to the last sweep."""
    wanted = planned_seconds / profile.sweeps * len(profile.revisits) * share
    return min(wanted, revisit_seconds(profile, planned_seconds))


def _slice_ns(iterations: int, iteration_ns: float) -> float:
    untimed = 1 + iterations // 4
    return _SLICE_OVERHEAD_NS + (untimed + iterations) * iteration_ns
