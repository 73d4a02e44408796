"""When a ratio of times counts as a difference."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from strbench.analysis.estimate import Bound, Estimate

FALSE_DISCOVERY_RATE = 0.05
# Code placement alone moves identical code by a few percent. The band runs from 1/1.05 to 1.05,
# so that swapping the two cells mirrors the verdict.
SMALLEST_EFFECT = 1.05


class Verdict(StrEnum):
    FASTER = "faster"
    SLOWER = "slower"
    SAME = "same"
    UNDECIDED = "undecided"

    @property
    def differs(self) -> bool:
        return self in (Verdict.FASTER, Verdict.SLOWER)


@dataclass(frozen=True)
class Judge:
    """Gives verdicts at the level of significance that one run can afford."""

    largest_p_value: float

    @classmethod
    def over(cls, ratios: Iterable[Estimate]) -> "Judge":
        """Benjamini and Hochberg's step-up rule, over the ratios that are tests."""
        p_values = sorted(r.p_value for r in ratios if r.bound is Bound.NONE and r.by_sweep)
        step = FALSE_DISCOVERY_RATE / max(len(p_values), 1)
        passing = (rank for rank, p in enumerate(p_values, 1) if p <= rank * step)
        return cls(max(passing, default=1) * step)

    def verdict(self, ratio: Estimate) -> Verdict:
        low, high = ratio.low, ratio.high
        if ratio.bound is not Bound.NONE:
            if low is not None and low > SMALLEST_EFFECT:
                return Verdict.SLOWER
            if high is not None and high < 1 / SMALLEST_EFFECT:
                return Verdict.FASTER
            return Verdict.UNDECIDED
        if low is None or high is None:
            return Verdict.UNDECIDED
        if ratio.p_value <= self.largest_p_value:
            if ratio.value > SMALLEST_EFFECT:
                return Verdict.SLOWER
            if ratio.value < 1 / SMALLEST_EFFECT:
                return Verdict.FASTER
        if low >= 1 / SMALLEST_EFFECT and high <= SMALLEST_EFFECT:
            return Verdict.SAME
        return Verdict.UNDECIDED
