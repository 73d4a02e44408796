"""Samples joined to the plan: what is known about each cell of each group."""

from dataclasses import dataclass, field
from typing import Literal

from strbench.results.catalogue import Workload
from strbench.results.plan import Cell, Group
from strbench.results.run import Run
from strbench.results.samples import Calibrated, Calibration, Dropped, Input, Sample, Sweep, Timing

Status = Literal["ok", "failed", "timeout", "skipped"]


@dataclass
class CellResult:
    cell: Cell
    calibrated: Calibrated | None = None
    timings: dict[int, Timing] = field(default_factory=dict)  # By sweep. Empty once dropped.
    dropped: Dropped | None = None

    @property
    def status(self) -> Status:
        if self.dropped:
            return self.dropped.status
        return "ok" if self.timings else "skipped"

    @property
    def note(self) -> str:
        if self.dropped:
            return self.dropped.note
        return "" if self.timings else "the run stopped before timing it"


@dataclass
class GroupResult:
    group: Group
    workload: Workload
    cells: dict[Cell, CellResult]  # In the plan's order.
    input: Input | None = None  # Never None if a cell was calibrated.


class Measurements:
    def __init__(self, run: Run) -> None:
        """Raises ValueError if the plan does not fit the catalogue."""
        self.run = run
        self.groups: dict[str, GroupResult] = {}  # By name, in the plan's order.
        self._seen: set[tuple[str, int | None]] = set()
        workloads = {workload.name: workload for workload in run.catalogue.workloads}
        for group in run.plan.groups:
            if group.workload not in workloads or group.baseline not in group.cells:
                raise ValueError(f"the group '{group.name}' lacks its workload or its baseline")
            cells = {cell: CellResult(cell) for cell in group.cells}
            self.groups[group.name] = GroupResult(group, workloads[group.workload], cells)

    @property
    def cells(self) -> list[CellResult]:
        return [cell for group in self.groups.values() for cell in group.cells.values()]

    @property
    def partial(self) -> bool:
        """Whether any planned process is still to run."""
        sweeps_for = self.run.plan.profile.sweeps_for
        return any(
            not cell.calibrated or len(cell.timings) < len(sweeps_for(cell.calibrated.iteration_ns))
            for cell in self.cells
            if not cell.dropped
        )

    def add(self, sample: Sample) -> None:
        """Raises ValueError if the sample does not fit the plan and the samples before it."""
        if sample.group not in self.groups:
            raise ValueError(f"the group '{sample.group}' is not in the plan")
        group = self.groups[sample.group]
        key = (sample.group, sample.sweep if isinstance(sample, Sweep) else None)
        if key in self._seen:
            raise ValueError(f"this {sample.kind} of '{sample.group}' is there twice")
        self._seen.add(key)

        if isinstance(sample, Calibration):
            _add_calibration(group, sample)
        else:
            _add_sweep(group, sample)
        for dropped in sample.dropped:
            result = _planned(group, dropped.cell)
            result.dropped = dropped
            result.timings.clear()


def _planned(group: GroupResult, cell: Cell) -> CellResult:
    if cell not in group.cells:
        raise ValueError(f"{cell.impl} on {cell.isa} is not in the plan of '{group.group.name}'")
    return group.cells[cell]


def _add_calibration(group: GroupResult, sample: Calibration) -> None:
    if sample.cells and not (sample.input and sample.input.operations > 0):
        raise ValueError("a calibration has cells but no operations")
    group.input = sample.input
    for calibrated in sample.cells:
        _planned(group, calibrated.cell).calibrated = calibrated


def _add_sweep(group: GroupResult, sample: Sweep) -> None:
    for timing in sample.cells:
        result = _planned(group, timing.cell)
        if not result.calibrated or result.dropped:
            raise ValueError(f"{timing.impl} is timed, but was dropped or never calibrated")
        if not timing.ns or min(timing.ns) <= 0:
            raise ValueError(f"a time of {timing.impl} is missing or not positive")
        result.timings[sample.sweep] = timing
