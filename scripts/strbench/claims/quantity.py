"""Arithmetic on times and counts that carries the times' intervals along.

A count is exact. Products of times are the summary's own estimates. A sum may be negative, so it
is worked out sweep by sweep without logarithms, and gets the same t interval over sweeps.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from strbench.analysis.estimate import Bound, Estimate, Interval, product
from strbench.claims.condition import OPERATORS

# The logarithm of the largest value that an estimate's interval can show.
_LARGEST_LOG = 700


class Indeterminate(Exception):
    """The figures were measured, but give the formula no value. The message says why."""


@dataclass(frozen=True)
class _Signed:
    value: float
    # None for a count, which is the same in every sweep.
    by_sweep: Mapping[int, float] | None

    def at(self, sweep: int) -> float:
        return self.value if self.by_sweep is None else self.by_sweep[sweep]


Quantity = float | Estimate | _Signed


def combine(symbol: str, left: Quantity, right: Quantity) -> Quantity:
    if symbol in "*/" and (isinstance(left, Estimate) or isinstance(right, Estimate)):
        first, second = _positive(left), _positive(right)
        if first and second:
            return _product(first, second, 1 if symbol == "*" else -1)
    if symbol == "/" and _may_be_zero(right):
        raise Indeterminate("the divisor is 0, or may be")

    apply, first_term, second_term = OPERATORS[symbol], _signed(left), _signed(right)
    value = apply(first_term.value, second_term.value)
    if not math.isfinite(value):
        raise Indeterminate("the value is out of range")
    sampled = [set(t.by_sweep) for t in (first_term, second_term) if t.by_sweep is not None]
    if not sampled:
        return value
    shared = sorted(set.intersection(*sampled))
    return _Signed(value, {s: apply(first_term.at(s), second_term.at(s)) for s in shared})


def interval_of(quantity: Quantity) -> Interval:
    if isinstance(quantity, Estimate):
        return quantity.interval
    if not isinstance(quantity, _Signed):
        return Interval.exactly(quantity)
    try:
        # The t interval does not care whether the numbers are logarithms.
        margin = Estimate.of_logs(quantity.by_sweep).margin if quantity.by_sweep else None
    except OverflowError:
        raise Indeterminate("the value is out of range") from None
    if margin is None:
        return Interval(quantity.value, None, None)
    return Interval(quantity.value, quantity.value - margin, quantity.value + margin)


def _positive(quantity: Quantity) -> Estimate | None:
    if isinstance(quantity, Estimate):
        return quantity
    return None if isinstance(quantity, _Signed) or quantity <= 0 else Estimate.exactly(quantity)


def _product(left: Estimate, right: Estimate, power: int) -> Estimate:
    try:
        result = product([(left, 1), (right, power)])
    except ValueError:
        raise Indeterminate("cells timed out on both sides") from None
    if abs(result.log) > _LARGEST_LOG:
        raise Indeterminate("the value is out of range")
    return result


def _may_be_zero(quantity: Quantity) -> bool:
    if not isinstance(quantity, _Signed):
        return quantity == 0
    interval = interval_of(quantity)
    if interval.low is None or interval.high is None:
        return True
    return interval.low <= 0 <= interval.high or 0 in (quantity.by_sweep or {}).values()


def _signed(quantity: Quantity) -> _Signed:
    if isinstance(quantity, _Signed):
        return quantity
    if not isinstance(quantity, Estimate):
        return _Signed(quantity, None)
    if quantity.bound is not Bound.NONE:
        raise Indeterminate("a cell timed out, and only a product keeps its bound")
    if quantity.error == 0 and not quantity.by_sweep:
        return _Signed(quantity.value, None)
    return _Signed(quantity.value, {s: math.exp(log) for s, log in quantity.by_sweep.items()})
