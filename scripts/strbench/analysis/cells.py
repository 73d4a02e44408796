"""One cell's figures for one operation, and the ratio of any two cells."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from statistics import median, median_low

from strbench.analysis.core import CoreFigures, State, core_figures
from strbench.analysis.estimate import Bound, Estimate, product
from strbench.analysis.probes import by_placement
from strbench.results.measurements import CellResult, GroupResult, PortResult, Status
from strbench.results.samples import Histogram, Timing


@dataclass(frozen=True, eq=False)
class CellFigures:
    group: str
    impl: str
    isa: str
    status: Status
    note: str
    # In ns for one operation. A timeout has a lower bound, or nothing if it never got to iterate.
    time: Estimate | None = None
    # For each process, by sweep, the logarithm of that time in each round.
    rounds: Mapping[int, list[float]] = field(default_factory=dict)
    allocations: float | None = None
    allocated_bytes: float | None = None
    # These two are levels, so they are not divided among the operations.
    peak_bytes: int | None = None
    retained_bytes: int | None = None
    metrics: Mapping[str, float] = field(default_factory=dict)
    latencies: Histogram | None = None
    digest: str | None = None
    # What the probes say of its slices. None if it was timed without them.
    core: CoreFigures | None = None
    # The part of `note` that the contender gave.
    own_note: str = ""
    # For a real runtime that was timed in turns: the ratio of its two copies, and itself less its
    # loop.
    control: Estimate | None = None
    net: "CellFigures | None" = None

    @property
    def ok(self) -> bool:
        return self.status == "ok"

    @property
    def quiet(self) -> bool:
        """Whether its time comes from the slices that met a quiet core."""
        return bool(self.core and self.core.state.is_quiet)

    @property
    def mixed(self) -> bool:
        """Whether it should have had a quiet time, and has one over all its slices instead."""
        return bool(self.core and self.core.state is State.MIXED)

    def time_beside(self, other: "CellFigures") -> Estimate | None:
        """Over all its slices if the other's time is, so that both bore the same neighbours."""
        return self.core.overall_time if self.core and other.core and not other.quiet else self.time


def figures_of(
    result: CellResult, group: GroupResult, floor: float | None = None, placements: int = 1
) -> CellFigures:
    """`floor` is that of the run's probes, if it met a quiet core."""
    bare, counts = _without_times(result, group), result.calibrated
    if not counts or not result.timings or not group.input:
        return bare

    operations = group.input.operations
    rounds = {
        sweep: [math.log(ns / operations) for ns in timing.ns]
        for sweep, timing in sorted(result.timings.items())
    }
    core = core_figures(
        result.timings, operations, floor, placements, threaded=group.workload.threaded
    )
    return replace(
        bare,
        note="; ".join(filter(None, [counts.note, core.note if core else ""])),
        time=core.time if core else Estimate.of_logs({s: median(x) for s, x in rounds.items()}),
        core=core,
        own_note=counts.note,
        rounds=rounds,
        allocations=_each(counts.allocations, operations),
        allocated_bytes=_each(counts.allocated_bytes, operations),
        peak_bytes=counts.peak_bytes,
        retained_bytes=counts.retained_bytes,
        metrics=counts.metrics | _counters(list(result.timings.values()), operations),
        latencies=counts.latencies,
        digest=counts.digest,
    )


def _counters(timings: list[Timing], operations: int) -> dict[str, float]:
    """The median over the processes that had each counter."""
    names = {name for timing in timings for name in timing.counters}
    return {
        name: median(each.counters[name] for each in timings if name in each.counters) / operations
        for name in sorted(names)
    }


def port_figures_of(result: PortResult, group: GroupResult) -> CellFigures:
    """Every process of a real runtime counts bytes and metrics, and the middle one is kept."""
    bare, timings = _without_times(result, group), list(result.timings.values())
    if not timings or not group.input:
        return bare

    operations = group.input.operations
    logs = {sweep: math.log(each.ns / operations) for sweep, each in sorted(result.timings.items())}
    retained = _middle([each.retained_bytes for each in timings])
    metrics = {
        name: median_low(each.metrics[name] for each in timings if name in each.metrics)
        for name in timings[0].metrics
    }
    if retained is not None and not group.workload.replays:
        metrics[f"bytes_per_{group.workload.unit}"] = retained / operations
    return replace(
        bare,
        time=Estimate.of_logs(logs),
        rounds={sweep: [log] for sweep, log in logs.items()},
        allocated_bytes=_each(_middle([each.allocated_bytes for each in timings]), operations),
        retained_bytes=retained,
        metrics=metrics,
        digest=timings[0].digest,
    )


def _without_times(result: CellResult | PortResult, group: GroupResult) -> CellFigures:
    identity = (group.group.name, result.cell.impl, result.cell.isa, result.status, result.note)
    dropped = result.dropped
    if dropped and dropped.at_least_ns and group.input:
        bound = Estimate.at_least(dropped.at_least_ns / group.input.operations)
        return CellFigures(*identity, time=bound)
    return CellFigures(*identity, digest=dropped.digest if dropped else None)


def _middle(counts: list[int | None]) -> int | None:
    known = [count for count in counts if count is not None]
    return median_low(known) if known else None


def ratio(cell: CellFigures, other: CellFigures) -> Estimate | None:
    """The time of `cell` over that of `other`, or None if the run says nothing about it.

    Cells of one group are paired by process, and by round within it; others are paired by sweep.
    Two cells that were timed on a quiet core are compared there. If only one was, both are taken
    over all their slices, since it would otherwise be spared what the other had to bear.
    """
    if not cell.time or not other.time:
        return None
    if cell.time.bound is other.time.bound is Bound.AT_LEAST:
        return None
    if cell is other:
        return Estimate.exactly(1)
    shared = [sweep for sweep in cell.rounds if sweep in other.rounds]
    if not shared or (cell.quiet and other.quiet):
        return product([(cell.time, 1), (other.time, -1)])
    if cell.group == other.group:
        logs = {s: _log_ratio(cell.rounds[s], other.rounds[s]) for s in shared}
    else:
        logs = {s: median(cell.rounds[s]) - median(other.rounds[s]) for s in shared}
    if cell.core and other.core:
        logs = by_placement(logs, cell.core.placements)
    return Estimate.of_uneven_logs(logs) if cell.core or other.core else Estimate.of_logs(logs)


def _log_ratio(logs: list[float], other_logs: list[float]) -> float:
    if min(len(logs), len(other_logs)) == 1:
        # One long slice has no neighbour like it; the other's remaining rounds steady its side.
        return median(logs) - median(other_logs)
    # A cell with fewer rounds ran in the first ones.
    return median(log - other for log, other in zip(logs, other_logs, strict=False))


def _each(total: int | None, operations: int) -> float | None:
    return None if total is None else total / operations
