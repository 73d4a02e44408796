"""A whole run, analysed: its groups, each cell's ratio to the baseline, and the judge of those."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from strbench.analysis.cells import CellFigures, figures_of, port_figures_of, ratio
from strbench.analysis.estimate import Estimate
from strbench.analysis.ports import in_turns
from strbench.analysis.probes import ProbeTally
from strbench.analysis.verdicts import Judge, Verdict
from strbench.errors import unknown_name
from strbench.results.catalogue import CONTROL, Params, Workload
from strbench.results.measurements import GroupResult, Measurements
from strbench.results.plan import Cell
from strbench.results.run import Run


@dataclass(frozen=True, eq=False)
class GroupFigures:
    name: str
    workload: Workload
    params: Params
    # In the catalogue's order, best ISA first. The control is not among them.
    cells: list[CellFigures]
    baseline: CellFigures
    control: CellFigures | None
    # The cell of which the control is a copy. It is the baseline, unless the user chose another.
    original: CellFigures
    operations: int | None
    notes: list[str]
    oversubscribed: bool
    # These two stand beside the cells, and enter no ranking or mean: the real runtimes, and by
    # name the models that ran only to be compared with those.
    runtimes: list[CellFigures] = field(default_factory=list)
    companions: dict[str, CellFigures] = field(default_factory=dict)
    # By name, the contenders and companions that were timed on the region too.
    on_region: dict[str, CellFigures] = field(default_factory=dict)

    def runtime(self, name: str, isa: str = "") -> CellFigures | None:
        return next((each for each in self.runtimes if (each.impl, each.isa) == (name, isa)), None)

    def model(self, name: str) -> CellFigures | None:
        return self.contenders.get(name) or self.companions.get(name)

    @cached_property
    def side_ratios(self) -> dict[CellFigures, Estimate | None]:
        """Of the companions and the runtimes, to the baseline."""
        beside = [*self.companions.values(), *self.runtimes]
        return {cell: ratio(cell, self.baseline) for cell in beside}

    @property
    def with_control(self) -> list[CellFigures]:
        return [*self.cells, self.control] if self.control else self.cells

    @cached_property
    def contenders(self) -> dict[str, CellFigures]:
        """Each contender's cell on the best ISA planned for it."""
        best: dict[str, CellFigures] = {}
        for cell in self.cells:
            best.setdefault(cell.impl, cell)
        return best

    @cached_property
    def ratios(self) -> dict[CellFigures, Estimate | None]:
        return {cell: ratio(cell, self.reference_of(cell)) for cell in self.with_control}

    @property
    def isas(self) -> set[str]:
        return {cell.isa for cell in self.cells}

    def reference_of(self, cell: CellFigures) -> CellFigures:
        return self.original if cell is self.control else self.baseline


