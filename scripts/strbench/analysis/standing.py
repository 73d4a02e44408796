"""Who leads a group, and whom the run cannot tell from the leader."""

from dataclasses import dataclass

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.estimate import Estimate
from strbench.analysis.groups import GroupFigures
from strbench.analysis.verdicts import Judge, Verdict


@dataclass(frozen=True)
class Standing:
    """Of the contenders that finished. Each list is in ascending order of time."""

    best: CellFigures
    best_time: Estimate
    same: list[CellFigures]
    undecided: list[CellFigures]
    # With their time over the best's.
    behind: dict[CellFigures, Estimate]

    @property
    def leaders(self) -> list[CellFigures]:
        return [self.best, *self.same, *self.undecided]


def standing_in(group: GroupFigures, judge: Judge, without: str = "") -> Standing | None:
    """None if nobody finished. `without` names a contender to leave out."""
    cells = (cell for cell in group.contenders.values() if cell.impl != without)
    times = {cell: cell.time for cell in cells if cell.ok and cell.time}
    if not times:
        return None
    best, *others = sorted(times, key=lambda cell: times[cell].log)
    standing = Standing(best, times[best], [], [], {})
    for cell in others:
        if to_best := ratio(cell, best):
            verdict = judge.verdict(to_best)
            if verdict is Verdict.SLOWER:
                standing.behind[cell] = to_best
            else:
                (standing.same if verdict is Verdict.SAME else standing.undecided).append(cell)
    return standing
