"""The things that a cell is measured by, each with its name and its unit."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from strbench.analysis.cells import CellFigures
from strbench.analysis.estimate import Interval
from strbench.analysis.groups import GroupFigures
from strbench.report.charts.scales import Scale
from strbench.report.digits import BYTES, COUNT, TIME, Unit
from strbench.report.markup import code
from strbench.results.catalogue import Workload

# A metric may well be 0, so it gets a linear scale until that would hide the small values.
_LOG_METRIC_SPREAD = 20


@dataclass(frozen=True)
class Measure:
    name: str
    unit: Unit
    of: Callable[[CellFigures], Interval | None]
    is_metric: bool = False

    def figures(self, cells: Iterable[CellFigures]) -> dict[CellFigures, Interval]:
        return {cell: figure for cell in cells if (figure := self.of(cell))}

    def scale(self, cells: Iterable[CellFigures]) -> Scale:
        values = [figure.value for figure in self.figures(cells).values()] or [0]
        log = not self.is_metric or 0 < min(values) * _LOG_METRIC_SPREAD < max(values)
        return Scale(self.name, self.unit, log)


def _counted(count: float | None) -> Interval | None:
    return None if count is None else Interval.exactly(count)


RETAINED = Measure("retained memory", BYTES, lambda cell: _counted(cell.retained_bytes))
PEAK = Measure("peak memory", BYTES, lambda cell: _counted(cell.peak_bytes))


def time_of(workload: Workload) -> Measure:
    name = f"time per {workload.unit}"
    return Measure(name, TIME, lambda cell: cell.time.interval if cell.time else None)


def focus_of(workload: Workload) -> Measure | None:
    """What answers the workload's question, unless that is time."""
    name = workload.focus
    if name in ("time", "memory"):
        return RETAINED if name == "memory" else None
    return Measure(code(name), COUNT, lambda cell: _counted(cell.metrics.get(name)), True)


def measures_of(workload: Workload, groups: Iterable[GroupFigures]) -> list[Measure]:
    """Those worth a plot, with the focus first. Peak memory stands in where nothing is retained."""
    cells = [cell for group in groups for cell in group.cells]

    def counts(measure: Measure) -> bool:
        values = [figure.value for figure in measure.figures(cells).values()]
        return bool(values) if measure.is_metric else any(values)

    focus = focus_of(workload)
    memory = RETAINED if counts(RETAINED) else PEAK
    ordered = dict.fromkeys(filter(None, [focus, time_of(workload), memory]))
    return [measure for measure in ordered if counts(measure)]
