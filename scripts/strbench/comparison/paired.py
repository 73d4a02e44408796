"""The gate for two builds that were timed in turns, sweep by sweep, so that drift cancels."""

from dataclasses import replace

from scipy.special import stdtrit

from strbench.analysis.cells import ratio
from strbench.analysis.estimate import Bound, Estimate
from strbench.comparison.contrast import CellPair, Comparison
from strbench.comparison.gate import Gate, gate_without_times, suspects_in

# Any change to a build moves its routines, and no number of samples shows how much of a difference
# is due to that. So a cell fails only if it is over the limit by this factor more.
PLACEMENT_LUCK = 1.02
# One-sided. It is stricter than the usual 2.5% because the gate looks again after every sweep, and
# is shared out among the cells, since any one of them can fail it.
_FALSE_ALARMS = 0.01


def apply_paired_gate(comparison: Comparison, percent: float, memory_percent: float) -> Gate:
    """Raises UsageError where a pass would mean nothing."""
    suspects = suspects_in(comparison, _paired_ratio)
    gate = gate_without_times(comparison, suspects, memory_percent)
    limit = 1 + percent / 100
    regressions, unproven = [*gate.regressions], [*gate.unproven]
    for suspect in suspects:
        if not (found := suspect.ratio) or found.bound is Bound.AT_MOST:
            continue
        if _is_above(found.scaled(1 / limit / PLACEMENT_LUCK), _FALSE_ALARMS / len(suspects)):
            regressions.append(suspect)
        elif found.high is None or found.high > limit:
            unproven.append(suspect)
    return replace(
        gate, percent=percent, regressions=regressions, doubtful=unproven, unproven=unproven
    )


def _paired_ratio(pair: CellPair) -> Estimate | None:
    old, new = (side.worst(pair.impl) for side in pair.match.lineups)
    return ratio(new, old)


def _is_above(excess: Estimate, chance: float) -> bool:
    if not excess.error:
        return excess.error == 0 and excess.log > 0
    return bool(excess.log > excess.error * stdtrit(excess.degrees_of_freedom, 1 - chance))
