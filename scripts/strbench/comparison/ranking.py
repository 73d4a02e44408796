"""Where two contenders stand in another order on one side than on the other.

A slower machine slows both contenders, which cancels in their ratio on each side. So the evidence
for a change is the ratio of those two ratios. That it differs from 1 is not enough, though: a lead
that grows from twofold to threefold changes no order.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from strbench.analysis.estimate import Estimate
from strbench.analysis.verdicts import SMALLEST_EFFECT, Judge, Verdict
from strbench.comparison.drift import Drift, quotient
from strbench.comparison.pairing import Match
from strbench.results.catalogue import CONTROL


class Ranking(StrEnum):
    CHANGED = "changed"
    UNDECIDED = "undecided"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Duel:
    """Two contenders in a match. The ratios are of the gainer's time over the loser's."""

    match: Match
    gainer: str
    loser: str
    on_reference: Estimate
    on_other: Estimate
    # The ratio of those ratios, which is at most 1.
    shift: Estimate


@dataclass(frozen=True)
class Change:
    duel: Duel
    # False if the estimates point to a change that the intervals do not bear out.
    certain: bool
    # Each leads on one side. Otherwise one leads on one side, and they are level on the other.
    reversed: bool


def changes_in(matches: Sequence[Match], drift: Drift) -> list[Change]:
    """The largest first."""
    duels = [
        duel
        for match in matches
        for pair in itertools.combinations([each for each in match.impls if each != CONTROL], 2)
        if (duel := _duel(match, *pair, drift))
    ]
    orders = Judge.over(ratio for duel in duels for ratio in (duel.on_reference, duel.on_other))
    shifts = Judge.over(duel.shift for duel in duels)
    changes = []
    for duel in sorted(duels, key=lambda duel: duel.shift.log):
        was_behind = orders.verdict(duel.on_reference) is Verdict.SLOWER
        is_ahead = orders.verdict(duel.on_other) is Verdict.FASTER
        caught_up = was_behind and _may_be_level(duel.on_other)
        pulled_ahead = is_ahead and _may_be_level(duel.on_reference.inverse())
        if caught_up or pulled_ahead:
            certain = shifts.verdict(duel.shift) is Verdict.FASTER
            changes.append(Change(duel, certain, was_behind and is_ahead))
    return changes


def _may_be_level(ratio: Estimate) -> bool:
    """Whether the estimate is no higher than the band. A lower bound may hide any deficit."""
    return ratio.value <= SMALLEST_EFFECT and ratio.high is not None


def _duel(match: Match, first: str, second: str, drift: Drift) -> Duel | None:
    before, after = (drift.pool([*side.ratios(first, second).values()]) for side in match.lineups)
    shift = quotient(after, before)
    if not (before and after and shift):
        return None
    if shift.log <= 0:
        return Duel(match, first, second, before, after, shift)
    return Duel(match, second, first, before.inverse(), after.inverse(), shift.inverse())
