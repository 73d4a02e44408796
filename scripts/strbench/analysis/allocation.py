"""Which rankings change when the contenders allocate from the region."""

from dataclasses import dataclass
from itertools import permutations

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.estimate import Estimate
from strbench.analysis.groups import GroupFigures
from strbench.analysis.verdicts import Judge, Verdict


@dataclass(frozen=True)
class BothWays:
    group: GroupFigures
    # By contender: its time with the run's allocator over that on the region.
    gains: dict[str, Estimate]
    # The first is `slower` than the second with the run's allocator, and `faster` on the region.
    overtakings: list[tuple[str, str]]
    best: str
    best_on_region: str


def both_ways(group: GroupFigures, judge: Judge) -> BothWays | None:
    """None unless two contenders were timed both ways."""
    own = group.contenders
    twins = {n: c for n, c in group.on_region.items() if c.ok and n in own and own[n].ok}
    if len(twins) < 2:
        return None

    def verdict(cell: CellFigures, other: CellFigures) -> Verdict | None:
        found = ratio(cell, other)
        return judge.verdict(found) if found else None

    def fastest(cells: dict[str, CellFigures]) -> str:
        times = {name: ratio(cells[name], group.original) for name in twins}
        return min(times, key=lambda name: time.log if (time := times[name]) else float("inf"))

    gains = {name: gain for name, twin in twins.items() if (gain := ratio(own[name], twin))}
    overtakings = [
        (first, second)
        for first, second in permutations(twins, 2)
        if verdict(own[first], own[second]) is Verdict.SLOWER
        if verdict(twins[first], twins[second]) is Verdict.FASTER
    ]
    return BothWays(group, gains, overtakings, fastest(own), fastest(twins))
