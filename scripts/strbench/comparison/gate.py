"""The cells that are slower or larger than the reference's by more than a limit."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from strbench.analysis.estimate import Bound, Estimate
from strbench.analysis.verdicts import significance_level
from strbench.comparison.contrast import CellPair, Comparison, Contrast
from strbench.comparison.growth import Growth, growths_in, is_uncounted
from strbench.errors import UsageError
from strbench.results.catalogue import CONTROL


@dataclass(frozen=True, eq=False)
class Suspect:
    contrast: Contrast
    pair: CellPair
    # What is held against the limit.
    ratio: Estimate | None


@dataclass(frozen=True)
class Gate:
    percent: float | None  # None if times are not judged.
    # Whether a cell is judged by its time over the baseline's, in place of its time.
    relative: bool
    # Each with the worst first.
    regressions: list[Suspect]
    # Their estimates are above the limit, but may be so by chance. They do not fail the gate.
    doubtful: list[Suspect]
    # Those, and any others whose interval reaches above the limit.
    unproven: list[Suspect] = field(default_factory=list)
    memory_percent: float | None = None
    growths: list[Growth] = field(default_factory=list)
    # Whole groups, each with its reason: those that no longer run, and those that do other work.
    lost_groups: list[str] = field(default_factory=list)
    unlike_groups: list[str] = field(default_factory=list)
    # The reference's groups and cells that another side did not plan.
    absent: list[str] = field(default_factory=list)

    @property
    def fails(self) -> bool:
        return bool(self.regressions or self.growths or self.lost_groups)

    @property
    def cannot_tell(self) -> bool:
        return not self.fails and bool(self.unproven or self.unlike_groups or self.absent)

    def status(self, *, strict: bool) -> int:
        return 1 if self.fails else 3 if strict and self.cannot_tell else 0


def apply_gate(
    comparison: Comparison,
    percent: float | None,
    *,
    relative: bool = False,
    memory_percent: float | None = None,
) -> Gate:
    """Raises UsageError where a pass would mean nothing."""
    suspects = suspects_in(comparison, lambda pair: pair.shift if relative else pair.ratio)
    gate = gate_without_times(comparison, suspects, memory_percent)
    if percent is None:
        return gate
    limit = 1 + percent / 100
    excesses = {each: each.ratio.scaled(1 / limit) for each in suspects if each.ratio}
    level = significance_level(_p_above(each) for each in excesses.values() if each.is_test)

    regressions, doubtful, unproven = [*gate.regressions], [], [*gate.unproven]
    for suspect, excess in excesses.items():
        telling = relative or not suspect.pair.is_unlike
        if telling and excess.bound is not Bound.AT_MOST and _p_above(excess) <= level:
            regressions.append(suspect)
            continue
        if excess.log > 0 or excess.bound is Bound.AT_LEAST:
            doubtful.append(suspect)
        if not telling or excess.high is None or excess.high > 1:
            unproven.append(suspect)
    return replace(
        gate,
        percent=percent,
        relative=relative,
        regressions=regressions,
        doubtful=doubtful,
        unproven=list(dict.fromkeys(unproven)),
    )


def suspects_in(
    comparison: Comparison, ratio_of: Callable[[CellPair], Estimate | None]
) -> list[Suspect]:
    """The worst first."""
    suspects = [
        Suspect(contrast, pair, ratio_of(pair))
        for contrast in comparison.contrasts
        for pair in contrast.pairs.values()
        if pair.impl != CONTROL
    ]
    return sorted(suspects, key=lambda each: -each.ratio.log if each.ratio else 0)


def gate_without_times(
    comparison: Comparison, suspects: list[Suspect], memory_percent: float | None
) -> Gate:
    """What is lost, and what has grown. Raises UsageError where a pass would mean nothing."""
    _check_fit(comparison)
    left_out = (each for contrast in comparison.contrasts for each in contrast.left_out)
    return Gate(
        percent=None,
        relative=False,
        regressions=[each for each in suspects if _is_lost(each.pair)],
        doubtful=[],
        unproven=[
            each
            for each in suspects
            if _is_broken_on_both(each.pair)
            or (memory_percent is not None and is_uncounted(each.pair))
        ],
        absent=[text for each in comparison.contrasts for text in _absent(each)],
        memory_percent=memory_percent,
        growths=[] if memory_percent is None else growths_in(comparison, memory_percent),
        lost_groups=[text for each in comparison.contrasts for text in _lost_groups(each)],
        unlike_groups=[f"{e.group.name}: {e.reason}" for e in left_out if e.different_work],
    )


def _lost_groups(contrast: Contrast) -> list[str]:
    """Those that ran on the reference, and that the other side planned but could not start."""
    ran = {
        name
        for name, runs in contrast.reference.groups.items()
        if any(cell.ok for group in runs.values() for cell in group.cells)
    }
    return list(
        dict.fromkeys(
            f"{group.name}: {group.baseline.status} on {contrast.other.name} "
            f"({group.baseline.note})"
            for run in contrast.other.runs
            for group in run.groups
            if group.name in ran and group.name not in run.run.fingerprints
        )
    )


def _absent(contrast: Contrast) -> list[str]:
    planned = {group.name for run in contrast.other.runs for group in run.groups}
    groups = [name for name in contrast.reference.groups if name not in planned]
    cells = [
        f"{impl} in {match.group.name}"
        for match in contrast.matches
        for impl in match.reference.cells
        if impl not in match.impls and impl != CONTROL and match.pairing == contrast.pairings[0]
    ]
    return [f"{each}: not run on {contrast.other.name}" for each in (*groups, *cells)]


def _check_fit(comparison: Comparison) -> None:
    for side in comparison.sides:
        if side.emulated:
            raise UsageError(f"the gate cannot judge {side.name}, which ran under an emulator")
        if any(run.partial for run in side.runs):
            raise UsageError(f"the gate cannot judge {side.name}, which has a partial run")
    for contrast in comparison.contrasts:
        if not contrast.pairs:
            raise UsageError(
                f"the gate cannot judge {contrast.other.name}, which has no work in common "
                f"with {contrast.reference.name}"
            )
        # Every group has these two, whatever its run was asked to measure.
        given = {CONTROL, *(match.group.baseline.impl for match in contrast.matches)}
        ours, theirs = (
            {impl for match in contrast.matches for impl in match.lineups[side].cells} - given
            for side in (0, 1)
        )
        if ours | theirs and not ours & theirs:
            raise UsageError(
                f"the gate cannot judge {contrast.other.name}, which has only the baseline in "
                f"common with {contrast.reference.name}"
            )


def _p_above(ratio: Estimate) -> float:
    """Of the one-sided test that the ratio is above 1."""
    return ratio.p_value / 2 if ratio.log > 0 else 1 - ratio.p_value / 2


def _is_broken_on_both(pair: CellPair) -> bool:
    statuses = {side.worst(pair.impl).status for side in pair.match.lineups}
    return statuses <= {"failed", "timeout"}


def _is_lost(pair: CellPair) -> bool:
    """Whether it finished on the reference, and has not even a bound on the other side."""
    reference, other = pair.match.lineups
    if reference.worst(pair.impl).status != "ok" or pair.time:
        return False
    # A peer need not exist on every ISA.
    return other.worst(pair.impl).status != "skipped" or reference.isa == other.isa
