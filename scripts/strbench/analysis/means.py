"""Geometric means that say what they cover."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from strbench.analysis.estimate import Bound, Estimate, product
from strbench.analysis.groups import GroupFigures


@dataclass(frozen=True)
class Mean:
    # None if it covers nothing. It is a bound if any of its terms is.
    estimate: Estimate | None
    workloads: int
    groups: int
    timeouts: int
    left_out: int


def geometric_mean(terms: Sequence[tuple[GroupFigures, Estimate | None]]) -> Mean:
    """Weights each workload alike, so that a sweep of sizes does not outvote a single group.

    A term that is None is left out, and counted. The bounds among the terms must point one way.
    """
    covered = [(group.workload.name, term) for group, term in terms if term]
    sizes = Counter(name for name, _ in covered)
    factors = [(term, 1 / (len(sizes) * sizes[name])) for name, term in covered]
    return Mean(
        estimate=product(factors) if factors else None,
        workloads=len(sizes),
        groups=len(covered),
        timeouts=sum(term.bound is not Bound.NONE for _, term in covered),
        left_out=len(terms) - len(covered),
    )


def mean_ratio(groups: Sequence[GroupFigures], impl: str) -> Mean:
    """Of a contender's time over the baseline's, in the groups where the baseline finished."""

    def term(group: GroupFigures) -> Estimate | None:
        cell = group.contenders.get(impl)
        return group.ratios[cell] if cell and group.baseline.ok else None

    return geometric_mean([(group, term(group)) for group in groups])
