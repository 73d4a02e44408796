"""Groups that differ in one numeric parameter: how time grows, and where a lead changes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from strbench.analysis.cells import ratio
from strbench.analysis.estimate import Bound, Estimate, Interval, product
from strbench.analysis.groups import GroupFigures
from strbench.analysis.verdicts import Judge, Verdict
from strbench.results.catalogue import Params

# Fewer points cannot show whether a straight line suits them.
LEAST_SIZES = 5


@dataclass(frozen=True)
class Series:
    parameter: str
    fixed: Params
    points: list[tuple[int, GroupFigures]]  # In ascending order.

    @property
    def groups(self) -> list[GroupFigures]:
        return [group for _, group in self.points]

    def ratios(self, impl: str, other: str) -> list[tuple[int, Estimate]]:
        return [
            (x, estimate)
            for x, group in self.points
            if impl in group.contenders and other in group.contenders
            if (estimate := ratio(group.contenders[impl], group.contenders[other]))
        ]


def series_along(parameter: str, groups: Sequence[GroupFigures]) -> list[Series]:
    """Splits one workload's groups into series, in which every other parameter is fixed."""
    points: dict[tuple[tuple[str, str], ...], list[tuple[int, GroupFigures]]] = {}
    for group in groups:
        if group.params.get(parameter, "").isdecimal():
            fixed = tuple(sorted(item for item in group.params.items() if item[0] != parameter))
            points.setdefault(fixed, []).append((int(group.params[parameter]), group))
    return [
        Series(parameter, dict(fixed), sorted(each, key=lambda point: point[0]))
        for fixed, each in points.items()
    ]


def size_sweeps(groups: Sequence[GroupFigures]) -> list[Series]:
    """The series along `size` that are long enough to fit, without the size 0, which has no log."""
    positive = [group for group in groups if group.params.get("size") != "0"]
    return [each for each in series_along("size", positive) if len(each.points) >= LEAST_SIZES]


@dataclass(frozen=True)
class Growth:
    """Exponents k in time = c * size^k, for one operation."""

    fitted: Interval
    # Between the two largest sizes, where fixed costs matter least.
    last_step: Interval
    sizes: list[int]


def growth(series: Series, impl: str) -> Growth | None:
    """Least squares on log-log axes, over the sizes at which the contender finished."""
    times = [
        (size, cell.time)
        for size, group in series.points
        if (cell := group.contenders.get(impl)) and cell.ok and cell.time
    ]
    if len(times) < LEAST_SIZES:
        return None
    return Growth(_slope(times), _slope(times[-2:]), [size for size, _ in times])


def operations_exponent(series: Series) -> float | None:
    """How the number of operations in an iteration grows: 1 if there is one for each item."""
    counts = [(x, Estimate.exactly(g.operations)) for x, g in series.points if g.operations]
    return _slope(counts).value if len(counts) > 1 else None


def _slope(points: Sequence[tuple[int, Estimate]]) -> Interval:
    centre = fmean(math.log(x) for x, _ in points)
    spread = math.fsum((math.log(x) - centre) ** 2 for x, _ in points)
    return product([(y, (math.log(x) - centre) / spread) for x, y in points]).log_interval


@dataclass(frozen=True)
class Crossing:
    """Where a ratio passes through 1, by interpolation between measured points."""

    at: float
    # Where the two ends of its interval do. `high` is None if that is beyond the last point.
    low: float
    high: float | None
    # The measured points on each side of `at`.
    before: int
    after: int


@dataclass(frozen=True)
class Overtaking:
    winner: str
    loser: str
    crossing: Crossing


def overtakings(series: Series, impl: str, other: str, judge: Judge) -> list[Overtaking]:
    """Each change from one being called faster to the other being so, as the size grows."""
    points = series.ratios(impl, other)
    verdicts = [judge.verdict(estimate) for _, estimate in points]
    decided = [index for index, verdict in enumerate(verdicts) if verdict.differs]
    found = []
    for start, stop in pairwise(decided):
        if verdicts[start] is verdicts[stop]:
            continue
        span, names = points[start : stop + 1], (other, impl)
        if verdicts[start] is Verdict.SLOWER:
            span, names = [(x, estimate.inverse()) for x, estimate in span], (impl, other)
        if crossing := rise_through_one(span, log_x=True):
            found.append(Overtaking(*names, crossing))
    return found


def ahead_from(series: Series, impl: str, other: str, judge: Judge) -> int | None:
    """The point from which `impl` is called faster all the way to the end of the series."""
    ratios = dict(series.ratios(impl, other))
    start = None
    for x, _ in reversed(series.points):
        if x not in ratios or judge.verdict(ratios[x]) is not Verdict.FASTER:
            break
        start = x
    return start


def rise_through_one(points: Sequence[tuple[int, Estimate]], *, log_x: bool) -> Crossing | None:
    """The first place where a ratio whose interval starts below 1 reaches 1."""
    xs = [x for x, _ in points]

    def zero_between(index: int, logs: list[float]) -> float:
        share = logs[index - 1] / (logs[index - 1] - logs[index])
        before, after = xs[index - 1], xs[index]
        if log_x:
            return before * math.pow(after / before, share)
        return before + (after - before) * share

    centres = [estimate.log for _, estimate in points]
    uppers = [estimate.log + (estimate.margin or 0) for _, estimate in points]
    lowers = [estimate.log - (estimate.margin or 0) for _, estimate in points]
    first = next((index for index, log in enumerate(centres) if log >= 0), None)
    if first is None or uppers[0] >= 0:
        return None
    earliest = next(index for index, log in enumerate(uppers) if log >= 0)
    # The interval runs on for as long as the ratio could still be below 1.
    latest = max(index for index, log in enumerate(lowers) if log < 0) + 1
    low = zero_between(earliest, uppers)
    high = zero_between(latest, lowers) if latest < len(xs) else None
    if any(estimate.bound is not Bound.NONE for _, estimate in points):
        # A timeout hides how steep the line is, so only the measured points are certain.
        low, high = xs[earliest - 1], xs[latest] if latest < len(xs) else None
    return Crossing(zero_between(first, centres), low, high, xs[first - 1], xs[first])
