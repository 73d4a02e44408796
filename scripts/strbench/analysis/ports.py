"""A real runtime's time from its turns, with its control and its time net of its loop."""

import math
from collections.abc import Mapping
from dataclasses import replace
from operator import add
from statistics import fmean

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.core import core_figures
from strbench.analysis.estimate import Estimate
from strbench.results.measurements import GroupResult, PortResult
from strbench.results.samples import Probes, Timing

# The note of a net time that is mostly the cycle which is left in it.
LOST_IN_LOOP = "an operation is lost in the loop"


def in_turns(
    cell: CellFigures, result: PortResult, group: GroupResult, floor: float | None
) -> CellFigures:
    """The cell as it is, if it was timed in one stretch."""
    turns = {sweep: each.turns for sweep, each in result.timings.items() if each.turns}
    if not turns or not group.input:
        return cell
    operations = group.input.operations

    def probed(slices: Mapping[int, Timing]) -> CellFigures:
        core = core_figures(slices, operations, floor, 1, threaded=False, collects=True)
        return _timed(replace(cell, core=core, note=core.note)) if core else cell

    work = probed({sweep: each.work for sweep, each in turns.items()})
    control = probed({sweep: each.control for sweep, each in turns.items()})
    loop = probed({sweep: each.loop for sweep, each in turns.items()})
    # The two copies do the same, so the time is from both, which averages the luck of their data.
    both = probed({s: _joined(t.work, t.control) for s, t in turns.items()})
    assert loop.time
    both = replace(both, metrics={**cell.metrics, "loop_ns": loop.time.value})
    return replace(both, control=ratio(control, work), net=_net(both, loop))


def _joined(first: Timing, second: Timing) -> Timing:
    probes = None
    if first.probes and second.probes:
        probes = Probes(*map(add, vars(first.probes).values(), vars(second.probes).values()))
    return replace(first, ns=first.ns + second.ns, probes=probes)


def _timed(cell: CellFigures) -> CellFigures:
    """With the times of its `core`."""
    assert cell.core
    rounds = {sweep: [log] for sweep, log in cell.core.overall_time.by_sweep.items()}
    return replace(cell, time=cell.core.time, rounds=rounds)


def _net(work: CellFigures, loop: CellFigures) -> CellFigures | None:
    """As if it ran in a model's loop, a turn of which takes a cycle.

    Without that cycle, an operation that hides in the loop would cost nothing, and no ratio to it
    could be had, though the model's time for it is never 0.
    """
    if not work.core or not loop.core:
        return None
    cycle_ns = 1 / work.core.clock_ghz

    def less(gross: Estimate, bare: Estimate) -> Estimate:
        """A process's difference may be negative, so each is taken relative to their mean."""
        differences = {
            sweep: math.exp(log) - math.exp(bare.by_sweep.get(sweep, bare.log))
            for sweep, log in gross.by_sweep.items()
        }
        mean = fmean(differences.values())
        net = max(mean, 0) + cycle_ns
        logs = {sweep: math.log(net) + (own - mean) / net for sweep, own in differences.items()}
        return Estimate.of_uneven_logs(logs)

    overall = less(work.core.overall_time, loop.core.overall_time)
    if work.quiet and loop.quiet:
        core = replace(work.core, time=less(work.core.time, loop.core.time))
    else:
        core = replace(loop.core if work.quiet else work.core, time=overall)
    note = LOST_IN_LOOP if core.time.value < 2 * cycle_ns else ""
    return _timed(replace(work, core=replace(core, overall_time=overall), own_note=note))
