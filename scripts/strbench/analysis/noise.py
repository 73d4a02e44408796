"""How far a run can be trusted, judged by its controls: identical code, whose true ratio is 1."""

from collections import Counter
from dataclasses import dataclass
from statistics import median

from strbench.analysis.estimate import Estimate
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.verdicts import Verdict


@dataclass(frozen=True)
class Control:
    group: GroupFigures
    ratio: Estimate
    verdict: Verdict


@dataclass(frozen=True)
class NoiseTally:
    controls: list[Control]
    # Median half-widths of intervals, as fractions: 0.02 is ±2%. None without any interval.
    control_interval: float | None
    cell_interval: float | None

    @property
    def flagged(self) -> list[Control]:
        return [control for control in self.controls if control.verdict.differs]

    @property
    def verdicts(self) -> Counter[Verdict]:
        return Counter(control.verdict for control in self.controls)


def control_of(analysis: Analysis, group: GroupFigures) -> Control | None:
    """None unless both the control and its original finished."""
    if not (group.control and group.control.ok and group.original.ok):
        return None
    ratio = group.ratios[group.control]
    return Control(group, ratio, analysis.judge.verdict(ratio)) if ratio else None


def tally_noise(analysis: Analysis) -> NoiseTally:
    controls = [control for group in analysis.groups if (control := control_of(analysis, group))]
    cells = [
        ratio
        for group in analysis.groups
        for cell in group.cells
        if cell.ok and group.baseline.ok and cell is not group.baseline
        if (ratio := group.ratios[cell])
    ]
    return NoiseTally(
        controls, _median_interval([each.ratio for each in controls]), _median_interval(cells)
    )


def _median_interval(ratios: list[Estimate]) -> float | None:
    widths = [ratio.high / ratio.value - 1 for ratio in ratios if ratio.high is not None]
    return median(widths) if widths else None
