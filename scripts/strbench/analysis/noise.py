"""How far a run can be trusted, judged by its controls: identical code, whose true ratio is 1."""

from collections import Counter
from dataclasses import dataclass
from statistics import median

from scipy.special import bdtr

from strbench.analysis.estimate import CONFIDENCE, Estimate
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.verdicts import Verdict

# A lean of the controls that is smaller than this changes no verdict.
_LEAST_BIAS = 1.01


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

    @property
    def centre(self) -> Estimate | None:
        """The controls' geometric mean, with an interval from their spread."""
        logs = dict(enumerate(control.ratio.log for control in self.controls))
        return Estimate.of_logs(logs) if logs else None

    @property
    def biased(self) -> bool:
        """Noise falls on both sides of 1. A fault in the suite or the build pushes one way."""
        faster, slower = self.verdicts[Verdict.FASTER], self.verdicts[Verdict.SLOWER]
        if faster + slower and 2 * bdtr(min(faster, slower), faster + slower, 0.5) < 1 - CONFIDENCE:
            return True
        centre = self.centre
        if not centre or centre.low is None or centre.high is None:
            return False
        return centre.low > _LEAST_BIAS or centre.high < 1 / _LEAST_BIAS


def control_of(analysis: Analysis, group: GroupFigures) -> Control | None:
    """None unless both the control and its original finished."""
    if not (group.control and group.control.ok and group.original.ok):
        return None
    ratio = group.ratios[group.control]
    return Control(group, ratio, analysis.judge.verdict(ratio)) if ratio else None


def tally_noise(analysis: Analysis, family: str | None = None) -> NoiseTally:
    groups = analysis.groups_in(family) if family else analysis.groups
    controls = [control for group in groups if (control := control_of(analysis, group))]
    cells = [
        ratio
        for group in groups
        for cell in group.cells
        if cell.ok and group.baseline.ok and cell is not group.baseline
        if (ratio := group.ratios[cell])
    ]
    return NoiseTally(
        controls, _median_interval([each.ratio for each in controls]), _median_interval(cells)
    )


def tally_runtime_noise(analysis: Analysis) -> NoiseTally:
    controls = [
        Control(group, cell.control, analysis.side_judge.verdict(cell.control))
        for group in analysis.groups
        for cell in group.runtimes
        if cell.control
    ]
    return NoiseTally(controls, _median_interval([each.ratio for each in controls]), None)


def _median_interval(ratios: list[Estimate]) -> float | None:
    widths = [ratio.high / ratio.value - 1 for ratio in ratios if ratio.high is not None]
    return median(widths) if widths else None
