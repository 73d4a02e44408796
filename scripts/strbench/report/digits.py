"""Numbers as the report shows them: with no more digits than their interval supports."""

import math
from dataclasses import dataclass

from strbench.analysis.estimate import Bound, Interval
from strbench.analysis.verdicts import SMALLEST_EFFECT

_FEWEST_DIGITS, _EXACT_DIGITS, _MOST_DIGITS = 2, 3, 4
# An interval that spans more than this factor says nothing, and its ends would fill a line.
_WIDEST_SHOWN = 1e4


@dataclass(frozen=True)
class Unit:
    # Each suffix with the value of one of it, in ascending order.
    steps: tuple[tuple[float, str], ...]
    # Whether a count is shown in full while it is below the second step.
    whole: bool = False

    def brief(self, figure: Interval) -> str:
        """As in `12.3 µs`, or `≥ 12 µs` for a bound."""
        scale, suffix = self._step(figure.value)
        if figure.bound is not Bound.NONE:
            return f"{_bound(figure, scale)}{suffix}"
        if self.whole and scale == 1 and figure.value == int(figure.value):
            return f"{figure.value:,.0f}{suffix}"
        return f"{_rounded(figure.value / scale, _decimals(figure, scale))}{suffix}"

    def full(self, figure: Interval) -> str:
        """With the two ends of the interval after it, in brackets."""
        low, high = figure.low, figure.high
        if low is None or high is None or low == high:
            return self.brief(figure)
        if 0 < low * _WIDEST_SHOWN < high:
            return f"{self.brief(figure)} (very uncertain)"
        scale, _ = self._step(figure.value)
        decimals = _decimals(figure, scale)
        ends = [_rounded(end / scale, decimals) for end in (low, high)]
        if low > 0 and low < figure.value / 2:
            ends = [_rounded(end / scale, _places(end / scale, 2)) for end in (low, high)]
        if ends[0] == ends[1]:
            return self.brief(figure)
        return f"{self.brief(figure)} ({(' to ' if low < 0 else '–').join(ends)})"

    def exact(self, value: float | None) -> str:
        return "" if value is None else self.brief(Interval.exactly(value))

    def tick(self, value: float) -> str:
        scale, suffix = self._step(value)
        digits = _rounded(value / scale, max(0, _places(value / scale, _MOST_DIGITS)))
        return f"{digits.rstrip('0').rstrip('.') if '.' in digits else digits}{suffix}"

    def _step(self, value: float) -> tuple[float, str]:
        # The slack keeps a tick that was computed as 999.9999999 in the larger unit.
        reached = [step for step in self.steps if abs(value) >= step[0] * (1 - 1e-9)]
        return reached[-1] if reached else self.steps[0]


TIME = Unit(((1, " ns"), (1e3, " µs"), (1e6, " ms"), (1e9, " s")))
BYTES = Unit(((1, " B"), (2**10, " KiB"), (2**20, " MiB"), (2**30, " GiB")), whole=True)
TIMES = Unit(((1, "×"),))
PERCENT = Unit(((1, "%"),))
NUMBER = Unit(((1, ""),))
COUNT = Unit(((1, ""),), whole=True)


def share(fraction: float) -> str:
    return f"{fraction:.1%}".replace(".0%", "%")


# Of a verdict: a ratio within this of 1 is the same.
BAND = share(SMALLEST_EFFECT - 1)


def _decimals(figure: Interval, scale: float) -> int:
    """Down to the first digit of the interval's half-width."""
    value = figure.value / scale
    if figure.low is None or figure.high is None:
        return _places(value, _FEWEST_DIGITS)
    margin = (figure.high - figure.low) / 2 / scale
    if margin <= 0:
        return _places(value, _EXACT_DIGITS)
    if figure.low <= 0:
        # A difference or an exponent near 0 has no leading digits to keep.
        return min(_places(margin, 1), _EXACT_DIGITS)
    fewest, most = _places(value, _FEWEST_DIGITS), _places(value, _MOST_DIGITS)
    return max(fewest, min(_places(margin, 1), most))


def _bound(figure: Interval, scale: float) -> str:
    """Rounded away from the truth, so that it stays a bound."""
    lower = figure.bound is Bound.AT_LEAST
    value = ((figure.low if lower else figure.high) or figure.value) / scale
    decimals = _places(value, _FEWEST_DIGITS)
    # Logarithms have been taken and undone, so a round bound may be off in its last bit.
    steps = round(value * 10.0**decimals, 9)
    outward = math.floor(steps) if lower else math.ceil(steps)
    return f"{'≥' if lower else '≤'} {_rounded(outward / 10.0**decimals, decimals)}"


def _places(value: float, digits: int) -> int:
    """The decimal places that give `value` so many significant digits; negative for tens."""
    return digits - 1 - int(f"{value:.{digits}e}".partition("e")[2])


def _rounded(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0.0:,.{max(decimals, 0)}f}".replace("-", "−")
