"""Times two builds in turns on one core, until the gate can decide or its time is up."""

import random
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from strbench.analysis.groups import Analysis
from strbench.comparison.contrast import Comparison
from strbench.comparison.gate import Gate
from strbench.comparison.sides import Side
from strbench.results.measurements import CellResult, Measurements
from strbench.results.plan import Cell
from strbench.results.samples import Calibrated, Sample
from strbench.running import schedule
from strbench.running.bench import Bench
from strbench.running.progress import Progress


@dataclass(frozen=True)
class Build:
    name: str
    bench: Bench
    measurements: Measurements
    unfit: dict[str, str]
    keep: Callable[[Sample], None]  # It also adds the sample to `measurements`.


def sample_until_decided(
    builds: list[Build],
    judge: Callable[[Comparison], Gate],
    deadline: float,
    progress: Progress,
) -> Gate:
    """The planned sweeps run however late it is. Later ones have only the unproven cells."""
    for build in builds:
        for sample in schedule.calibrations(build.bench, build.measurements, build.unfit, progress):
            build.keep(sample)
    profile = builds[0].bench.profile
    names = list(builds[0].measurements.groups)
    progress.begin(profile.sweeps * len(names), later=0)
    for number in range(profile.sweeps):
        for name in names:
            progress.show(f"sweep {number + 1}/{profile.sweeps}", name)
            _take_turns(builds, name, number, None)
            progress.advance(1)

    gate, number = judge(_comparison(builds)), profile.sweeps
    while (wanted := _open_cells(gate)) and number < profile.revisits.stop:
        # Judging takes longer than a sweep of a few cells, so each placement first gets another.
        last = min(number + profile.sweeps, profile.revisits.stop)
        for sweep, name in ((sweep, name) for sweep in range(number, last) for name in wanted):
            if (left := deadline - time.monotonic()) <= 0:
                return judge(_comparison(builds))
            progress.show_left("deciding", name, left)
            _take_turns(builds, name, sweep, wanted[name])
        gate, number = judge(_comparison(builds)), last
    return gate


def _open_cells(gate: Gate) -> dict[str, set[Cell]]:
    """By group, those that more samples could decide. None, once the gate has failed."""
    cells: dict[str, set[Cell]] = {}
    for pair in (each.pair for each in gate.unproven if each.ratio and not gate.fails):
        cells.setdefault(pair.match.group.name, set()).add(Cell(pair.impl, pair.match.other.isa))
    return cells


def _take_turns(builds: list[Build], name: str, number: int, wanted: set[Cell] | None) -> None:
    for build in random.Random(f"{name} {number}").sample(builds, len(builds)):
        result = build.measurements.groups[name]
        if wanted is None:
            cells = schedule.cells_due(build.bench, result, number)
        else:
            cells = _calibrated(result.cells[cell] for cell in result.cells if cell in wanted)
        if cells and result.input:
            build.keep(build.bench.sweep(result.group, number, cells, result.input.reference))


def _calibrated(results: Iterable[CellResult]) -> list[Calibrated]:
    return [each.calibrated for each in results if each.calibrated and not each.dropped]


def _comparison(builds: list[Build]) -> Comparison:
    for each in (build.measurements for build in builds):
        each.run = replace(each.run, fingerprints=each.fingerprints)
    return Comparison([Side(each.name, [Analysis(each.measurements)]) for each in builds])
