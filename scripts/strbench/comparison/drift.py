"""From one run's estimate to one that holds across runs.

A run's own interval takes its processes for independent. They are not quite: all of them met the
same neighbours, temperature and page tables. That cancels within a run and not between two, so
every interval here is widened for drift. docs/compare.md gives the reasons for the constants.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean, median, variance

from strbench.analysis.estimate import Bound, Estimate, unpaired_product

# A whole run is taken to stray by this share of what one of its processes does.
PROCESS_SHARE = 0.5
# And by this much more, however steady its processes were.
LEAST_DRIFT = 0.01
# A time on a quiet core also follows the clock rate, which can hold steady for a whole run.
LEAST_QUIET_TIME_DRIFT = 0.02


@dataclass(frozen=True)
class Drift:
    # The standard deviation of a run's logarithm, beyond what its processes account for.
    spread: float = LEAST_DRIFT

    @classmethod
    def measured(
        cls, sides: Iterable[Iterable[Sequence[Estimate]]], least: float = LEAST_DRIFT
    ) -> "Drift":
        """The most that any side's repeats show. A side gives each quantity in each of its runs.

        A few repeats say little about one quantity, so the excess is averaged over all of them.
        """
        spread = least
        for quantities in sides:
            excess = [
                variance(each.log for each in repeats) - fmean(map(_own_variance, repeats))
                for repeats in quantities
                if len(repeats) > 1 and all(each.is_test and each.error for each in repeats)
            ]
            spread = max(spread, math.sqrt(max(fmean(excess or [0]), 0)))
        return cls(spread)

    def common_to(self, terms: Iterable[Estimate]) -> "Drift":
        """For a mean of these. Their noise averages out in it, but a run's drift does not."""
        return Drift(math.sqrt(self.spread**2 + median(map(_expected_drift, terms))))

    def pool(self, repeats: Sequence[Estimate]) -> Estimate | None:
        """The mean over runs, each weighted alike. None if they say nothing together."""
        bounds = {each.bound for each in repeats} - {Bound.NONE}
        if not repeats or len(bounds) > 1:
            return None
        bound = bounds.pop() if bounds else Bound.NONE
        count, log = len(repeats), fmean(each.log for each in repeats)
        if any(each.error is None for each in repeats):
            return Estimate(log, None, bound=bound)

        parts = [(_own_variance(each) / count**2, each.degrees_of_freedom) for each in repeats]
        parts.append((self.spread**2 / count, math.inf))
        if count > 1:
            # This quantity may scatter more than the rest, and then only its repeats can tell.
            scatter = math.fsum((each.log - log) ** 2 for each in repeats) / (count - 1) / count
            parts.append((max(scatter - sum(part for part, _ in parts), 0), count - 1))
        return Estimate.of_variances(log, parts, bound)


def quotient(top: Estimate | None, bottom: Estimate | None) -> Estimate | None:
    """Of pooled estimates from different sides. Two bounds that point the same way give none."""
    if not top or not bottom or (top.bound is bottom.bound is not Bound.NONE):
        return None
    return unpaired_product([(top, 1), (bottom, -1)])


def _own_variance(run: Estimate) -> float:
    return (run.error or 0) ** 2 + _expected_drift(run)


def _expected_drift(run: Estimate) -> float:
    """The variance of a run's level that its processes lead one to expect."""
    return (run.error or 0) ** 2 * len(run.by_sweep) * PROCESS_SHARE**2
