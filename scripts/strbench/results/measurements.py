"""Samples joined to the plan: what is known about each cell of each group."""

from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from strbench.results.catalogue import CONTROL, Workload
from strbench.results.plan import Cell, Group, Port
from strbench.results.run import Run
from strbench.results.samples import (
    Calibrated,
    Calibration,
    Dropped,
    Input,
    PortSweep,
    PortTiming,
    Sample,
    Sweep,
    Timing,
)

Status = Literal["ok", "failed", "timeout", "skipped"]
_Timing = TypeVar("_Timing", Timing, PortTiming)


@dataclass
class _Result(Generic[_Timing]):
    cell: Cell
    timings: dict[int, _Timing] = field(default_factory=dict)  # By sweep. Empty once dropped.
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

    def drop(self, dropped: Dropped) -> None:
        self.dropped = dropped
        self.timings.clear()


@dataclass
class CellResult(_Result[Timing]):
    calibrated: Calibrated | None = None


@dataclass(kw_only=True)
class PortResult(_Result[PortTiming]):
    port: Port


@dataclass
class GroupResult:
    group: Group
    workload: Workload
    cells: dict[Cell, CellResult]  # In the plan's order.
    input: Input | None = None  # Never None if a cell was calibrated.
    ports: dict[Cell, PortResult] = field(default_factory=dict)

    def ports_due(self, sweep: int) -> list[Cell]:
        return [
            cell
            for cell, result in self.ports.items()
            if sweep in result.port.sweeps and sweep not in result.timings and not result.dropped
        ]


class Measurements:
    def __init__(self, run: Run) -> None:
        """Raises ValueError if the plan does not fit the catalogue."""
        self.run = run
        self.groups: dict[str, GroupResult] = {}  # By name, in the plan's order.
        self._seen: set[tuple[str, str, int | None]] = set()
        workloads = {workload.name: workload for workload in run.catalogue.workloads}
        impls = {CONTROL, *(contender.name for contender in run.catalogue.contenders)}
        isas = {isa.name for isa in run.catalogue.isas}
        for group in run.plan.groups:
            if group.name in self.groups:
                raise ValueError(f"the group '{group.name}' is in the plan twice")
            if group.workload not in workloads or group.baseline not in group.cells:
                raise ValueError(f"the group '{group.name}' lacks its workload or its baseline")
            for cell in group.cells:
                if cell.contender not in impls or cell.isa not in isas:
                    part = f"contender '{cell.impl}'" if cell.isa in isas else f"ISA '{cell.isa}'"
                    raise ValueError(f"the group '{group.name}' lacks its {part}")
            cells = {cell: CellResult(cell) for cell in group.cells}
            ports = {port.cell: _port_result(port, run) for port in group.ports}
            self.groups[group.name] = GroupResult(
                group, workloads[group.workload], cells, ports=ports
            )

    @property
    def cells(self) -> list[CellResult]:
        return [cell for group in self.groups.values() for cell in group.cells.values()]

    @property
    def ports(self) -> list[PortResult]:
        return [port for group in self.groups.values() for port in group.ports.values()]

    @property
    def failed(self) -> bool:
        return "failed" in {cell.status for cell in self.cells} | {p.status for p in self.ports}

    @property
    def partial(self) -> bool:
        """Whether any planned process is still to run. Revisits are not planned."""
        sweeps_for = self.run.plan.profile.sweeps_for
        return any(
            not cell.calibrated or set(sweeps_for(cell.calibrated.iteration_ns)) - {*cell.timings}
            for cell in self.cells
            if not cell.dropped
        ) or any(
            len(each.timings) < len(each.port.sweeps) for each in self.ports if not each.dropped
        )

    @property
    def sample_count(self) -> int:
        return len(self._seen)

    @property
    def fingerprints(self) -> dict[str, str]:
        """For run.json, from the samples so far."""
        return {
            name: f"v{result.workload.version}-{result.input.fingerprint}-{result.input.reference}"
            for name, result in self.groups.items()
            if result.input
        }

    def has_calibration(self, group: str) -> bool:
        return (group, "calibration", None) in self._seen

    def add(self, sample: Sample) -> None:
        """Raises ValueError if the sample does not fit the plan and the samples before it."""
        if sample.group not in self.groups:
            raise ValueError(f"the group '{sample.group}' is not in the plan")
        group = self.groups[sample.group]
        key = (sample.group, sample.kind, None if isinstance(sample, Calibration) else sample.sweep)
        if key in self._seen:
            raise ValueError(f"this {sample.kind} of '{sample.group}' is there twice")
        if key[2] is not None and not 0 <= key[2] < self.run.plan.profile.revisits.stop:
            raise ValueError(f"sweep {key[2]} is not in the plan")
        if len({each.cell for each in sample.cells}) < len(sample.cells):
            raise ValueError(f"a cell is in this {sample.kind} of '{sample.group}' twice")
        self._seen.add(key)

        if isinstance(sample, Calibration):
            _add_calibration(group, sample)
        elif isinstance(sample, Sweep):
            _add_sweep(group, sample)
        else:
            _add_port_sweep(group, sample)
        find = _planned_port if isinstance(sample, PortSweep) else _planned
        for dropped in sample.dropped:
            find(group, dropped.cell).drop(dropped)


