"""An axis's range and its few ticks."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from matplotlib.ticker import MaxNLocator

from strbench.analysis.estimate import Bound, Interval
from strbench.report.digits import BYTES, Unit

# A log axis spans at least this factor, so that a trifle does not look like a gulf.
_LEAST_SPAN = 2.5
# An interval may stretch a log axis by this factor at most; past that it runs off the edge.
_MOST_STRETCH = 2.0


@dataclass(frozen=True)
class Scale:
    label: str
    unit: Unit
    log: bool = True
    # In place of round numbers: the values that were measured.
    ticks: tuple[float, ...] = ()

    def shows(self, figure: Interval) -> bool:
        return figure.value > 0 or not self.log

    def limits(self, figures: Iterable[Interval]) -> tuple[float, float]:
        shown = [figure for figure in figures if self.shows(figure)] or [Interval.exactly(1)]
        values = [figure.value for figure in shown]
        ends = [end for figure in shown for end in (figure.low, figure.high) if end is not None]
        least, most = min(values), max(values)
        if not self.log:
            reach = max(abs(least), abs(most)) or 1
            low = min(0, least, max(min(ends, default=0), -reach))
            high = max(0, most, min(max(ends, default=0), most + reach)) or 1
            pad = (high - low) * 0.04
            return low - pad if low < 0 or self.ticks else 0, high + pad
        low = math.log(max(min([least, *ends]), least / _MOST_STRETCH))
        high = math.log(min(max([most, *ends]), most * _MOST_STRETCH))
        pad = max((high - low) * 0.06, (math.log(_LEAST_SPAN) - (high - low)) / 2)
        arrows = any(figure.bound is Bound.AT_LEAST for figure in shown)
        return math.exp(low - pad), math.exp(high + pad * (2 if arrows else 1))

    def ticks_within(self, low: float, high: float, most: int) -> list[float]:
        if not self.log:
            round_values = MaxNLocator(most + 1, steps=[1, 2, 5, 10]).tick_values(low, high)
            return [float(value) for value in round_values if low <= value <= high]
        ladders = ([tick for tick in ladder if low <= tick <= high] for ladder in self._ladders())
        return next(ladder for ladder in ladders if len(ladder) <= most)

    def share_of(self, value: float, low: float, high: float) -> float:
        """How far along the axis a value lies, from 0 to 1."""
        if self.log:
            return math.log(value / low) / math.log(high / low)
        return (value - low) / (high - low)

    def _ladders(self) -> Iterator[list[float]]:
        """Sets of round numbers, from fine to coarse."""
        if self.unit == BYTES:
            yield [factor * 2.0**power for power in range(1, 50) for factor in (1, 1.5)]
            for stride in (1, 2, 3, 4, 5, 10, 20):
                yield [2.0**power for power in range(0, 60, stride)]
        else:
            fine = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
            for factors in (fine, (1, 1.5, 2, 3, 5, 7), (1, 2, 5), (1, 3)):
                yield [factor * 10.0**power for power in range(-9, 15) for factor in factors]
            for stride in (1, 2, 3, 6):
                yield [10.0**power for power in range(-12, 18, stride)]
        yield []
