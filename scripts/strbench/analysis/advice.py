"""Which string is best for a weighted mix of uses, and how firmly."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from strbench.analysis.estimate import Bound, Estimate, product
from strbench.analysis.groups import GroupFigures
from strbench.analysis.regret import LEAST_RETAINED_BYTES, time_regret
from strbench.analysis.verdicts import Judge, Verdict


@dataclass(frozen=True, eq=False)
class Use:
    name: str
    weight: float
    groups: Sequence[GroupFigures]  # Their workloads share its weight alike.


@dataclass(frozen=True)
class Candidate:
    impl: str
    # Weighted geometric means, each over that of the best. Memory is None if too little is held.
    time: Estimate
    memory: float | None
    verdict: Verdict  # Against the fastest.
    worst: tuple[GroupFigures, Estimate] | None  # Its highest regret in these uses.


@dataclass(frozen=True)
class Tipping:
    """If this use's weight were multiplied by `factor`, `winner` would be the fastest."""

    use: str
    factor: float
    winner: str


@dataclass(frozen=True)
class Advice:
    candidates: list[Candidate]  # The fastest first.
    tippings: list[Tipping]  # The nearest first.
    groups: list[GroupFigures]  # Those that it covers.
    unfit: list[str]  # The contenders that cannot do one of the uses at all.
    left_out: list[GroupFigures]  # Those in which some candidate, or the baseline, has no time.


def advise(uses: Sequence[Use], judge: Judge) -> Advice | None:
    """None if no contender finishes every use. A group counts only if all that do have its time."""
    planned = list(dict.fromkeys(n for use in uses for g in use.groups for n in g.contenders))
    fit = [n for n in planned if all(any(_time(g, n) for g in use.groups) for use in uses)]
    shares = {use: _shares(use, fit) for use in uses}
    if not fit or not all(shares.values()):
        return None
    total = sum(use.weight for use in uses)
    parts = {
        impl: {
            use: product([(time, share) for g, share in own.items() if (time := _time(g, impl))])
            for use, own in shares.items()
        }
        for impl in fit
    }
    means = {n: product([(parts[n][use], use.weight / total) for use in uses]) for n in fit}
    # A timeout leaves only a lower bound, which cannot win.
    ranked = sorted(fit, key=lambda impl: (means[impl].bound is not Bound.NONE, means[impl].log))
    best = ranked[0]
    if means[best].bound is not Bound.NONE:
        return None

    weights: defaultdict[GroupFigures, float] = defaultdict(float)
    for use, own in shares.items():
        for group, share in own.items():
            weights[group] += use.weight * share
    memories = _memories(weights, fit)
    groups = list(dict.fromkeys(group for use in uses for group in use.groups))
    candidates = []
    for impl in ranked:
        time = (
            Estimate.exactly(1) if impl == best else product([(means[impl], 1), (means[best], -1)])
        )
        worst = next(iter(time_regret(groups, impl).cliffs), None)
        candidates.append(Candidate(impl, time, memories.get(impl), judge.verdict(time), worst))
    unfit = [impl for impl in planned if impl not in fit]
    left_out = [group for group in groups if group not in weights]
    return Advice(candidates, _tippings(parts, best), list(weights), unfit, left_out)


def _time(group: GroupFigures, impl: str) -> Estimate | None:
    cell = group.contenders.get(impl)
    return group.ratios[cell] if cell and group.baseline.ok else None


def _shares(use: Use, impls: list[str]) -> dict[GroupFigures, float]:
    common = [group for group in use.groups if all(_time(group, impl) for impl in impls)]
    sizes = Counter(group.workload.name for group in common)
    return {group: 1 / len(sizes) / sizes[group.workload.name] for group in common}


def _memories(weights: Mapping[GroupFigures, float], impls: list[str]) -> dict[str, float]:
    logs, total = dict.fromkeys(impls, 0.0), 0.0
    for group, weight in weights.items():
        held = {impl: group.contenders[impl].retained_bytes or 0 for impl in impls}
        if min(held.values()) >= LEAST_RETAINED_BYTES:
            total += weight
            for impl in impls:
                logs[impl] += weight * math.log(held[impl])
    least = min(logs.values())
    return {impl: math.exp((log - least) / total) for impl, log in logs.items()} if total else {}


def _tippings(parts: dict[str, dict[Use, Estimate]], best: str) -> list[Tipping]:
    """A rival's gap is linear in each weight, so where it passes 0 has a closed form."""
    nearest: dict[tuple[str, bool], Tipping] = {}
    for rival, own in parts.items():
        if any(time.bound is not Bound.NONE for time in own.values()):
            continue
        gaps = {use: use.weight * (time.log - parts[best][use].log) for use, time in own.items()}
        for use, gap in gaps.items():
            others = math.fsum(other for each, other in gaps.items() if each is not use)
            if gap and (factor := -others / gap) > 0:
                found, key = Tipping(use.name, factor, rival), (use.name, factor > 1)
                nearest[key] = min(nearest.get(key, found), found, key=_distance)
    return sorted(nearest.values(), key=_distance)


def _distance(tipping: Tipping) -> float:
    return abs(math.log(tipping.factor))
