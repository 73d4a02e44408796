"""Whether the runtime that a model stands for has the model's cliff too."""

import math
from dataclasses import dataclass
from enum import StrEnum

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.estimate import Estimate
from strbench.analysis.groups import GroupFigures
from strbench.hunting.search import CLIFF


class Presence(StrEnum):
    YES = "has it"
    NO = "does not have it"
    UNDECIDED = "undecided"
    NOT_RUN = "did not run"


@dataclass(frozen=True)
class Reality:
    runtime: str
    presence: Presence
    # The runtime's cost over that of the model's best rival. A time is net of its loop.
    regret: Estimate | None = None
    note: str = ""


def realities(group: GroupFigures, best: str, regret: float, *, memory: bool) -> list[Reality]:
    """`regret` is the model's, against `best`."""
    # A runtime pays more than C++ does for every operation, so a gap alone is no sign. It must be
    # nearer to the model than to the rival, on a scale of logarithms.
    least = max(CLIFF, math.sqrt(regret))
    return [_reality(cell, group.contenders[best], least, memory) for cell in group.runtimes]


def _reality(cell: CellFigures, rival: CellFigures, least: float, memory: bool) -> Reality:
    regret = None if memory else ratio(cell.net or cell, rival)
    if memory and cell.retained_bytes and rival.retained_bytes:
        regret = Estimate.exactly(cell.retained_bytes / rival.retained_bytes)
    if not regret:
        return Reality(cell.impl, Presence.NOT_RUN, note=cell.note or "it cannot be weighed")
    # In an interpreter a call costs about what a turn of the loop does, and is still in the time.
    calls = cell.metrics.get("loop_ns", 0) / rival.time.value if rival.time and not memory else 0
    if regret.low is not None and regret.low - calls >= least:
        return Reality(cell.impl, Presence.YES, regret)
    is_below = regret.high is not None and regret.high < least
    return Reality(cell.impl, Presence.NO if is_below else Presence.UNDECIDED, regret)
