"""Works out a formula from the cells of a run, and from a census."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, replace

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.estimate import Interval
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.ports import LOST_IN_LOOP
from strbench.analysis.summary import group_notes
from strbench.census.record import Census
from strbench.claims import heap
from strbench.claims.condition import TIME, Figure, Formula, figures_in, with_figures
from strbench.claims.file import GroupName
from strbench.claims.groups import group_of
from strbench.claims.quantity import Indeterminate, Quantity, combine, interval_of
from strbench.errors import unknown_name
from strbench.results.catalogue import CONTROL

REGION = "region"
_COUNTS = ("allocations", "allocated_bytes", "peak_bytes", "retained_bytes")


class Missing(Exception):
    """A figure that the formula needs was not measured. The message says which."""


@dataclass(frozen=True)
class Measurement:
    # None if the formula has no value, and then the first remark says why.
    interval: Interval | None
    remarks: list[str]
    # Whether one of its times is of more threads than there were cores.
    lacks_cores: bool = False


def on_region(formula: Formula, subjects: Container[str] | None = None) -> Formula:
    """With the times of these subjects, or of all, taken on the region."""

    def moved(figure: Figure) -> Figure:
        if figure.name != TIME or (subjects is not None and figure.subject not in subjects):
            return figure
        return replace(figure, changes=figure.changes | {"allocator": REGION})

    return with_figures(formula, moved)


def renamed(formula: Formula, names: Mapping[str, str]) -> Formula:
    return with_figures(formula, lambda f: replace(f, subject=names.get(f.subject, f.subject)))


class Evidence:
    def __init__(
        self, analysis: Analysis, census: Census | None = None, *, net: bool = False
    ) -> None:
        """With `net`, a real runtime's times are net of its loop, where that was measured."""
        self._net = net
        self.analysis = analysis
        self._census = census
        self._workloads = {each.name: each for each in analysis.run.catalogue.workloads}
        self._groups = {group.name: group for group in analysis.groups}

    def measure(self, formula: Formula, group: GroupName | None) -> Measurement:
        """Raises Missing."""
        figures = list(figures_in(formula))
        of_cells = [figure for figure in figures if figure.name != heap.FUNCTION]
        remarks: list[str] = []
        lacks_cores = False
        for figure in of_cells:
            found, cell = self.cell(figure, group)
            lacks_cores |= figure.name == TIME and found.oversubscribed
            _figure_of(cell, figure.name)
            remarks += group_notes(self.analysis, found) if figure.name == TIME else found.notes
            remarks += [f"{cell.impl} timed out"] if cell.status == "timeout" else []
            remarks += [LOST_IN_LOOP] if cell.own_note == LOST_IN_LOOP else []
            if figure.name == TIME and cell.mixed:
                remarks.append(f"{cell.impl} met too little of a quiet core")
        cases: list[dict[str, int]] = [{}]
        if len(of_cells) < len(figures):
            cases = self._heap_cases(figures, remarks)
        try:
            ends = [interval_of(self._value(formula, group, case)) for case in cases]
        except Indeterminate as reason:
            return Measurement(None, [str(reason)])
        return Measurement(_spanning(ends), list(dict.fromkeys(remarks)), lacks_cores)

    def _value(
        self, formula: Formula, group: GroupName | None, case: Mapping[str, int]
    ) -> Quantity:
        if isinstance(formula, float):
            return formula
        if isinstance(formula, Figure):
            if formula.name == heap.FUNCTION:
                return float(case[formula.subject])
            return _figure_of(self.cell(formula, group)[1], formula.name)
        sides = (formula.left, formula.right)
        times = [side for side in sides if isinstance(side, Figure) and side.name == TIME]
        if formula.symbol == "/" and len(times) == len(sides):
            # The summary's ratio, which also pairs the rounds within a process.
            paired = ratio(self.cell(times[0], group)[1], self.cell(times[1], group)[1])
            if paired:
                return paired
        left, right = (
            self._value(formula.left, group, case),
            self._value(formula.right, group, case),
        )
        return combine(formula.symbol, left, right)

    def _heap_cases(self, figures: list[Figure], remarks: list[str]) -> list[dict[str, int]]:
        census = self._census
        if not census:
            raise Missing("it needs a census of a heap: strbench claims DIR --census FILE")
        cases = heap.heap_cases(census)
        if any(f.name == heap.FUNCTION and f.subject not in cases[0] for f in figures):
            raise Missing(f"the census of {census.file} has no size for a whole heap")
        remarks.append(f"of {census.file}{', which is text' if census.source == 'text' else ''}")
        if cases[0] != cases[-1]:
            remarks.append("the range allows for strings whose text the dump lacks")
        return cases

    def cell(self, figure: Figure, name: GroupName | None) -> tuple[GroupFigures, CellFigures]:
        """Raises Missing."""
        assert name, "a check that names a cell has a group"
        isa, allocator = figure.changes.get("isa"), figure.changes.get("allocator")
        group = self._group(group_of(figure, name, self._workloads))
        if allocator not in (None, REGION):
            raise Missing(f"the only allocator that a figure can name is '{REGION}'")
        if allocator and not self.analysis.run.catalogue.build.on_region:
            twin = group.on_region.get(figure.subject)
            if not twin or isa not in (None, twin.isa):
                raise Missing(f"the run has no {figure.subject} on the region in {group.name}")
            return group, twin
        for cell in (*group.with_control, *group.companions.values(), *group.runtimes):
            if cell.impl == figure.subject and isa in (None, cell.isa):
                return group, cell.net if self._net and cell.net else cell
        run = self.analysis.run
        contenders = [CONTROL, *(each.name for each in run.catalogue.contenders)]
        if figure.subject not in contenders and not run.plan.runtimes:
            raise Missing(f"the run has no {figure.subject}, and was made without --runtimes")
        raise Missing(
            f"the run has no {figure.subject}{f' on {isa}' if isa else ''} in {group.name}"
        )

    def _group(self, wanted: GroupName) -> GroupFigures:
        name = wanted.workload
        if name not in self._workloads:
            raise Missing(str(unknown_name("workload", name, self._workloads)))
        if self._workloads[name].displaces:
            raise Missing(f"this run's {name} is not the suite's own")
        if group := self._groups.get(str(wanted)):
            return group
        keys = [parameter.name for parameter in self._workloads[name].parameters]
        if wanted.params.keys() != set(keys):
            raise Missing(f"a group of {name} must set exactly {', '.join(keys)}")
        raise Missing(f"the run has no {wanted}")


def _figure_of(cell: CellFigures, name: str) -> Quantity:
    if name == TIME and cell.time:
        return cell.time
    if not cell.ok:
        raise Missing(f"{cell.impl} in {cell.group}: {cell.status} ({cell.note})")
    counts = {key: getattr(cell, key) for key in _COUNTS} | dict(cell.metrics)
    recorded = {key: float(count) for key, count in counts.items() if count is not None}
    if name not in recorded:
        has = ", ".join([*([TIME] if cell.time else []), *recorded])
        raise Missing(f"{cell.impl} in {cell.group} has no {name}, only {has}")
    return recorded[name]


def _spanning(ends: list[Interval]) -> Interval:
    first, last = ends[0], ends[-1]
    if first == last:
        return first
    lows, highs = [first.low, last.low], [first.high, last.high]
    return Interval(
        (first.value + last.value) / 2,
        None if None in lows else min(low for low in lows if low is not None),
        None if None in highs else max(high for high in highs if high is not None),
        first.bound,
    )
