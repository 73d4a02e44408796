"""After the planned sweeps: goes back to the groups that lack a quiet core or precision."""

import time
from collections.abc import Iterator

from strbench.analysis.need import Need, need_of
from strbench.analysis.probes import ProbeTally
from strbench.planning import forecast
from strbench.results.measurements import CellResult, GroupResult, Measurements
from strbench.results.samples import Sweep
from strbench.running.bench import Bench
from strbench.running.progress import Progress

# A small plan would otherwise spend all its revisits within one visit of a neighbour.
_WAITING_SWEEP_SECONDS = 2.0


def revisits(
    bench: Bench, measurements: Measurements, spent_seconds: float, progress: Progress
) -> Iterator[Sweep]:
    """The most worthwhile first. The caller adds each sweep to `measurements`."""
    profile, needs = bench.profile, _Needs(measurements)
    # The budget is for the models, so that --runtimes takes nothing from their precision.
    spent_seconds -= forecast.runtimes_seconds(measurements.run.plan)
    deadline = time.monotonic() + forecast.revisit_seconds(profile, max(spent_seconds, 0))
    started = None
    for number in needs.sweeps_left():
        due = needs.due(number)
        if started and due and all(need.quiet_processes_lacking for need in due.values()):
            time.sleep(max(0, min(started + _WAITING_SWEEP_SECONDS, deadline) - time.monotonic()))
        started = time.monotonic()
        cells = {
            name: [cell.calibrated for cell in needs.revisited(name) if cell.calibrated]
            for name in due
        }
        seconds = {name: forecast.sweep_seconds(profile, cells[name]) for name in due}
        # Where time is short, many tries for the neediest groups are worth more than one for all.
        left, sweeps_left = max(deadline - started, 0), profile.most_sweeps - number
        share = left / sweeps_left
        now = min(sum(seconds.values()), share)
        progress.begin(now, later=min(now * (sweeps_left - 1), left - now))
        worth = {name: due[name].worth(seconds[name], needs.tries(name)) for name in due}
        for name in sorted(due, key=worth.__getitem__, reverse=True):
            if time.monotonic() >= deadline:
                return
            if time.monotonic() > started + share:
                break
            result = measurements.groups[name]
            assert result.input
            progress.show("revisiting", name)
            sweep = bench.sweep(result.group, number, cells[name], result.input.reference)
            yield sweep
            needs.add(result, sweep)
            progress.advance(seconds[name])


def has_revisits_left(measurements: Measurements) -> bool:
    needs = _Needs(measurements)
    return any(needs.due(number) for number in needs.sweeps_left())


class _Needs:
    """Each group's need, worked out again only when its samples or the floor have changed."""

    def __init__(self, measurements: Measurements) -> None:
        self._measurements = measurements
        self._profile = measurements.run.plan.profile
        self._tally = ProbeTally.of(measurements)
        self._floor = self._tally.floor()
        self._known: dict[str, Need] = {}

    def sweeps_left(self) -> list[int]:
        """A resumed run goes on from the sweep in which it stopped."""
        cells = self._measurements.cells
        last = max((max(cell.timings) for cell in cells if cell.timings), default=0)
        return [number for number in self._profile.revisits if number >= last]

    def revisited(self, name: str) -> list[CellResult]:
        """The slowest cells keep their few sweeps."""
        return [
            cell
            for cell in self._measurements.groups[name].cells.values()
            if cell.timings and cell.calibrated
            if cell.calibrated.iteration_ns <= self._profile.few_sweeps_above_ns
        ]

    def due(self, number: int) -> dict[str, Need]:
        if (floor := self._tally.floor()) != self._floor:
            self._floor, self._known = floor, {}
        return {
            name: need
            for name, result in self._measurements.groups.items()
            if not any(number in cell.timings for cell in result.cells.values())
            if (need := self._need(result))
        }

    def tries(self, name: str) -> int:
        sweeps = {sweep for cell in self.revisited(name) for sweep in cell.timings}
        return len(sweeps.intersection(self._profile.revisits))

    def add(self, result: GroupResult, sweep: Sweep) -> None:
        self._known.pop(sweep.group, None)
        if not result.workload.threaded:
            self._tally.add(sweep.cells)

    def _need(self, result: GroupResult) -> Need:
        name = result.group.name
        if name not in self._known:
            probed = self._tally.slices > 0 and not result.workload.threaded
            cells = [cell.timings for cell in self.revisited(name)]
            placements = self._measurements.run.catalogue.placements
            self._known[name] = need_of(cells, self._floor, placements, probed=probed)
        return self._known[name]
