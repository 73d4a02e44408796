"""The cells that take more memory than the reference's. Counts are exact, so there is no test."""

import math
from dataclasses import dataclass

from strbench.comparison.contrast import CellPair, Comparison, Contrast
from strbench.results.catalogue import CONTROL

COUNTS = ("retained_bytes", "peak_bytes", "allocations")


@dataclass(frozen=True, eq=False)
class Growth:
    contrast: Contrast
    pair: CellPair
    count: str  # One of COUNTS.
    before: float
    after: float

    @property
    def factor(self) -> float:
        return self.after / self.before if self.before else math.inf


def is_uncounted(pair: CellPair) -> bool:
    """Whether the other side lacks a count that the reference has."""
    before, after = (side.worst(pair.impl) for side in pair.match.lineups)
    return any(getattr(before, c) is not None and getattr(after, c) is None for c in COUNTS)


def growths_in(comparison: Comparison, percent: float) -> list[Growth]:
    """The worst first. Threads interleave by chance, so their counts are left out."""
    found = []
    for contrast in comparison.contrasts:
        for pair in contrast.pairs.values():
            if pair.impl == CONTROL or pair.match.group.workload.threaded:
                continue
            for count in COUNTS:
                before, after = (getattr(s.worst(pair.impl), count) for s in pair.match.lineups)
                if None not in (before, after) and after > before * (1 + percent / 100):
                    found.append(Growth(contrast, pair, count, before, after))
    return sorted(found, key=lambda each: -each.factor)
