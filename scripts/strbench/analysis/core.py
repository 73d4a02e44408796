"""A cell's figures by the state of its core: quiet, shared, or whatever it happened to be."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from statistics import median

from strbench.analysis import probes
from strbench.analysis.estimate import Estimate
from strbench.analysis.modes import Modes, two_modes
from strbench.results.samples import Timing

# A neighbour can stay for a millisecond, and a slice much longer than that can hide one.
_LONG_SLICE_NS = 5e6


class State(StrEnum):
    """Which slices a cell's time comes from."""

    QUIET = "quiet"
    LONG = "long"
    MIXED = "mixed"
    THREADED = "threaded"

    @property
    def is_quiet(self) -> bool:
        return self in (State.QUIET, State.LONG)


_NOTES = {
    State.LONG: "its slices are long, and the core is known to be quiet only at their ends",
    State.MIXED: "it met too little of a quiet core, so its time is over all its slices",
    State.THREADED: "its threads' cores are not probed, so its time is over all its slices",
}


@dataclass(frozen=True)
class CoreFigures:
    state: State
    # These two are for one operation, and from the same slices.
    time: Estimate
    cycles: Estimate
    processes: int
    quiet_processes: int
    # From the slices that met a shared core, if there were enough.
    busy_time: Estimate | None
    overall_time: Estimate
    placements: int
    modes: Modes | None

    @property
    def clock_ghz(self) -> float:
        return self.cycles.value / self.time.value

    @property
    def note(self) -> str:
        return "it has two modes" if self.modes else _NOTES.get(self.state, "")


def core_figures(
    timings: Mapping[int, Timing],
    operations: int,
    floor: float | None,
    placements: int,
    *,
    threaded: bool,
    collects: bool = False,
) -> CoreFigures | None:
    """None unless every process has its probes. `collects` is for a runtime with a collector."""
    centres = probes.log_means if collects else probes.log_medians
    cycle_ns = {s: probes.cycle_ns(each.probes) for s, each in timings.items() if each.probes}
    if len(cycle_ns) < len(timings):
        return None
    quiet = probes.quiet_processes(timings, floor) if floor and not threaded else {}
    busy = probes.busy_processes(timings, floor) if floor and not threaded else {}
    every = {sweep: [*range(len(timing.ns))] for sweep, timing in timings.items()}

    def per_operation(logs: Mapping[int, float]) -> Estimate:
        each = {sweep: log - math.log(operations) for sweep, log in logs.items()}
        return Estimate.of_uneven_logs(probes.by_placement(each, placements))

    def time_of(rounds: Mapping[int, list[int]]) -> Estimate | None:
        """None if they give no interval."""
        time = per_operation(centres(timings, rounds)) if rounds else None
        return time if time and time.error is not None else None

    overall_time, quiet_time = per_operation(centres(timings, every)), time_of(quiet)
    state = _state(timings, bool(quiet_time), threaded)
    kept = quiet if quiet_time else every

    cycles = {
        sweep: [math.log(timings[sweep].ns[each] / cycle_ns[sweep][each]) for each in rounds]
        for sweep, rounds in kept.items()
    }
    # In a mix of states, two modes would only be those of the core.
    pooled = [log - math.log(operations) for logs in cycles.values() for log in logs]
    time = quiet_time or overall_time
    centre_cycles = per_operation({sweep: median(logs) for sweep, logs in cycles.items()})
    if collects:
        centre_cycles = time.scaled(1 / median(ns for own in cycle_ns.values() for ns in own))
    return CoreFigures(
        state=state,
        time=time,
        cycles=centre_cycles,
        processes=len(timings),
        quiet_processes=len(quiet),
        busy_time=time_of(busy),
        overall_time=overall_time,
        placements=placements,
        modes=two_modes(pooled) if state is State.QUIET and not collects else None,
    )


def _state(timings: Mapping[int, Timing], has_quiet_time: bool, threaded: bool) -> State:
    if threaded:
        return State.THREADED
    if not has_quiet_time:
        return State.MIXED
    slice_ns = median(each.ns[0] * each.iterations for each in timings.values())
    return State.LONG if slice_ns > _LONG_SLICE_NS else State.QUIET