class Analysis:
    def __init__(self, measurements: Measurements, baseline: str | None = None) -> None:
        """`baseline` replaces the workload's own in each group where that contender has a time."""
        self.run = measurements.run
        self.partial = measurements.partial
        self.probes = ProbeTally.of(measurements)
        floor = self.probes.floor()
        self.groups = [_figures(g, self.run, baseline, floor) for g in measurements.groups.values()]
        names = [name for group in self.groups for name in group.contenders]
        if baseline is not None and baseline not in names:
            raise unknown_name("contender in this run", baseline, names)
        self.judge = Judge.over(r for group in self.groups for r in group.ratios.values() if r)
        # A family of tests of its own, so that --runtimes changes no contender's verdict.
        beside = [r for g in self.groups for r in g.side_ratios.values()]
        beside += [cell.control for group in self.groups for cell in group.runtimes]
        self.side_judge = Judge.over(filter(None, beside))

    @property
    def workloads(self) -> list[Workload]:
        planned = {group.workload.name for group in self.groups}
        return [each for each in self.run.catalogue.workloads if each.name in planned]

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(workload.family for workload in self.workloads))

    @property
    def probed(self) -> bool:
        """Whether the core was probed around each slice, as it is from format 2."""
        return any(cell.core for group in self.groups for cell in group.cells)

    @property
    def not_citable(self) -> list[str]:
        """The reasons, if any, why these figures must not be quoted."""
        profile = self.run.plan.profile
        reasons = {
            f"{profile.name} run": not profile.citable,
            "partial run": self.partial,
            "emulated CPU": bool(self.run.machine.emulation),
        }
        return [reason for reason, applies in reasons.items() if applies]

    def groups_of(self, workload: Workload) -> list[GroupFigures]:
        """In the catalogue's order of choices, and then in ascending order of numbers."""
        own = (group for group in self.groups if group.workload.name == workload.name)
        return sorted(own, key=_place)

    def groups_in(self, family: str) -> list[GroupFigures]:
        return [group for group in self.groups if group.workload.family == family]

    def headline(self, workload: Workload) -> GroupFigures:
        """The catalogue's headline group or, if that has no times, the nearest one that has."""

        def nearness(group: GroupFigures) -> tuple[bool, int]:
            shared = group.params.items() & workload.headline.items()
            return any(cell.status != "skipped" for cell in group.cells), len(shared)

        return max(self.groups_of(workload), key=nearness)

    def verdict(self, group: GroupFigures, cell: CellFigures) -> Verdict | None:
        if cell not in group.ratios:
            to_baseline = group.side_ratios[cell]
            return self.side_judge.verdict(to_baseline) if to_baseline else None
        to_baseline = group.ratios[cell]
        return self.judge.verdict(to_baseline) if to_baseline else None

    def contenders_in(self, groups: Sequence[GroupFigures]) -> list[str]:
        planned = {name for group in groups for name in group.contenders}
        return [each.name for each in self.run.catalogue.contenders if each.name in planned]

    def isas_in(self, groups: Sequence[GroupFigures]) -> list[str]:
        planned = {isa for group in groups for isa in group.isas}
        return [each.name for each in self.run.catalogue.isas if each.name in planned]


def _place(group: GroupFigures) -> tuple[list[int], list[int]]:
    choices, numbers = [], []
    for parameter in group.workload.parameters:
        value = group.params.get(parameter.name, "")
        if parameter.kind == "number" and value.isdecimal():
            numbers.append(int(value))
        else:
            choices.append([*parameter.values, value].index(value))
    return choices, numbers


def _figures(
    result: GroupResult, run: Run, baseline: str | None, floor: float | None
) -> GroupFigures:
    impl_rank = {each.name: rank for rank, each in enumerate(run.catalogue.contenders)}
    isa_rank = {each.name: rank for rank, each in enumerate(run.catalogue.isas)}
    figures = {
        cell: figures_of(each, result, floor, run.catalogue.placements)
        for cell, each in result.cells.items()
    }
    on_region = {
        cell.contender: replace(figures.pop(cell), impl=cell.contender)
        for cell in result.cells
        if cell.on_region
    }
    companions = {
        each.impl: each for each in figures.values() if each.impl in result.group.companions
    }
    cells = sorted(
        (cell for cell in figures.values() if cell.impl not in (CONTROL, *companions)),
        key=lambda cell: (impl_rank.get(cell.impl, len(impl_rank)), isa_rank.get(cell.isa, 0)),
    )
    original = figures[result.group.baseline]

    notes = [result.input.note] if result.input and result.input.note else []
    cpus = len(run.machine.allowed_cpus) or run.machine.logical_cpus
    threads = result.input.threads if result.input else 1
    if threads > cpus:
        notes.append(f"more threads ({threads}) than cores ({cpus})")
    elif threads > (quota := run.machine.cpu_quota or cpus):
        notes.append(f"more threads ({threads}) than the CPU quota ({quota:g})")
    notes += [
        f"{n} failed on the region: {c.note}"
        for n, c in on_region.items()
        if c.status == "failed" and result.cells[Cell(n, c.isa)].status != "failed"
    ]
    return GroupFigures(
        name=result.group.name,
        workload=result.workload,
        params=result.group.params,
        cells=cells,
        baseline=next((cell for cell in cells if cell.impl == baseline and cell.time), original),
        control=next((cell for cell in figures.values() if cell.impl == CONTROL), None),
        original=original,
        operations=result.input.operations if result.input else None,
        notes=notes,
        oversubscribed=threads > min(cpus, run.machine.cpu_quota or cpus),
        runtimes=[
            in_turns(port_figures_of(each, result), each, result, floor)
            for each in result.ports.values()
        ],
        companions=companions,
        on_region=on_region,
    )
