"""Measures a cliff as `strbench run --program` does, at three sizes."""

import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.estimate import Estimate, product
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.host import system
from strbench.hunting.reality import Reality, realities
from strbench.hunting.scouting import Fault, Scout, Sighting
from strbench.hunting.script import script_of
from strbench.hunting.search import CLIFF
from strbench.hunting.sketch import Sketch
from strbench.planning.ports import ports_of
from strbench.recording.capture import capture
from strbench.recording.launch import impersonal_environment, launch_of
from strbench.results.measurements import Measurements
from strbench.results.plan import Cell, Group, Plan
from strbench.results.programs import PARAMETER
from strbench.results.run import Run, Source
from strbench.running import schedule
from strbench.running.bench import Bench
from strbench.running.progress import Progress
from strbench.running.revisits import revisits
from strbench.running.worker import OutOfTime

SCALES = (0.25, 1, 4)
# An exponent of the size. Above it, a gap doubles before the size is eight times as large.
_GROWING = 1 / 3
# A find is measured again, for a quiet core and a narrower interval, until it has had this long.
_REVISIT_SECONDS = 1.5
# The other sizes have only to show a trend, and the largest may be sixteen times the work.
_SWEEPS_FOR_TREND = 3
# What calibrating a slow cell and those sweeps take.
_ITERATIONS_FOR_TREND = 12
# A string that doubles at each step fits at one size, and would fill any machine at the next.
_RECORDING_SECONDS, _RECORDING_BYTES = 20, 1 << 30
# Several times what the search lets a model take. A runtime that needs longer has the cliff.
_RUNTIME_LIMIT_SECONDS = 0.25
_PROGRAM = "find"


@dataclass(frozen=True)
class Point:
    scale: float
    costs: dict[str, Estimate]  # Of the whole program by contender, in nanoseconds or in bytes.
    regret: Estimate
    best: str


@dataclass(frozen=True)
class Find:
    sighting: Sighting
    points: tuple[Point, ...] = ()  # None until it is confirmed.
    realities: tuple[Reality, ...] = ()

    @property
    def file(self) -> str:
        return f"{self.sighting.cause}.py"

    @property
    def point(self) -> Point | None:
        """That of the script as it is written."""
        return next((point for point in self.points if point.scale == 1), None)

    @property
    def regret(self) -> float:
        return self.point.regret.value if self.point else self.sighting.regret

    @property
    def best(self) -> str:
        return self.point.best if self.point else self.sighting.rivals[0]

    @property
    def growth(self) -> float | None:
        """The regret goes as this power of the size: the lesser slope, on either side of 1."""
        slopes = [
            (after.regret.log - before.regret.log) / math.log(after.scale / before.scale)
            for before, after in zip(self.points, self.points[1:], strict=False)
        ]
        return min(slopes, default=None)

    @property
    def grows(self) -> bool:
        return (self.growth or 0) > _GROWING


@dataclass(frozen=True)
class _Size:
    group: GroupFigures
    recording_seconds: float

    @property
    def iteration_seconds(self) -> float:
        """Of all its cells together."""
        ns = sum(cell.time.value for cell in self.group.cells if cell.time)
        return ns * (self.group.operations or 1) / 1e9


def confirmations(
    scout: Scout, sighting: Sighting, deadline: float, *, insist: bool = False
) -> Iterator[Find | Fault]:
    """The find anew as each size is measured, its own first, until the deadline or a fault.

    It has no point at a size where the script cannot run, or no rival finishes. With `insist`, its
    own size is measured however late it is.
    """
    find = Find(sighting)
    # Without any that has since been found to have a bug.
    rivals = [name for name in sighting.rivals if name in scout.rivals][:2]
    sizes: dict[float, _Size] = {}
    for wanted in sorted(SCALES, key=lambda scale: scale != 1):
        scale = _affordable(wanted, sizes, deadline - time.monotonic())
        sketch = sighting.sketch.scaled(scale)
        due = math.inf if insist and scale == 1 else deadline
        try:
            size = _size(_bench_for(scout, scale), sketch, [scout.impl, *rivals], due)
        except OutOfTime:
            return
        # The audit reads every result, which the search does not.
        for cell in size.group.cells if size else ():
            if cell.note.startswith(("wrong ", "crashed")):
                yield Fault(sketch, cell.impl, f"failed: {cell.note}")
                return
        if size and (point := _point(scale, size.group, scout)):
            sizes[scale] = size
            points = sorted((*find.points, point), key=lambda each: each.scale)
            find = replace(find, points=tuple(points))
        yield find
        if not find.point or find.regret < CLIFF:
            return
        if scale == 1 and scout.bench.launchers:
            try:
                yield (find := _replayed(scout, find, due))
            except OutOfTime:
                return