def _port_result(port: Port, run: Run) -> PortResult:
    runtime = next((each for each in run.plan.runtimes if each.name == port.impl), None)
    if not runtime:
        raise ValueError(f"the runtime '{port.impl}' is not described")
    dropped = Dropped(port.impl, port.isa, "skipped", runtime.absent) if runtime.absent else None
    return PortResult(port.cell, dropped=dropped, port=port)


def _planned_port(group: GroupResult, cell: Cell) -> PortResult:
    if cell not in group.ports:
        raise ValueError(f"the runtime {cell.impl} is not in the plan of '{group.group.name}'")
    return group.ports[cell]


def _planned(group: GroupResult, cell: Cell) -> CellResult:
    if cell not in group.cells:
        raise ValueError(f"{cell.impl} on {cell.isa} is not in the plan of '{group.group.name}'")
    return group.cells[cell]


def _add_calibration(group: GroupResult, sample: Calibration) -> None:
    if sample.cells and not (sample.input and sample.input.operations > 0):
        raise ValueError("a calibration has cells but no operations")
    group.input = sample.input
    for calibrated in sample.cells:
        _check_calibrated(calibrated, sample.input.reference if sample.input else "")
        _planned(group, calibrated.cell).calibrated = calibrated


def _check_calibrated(cell: Calibrated, reference: str) -> None:
    if cell.digest != reference:
        raise ValueError(
            f"{cell.impl} has the wrong digest {cell.digest}, where the input's is {reference}"
        )
    if (bins := cell.latencies) and (
        len(bins.edges_ns) != len(bins.counts) + 1
        or bins.edges_ns != sorted(set(bins.edges_ns))
        or not any(bins.counts)
    ):
        raise ValueError(f"the latencies of {cell.impl} are no histogram")


def _add_sweep(group: GroupResult, sample: Sweep) -> None:
    for timing in sample.cells:
        result = _planned(group, timing.cell)
        if not result.calibrated or result.dropped:
            raise ValueError(f"{timing.impl} is timed, but was dropped or never calibrated")
        _check_slices(timing)
        result.timings[sample.sweep] = timing


def _check_slices(timing: Timing) -> None:
    if not timing.ns or min(timing.ns) <= 0:
        raise ValueError(f"a time of {timing.impl} is missing or not positive")
    if len(timing.positions) != len(timing.ns):
        raise ValueError(f"{timing.impl} lacks a position for each time")
    for readings in vars(timing.probes).values() if timing.probes else ():
        if len(readings) != len(timing.ns) or min(readings) <= 0:
            raise ValueError(f"a probe of {timing.impl} is missing or not positive")


def _add_port_sweep(group: GroupResult, sample: PortSweep) -> None:
    for timing in sample.cells:
        result = _planned_port(group, timing.cell)
        if result.dropped or not group.input:
            raise ValueError(f"{timing.impl} is timed, but was dropped or has no input")
        # A replay's total is narrower in a port, and in that runtime's own units.
        if timing.ns <= 0 or (
            timing.digest != group.input.reference and not group.workload.replays
        ):
            raise ValueError(f"{timing.impl} has a time that is not positive, or a wrong digest")
        for slices in vars(timing.turns).values() if timing.turns else ():
            _check_slices(slices)
        result.timings[sample.sweep] = timing
