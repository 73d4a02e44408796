"""Geometric means over groups, on two sides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from strbench.analysis.estimate import Bound, Estimate
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.means import geometric_mean
from strbench.comparison.drift import Drift, quotient

# One quantity, in each of a side's runs.
Repeats = Mapping[Analysis, Estimate]


@dataclass(frozen=True)
class MeanPair:
    reference: Estimate | None
    other: Estimate | None
    groups: int

    @property
    def ratio(self) -> Estimate | None:
        return quotient(self.other, self.reference)


def mean_pair(terms: Sequence[tuple[GroupFigures, Sequence[Repeats]]], drift: Drift) -> MeanPair:
    """Each term has the reference's repeats and the other side's.

    Both means cover the same groups: those that finished on both sides.
    """
    covered = [(group, sides) for group, sides in terms if all(map(_finished, sides))]
    reference, other = (_mean([(g, sides[i]) for g, sides in covered], drift) for i in (0, 1))
    return MeanPair(reference, other, len(covered))


def _finished(repeats: Repeats) -> bool:
    return bool(repeats) and all(each.bound is Bound.NONE for each in repeats.values())


def _mean(terms: Sequence[tuple[GroupFigures, Repeats]], drift: Drift) -> Estimate | None:
    """A run's drift falls on all its groups at once, so the mean is taken within each run first.

    Repeats need not have run the same groups, so each gives its distance from the side's level.
    """
    if not terms:
        return None
    levels = [Estimate(fmean(each.log for each in runs.values()), 0.0) for _, runs in terms]
    distances: dict[Analysis, list[tuple[GroupFigures, Estimate]]] = {}
    for (group, runs), level in zip(terms, levels, strict=True):
        for run, each in runs.items():
            distances.setdefault(run, []).append((group, each.scaled(1 / level.value)))
    means = [geometric_mean(own).estimate for own in distances.values()]
    drift = drift.common_to(each for _, runs in terms for each in runs.values())
    spread = drift.pool([mean for mean in means if mean])
    overall = geometric_mean([(g, level) for (g, _), level in zip(terms, levels, strict=True)])
    return replace(spread, log=overall.estimate.log) if spread and overall.estimate else None