def _replayed(scout: Scout, find: Find, deadline: float) -> Find:
    """On the real runtimes, beside the best rival."""
    profile = replace(scout.bench.profile, most_sweeps=0, limit_seconds=_RUNTIME_LIMIT_SECONDS)
    if scout.memory:
        profile = replace(scout.bench.profile, sweeps=1, most_sweeps=0)
    size = _size(replace(scout.bench, profile=profile), find.sighting.sketch, [find.best], deadline)
    found = realities(size.group, find.best, find.regret, memory=scout.memory) if size else []
    return replace(find, realities=tuple(found))


def _affordable(scale: float, sizes: dict[float, _Size], left: float) -> float:
    """Half the largest size, if its cost would rise past what is left as it has risen so far."""
    if scale <= 1 or len(sizes) < 2:
        return scale
    own, small = sizes[1], sizes[SCALES[0]]
    rise = own.iteration_seconds / small.iteration_seconds
    # Part of the recorder's work goes with the steps alone, and part with the strings' work.
    recording = own.recording_seconds * math.sqrt(scale * rise)
    measuring = own.iteration_seconds * rise * _ITERATIONS_FOR_TREND
    return scale if recording + measuring < left else scale // 2


def _bench_for(scout: Scout, scale: float) -> Bench:
    profile = replace(scout.bench.profile, budget_seconds=_REVISIT_SECONDS)
    if scout.memory:
        # Bytes are counted once, and exactly.
        profile = replace(profile, sweeps=1, most_sweeps=0)
    elif scale != 1:
        profile = replace(profile, sweeps=_SWEEPS_FOR_TREND, most_sweeps=0)
    return replace(scout.bench, profile=profile, launchers={})


def _size(bench: Bench, sketch: Sketch, impls: list[str], deadline: float) -> _Size | None:
    """None if it does not run: at another size, a string may shrink to nothing or blow up."""
    with tempfile.TemporaryDirectory(prefix="strbench-") as scratch:
        script, path = Path(scratch, "find.py"), Path(scratch, "find.rec")
        script.write_text(script_of(sketch), encoding="utf-8")
        started = time.monotonic()
        if not _record(script, path, deadline):
            return None
        recording_seconds = time.monotonic() - started
        worker = replace(bench.worker, deadline=deadline)
        bench = replace(bench, worker=worker, files={"programs": {_PROGRAM: str(path)}})
        return _Size(_measured(bench, impls), recording_seconds)


def _record(script: Path, path: Path, deadline: float) -> bool:
    limit = min(deadline, time.monotonic() + _RECORDING_SECONDS)

    def watch(process: subprocess.Popen[bytes]) -> None:
        system.limit_memory_of(process.pid, _RECORDING_BYTES)
        if time.monotonic() > limit:
            process.kill()

    launch = launch_of([sys.executable, str(script)], impersonal_environment())
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    status = capture(launch, path, watch, **streams).status
    if time.monotonic() > deadline:
        raise OutOfTime
    return status == 0


def _measured(bench: Bench, impls: list[str]) -> GroupFigures:
    workload = next(w for w in bench.catalogue.workloads if w.replays and w.real_programs)
    cells = [Cell(impl, bench.catalogue.isas[0].name) for impl in impls]
    group = Group(workload.name, {PARAMETER: _PROGRAM}, cells[0], cells)
    runtimes = [launcher.runtime for launcher in bench.launchers.values()]
    ports = [port for each in runtimes for port in ports_of(each, workload, group, bench.profile)]
    measurements = Measurements(
        Run(
            command=[],
            started="",
            source=Source(""),
            machine=bench.machine,
            plan=Plan(bench.profile, bench.seed, [replace(group, ports=ports)], runtimes),
            catalogue=bench.catalogue,
        )
    )
    unseen, started = Progress(lambda *_: None, math.inf, print), time.monotonic()
    for calibration in schedule.calibrations(bench, measurements, {}, unseen):
        measurements.add(calibration)
    for sweep in schedule.sweeps(bench, measurements, unseen):
        measurements.add(sweep)
    for sweep in revisits(bench, measurements, time.monotonic() - started, unseen):
        measurements.add(sweep)
    return Analysis(measurements).groups[0]


def _point(scale: float, group: GroupFigures, scout: Scout) -> Point | None:
    def cost(cell: CellFigures) -> Estimate | None:
        if scout.memory:
            return Estimate.exactly(cell.retained_bytes) if cell.retained_bytes else None
        return cell.time and cell.time.scaled(group.operations or 1)

    costs = {name: found for name, cell in group.contenders.items() if (found := cost(cell))}
    rivals = [name for name in costs if name != scout.impl and group.contenders[name].ok]
    if scout.impl not in costs or not rivals:
        return None
    best = min(rivals, key=lambda name: costs[name].log)
    paired = None if scout.memory else ratio(group.contenders[scout.impl], group.contenders[best])
    return Point(scale, costs, paired or product([(costs[scout.impl], 1), (costs[best], -1)]), best)
