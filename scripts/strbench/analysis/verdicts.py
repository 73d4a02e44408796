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


def significance_level(p_values: Iterable[float]) -> float:
    """The largest p-value that passes Benjamini and Hochberg's step-up rule."""
    ordered = sorted(p_values)
    step = FALSE_DISCOVERY_RATE / max(len(ordered), 1)
    passing = (rank for rank, p in enumerate(ordered, 1) if p <= rank * step)
    return max(passing, default=1) * step


@dataclass(frozen=True)
class Judge:
    """Gives verdicts at the level of significance that one run can afford."""

    largest_p_value: float

    @classmethod
    def over(cls, ratios: Iterable[Estimate]) -> "Judge":
        return cls(significance_level(ratio.p_value for ratio in ratios if ratio.is_test))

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
