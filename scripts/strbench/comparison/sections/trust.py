"""How far a comparison can be trusted: its warnings, its drift and its controls."""

from itertools import permutations
from statistics import median

from strbench.analysis.groups import Analysis
from strbench.analysis.probes import QUIET_FACTOR
from strbench.comparison.contrast import Comparison, Contrast
from strbench.comparison.drift import PROCESS_SHARE
from strbench.comparison.sections.differences import unlike_repeats
from strbench.comparison.sections.naming import against
from strbench.report.digits import share
from strbench.report.document import Facts, Section
from strbench.report.markup import code, listing, names
from strbench.report.sections.trust import warnings_about
from strbench.results.catalogue import CONTROL
from strbench.terminal import counted

_MOST_NAMED = 5


def warnings_of(comparison: Comparison) -> list[str]:
    warnings = []
    for side in comparison.sides:
        warnings += [f"{side.name}: {text}" for run in side.runs for text in warnings_about(run)]
        warnings += unlike_repeats(side)
    warnings += _state_warnings([run for side in comparison.sides for run in side.runs])
    for contrast in comparison.contrasts:
        if unlike := sum(pair.is_unlike for pair in contrast.cells):
            warnings.append(
                f"{against(contrast)}: {counted(unlike, 'cell')} met a quiet core in some runs "
                "only. Such a time gets no verdict, and enters no mean."
            )
        if moved := [
            match.group.name for match in contrast.matches if contrast.control_moved(match)
        ]:
            more = f", among {len(moved)} groups" if len(moved) > _MOST_NAMED else ""
            warnings.append(
                f"{against(contrast)}: the control moved against the baseline, of which it is a "
                f"copy, in {names(moved[:_MOST_NAMED])}{more}. Distrust changes of its size there."
            )
    return list(dict.fromkeys(warnings))


def _state_warnings(runs: list[Analysis]) -> list[str]:
    """Of runs that did not time the same state of their cores."""
    warnings = []
    if len({run.run.format == 1 for run in runs}) > 1:
        warnings.append(
            "These runs were timed by different methods. One of format 1 did not probe its core, "
            "so its times include whatever its neighbours took, which can be half."
        )
    floors = [(run.run.machine, floor) for run in runs if (floor := run.probes.floor())]
    pairs = permutations(floors, 2)
    if any(a.has_cpu_of(b) and high > low * QUIET_FACTOR for (a, low), (b, high) in pairs):
        warnings.append(
            "The probe had different floors on CPUs of one name. Either their designs differ, or "
            "one run took a steadily shared core for a quiet one."
        )
    return warnings


def interval_sentence(contrast: Contrast) -> str:
    """What the comparison could have seen at all."""
    kinds = {
        "a ratio of times": [pair.ratio for pair in contrast.cells],
        "one of cycles": [pair.cycles_ratio for pair in contrast.cells],
        "a ratio of ratios": [pair.shift for pair in contrast.cells],
    }
    parts = [
        f"±{share(median(widths))} for {kind}"
        for kind, ratios in kinds.items()
        if (widths := [r.high / r.value - 1 for r in ratios if r and r.is_test and r.high])
    ]
    return f"The median interval is {listing(parts)}." if parts else ""


def drift_sentences(comparison: Comparison) -> str:
    return (
        f"Two runs share no process, and a whole run can be fast or slow. So each run is taken to "
        f"stray by {share(PROCESS_SHARE)} of the spread of its own processes, and by a further "
        f"{share(comparison.time_drift.spread)} in a time and "
        f"{share(comparison.ratio_drift.spread)} in a ratio."
    )


def trust_section(comparison: Comparison) -> Section:
    drift = f"{drift_sentences(comparison)} "
    if any(len(side.runs) > 1 for side in comparison.sides):
        drift += (
            "That is what the repeats show, and never less than is assumed without them. "
            "A cell whose repeats scatter more gets a wider interval."
        )
    else:
        drift += (
            "That is an assumption: to measure drift and narrow the intervals, "
            f"repeat each run with the same {code('--label')}."
        )
    facts = [
        ("Intervals", "Brackets and thin lines are 95% intervals, wider than in a run's report."),
        ("Drift", drift),
        *(("Controls", _controls(contrast)) for contrast in comparison.contrasts),
        (
            "Verdicts",
            f"As in a run's report. {code('undecided')} does not mean equal, and a ranking that is "
            "not called changed may differ by less than these runs can show.",
        ),
    ]
    return Section("How sure", [Facts(facts)])


def _controls(contrast: Contrast) -> str:
    controls = sum(pair.impl == CONTROL and bool(pair.shift) for pair in contrast.pairs.values())
    moved = sum(map(contrast.control_moved, contrast.matches))
    return (
        f"{against(contrast)}: the ratio of ratios was called different for "
        f"{moved:,} of {counted(controls, 'control')}. "
        "A control is a copy of the baseline, so the true value is 1."
    )
