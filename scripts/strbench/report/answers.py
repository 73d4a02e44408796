"""A workload's answer in words, made from one group's figures and true whatever they are."""

from collections.abc import Iterable, Sequence

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.estimate import Estimate, Interval
from strbench.analysis.groups import GroupFigures
from strbench.analysis.standing import Standing, standing_in
from strbench.analysis.verdicts import SMALLEST_EFFECT, Judge, Verdict
from strbench.report.digits import BAND, NUMBER, TIME, TIMES
from strbench.report.markup import code, listing, names
from strbench.report.measures import Measure, focus_of
from strbench.results.catalogue import format_params

# The worst of many losses is often a chance one, so a smaller one is not worth a sentence.
_NOTABLE_LOSS = 1.2
# A longer list of those level with the best is only counted. The figure has the names.
_MOST_LEVEL_NAMED = 4


def answer(group: GroupFigures, judge: Judge) -> str:
    sentences = []
    focus = focus_of(group.workload)
    if focus and (figures := focus.figures(group.contenders.values())):
        sentences += _lowest(group, focus, figures)
    if standing := standing_in(group, judge):
        sentences += [_fastest(group, standing), *_behind(group, standing, judge)]
        sentences += _other_isas(group, standing.best, judge)
    else:
        sentences.append("no contender has a time")
    sentences += _unfinished(group, standing)
    if group.params:
        sentences[0] = f"with {code(format_params(group.params))}, {sentences[0]}"
    return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)


def exception(headline: GroupFigures, groups: Sequence[GroupFigures], judge: Judge) -> str:
    """Where the headline's fastest contender does worst, so that the answer is not overread."""
    leading = standing_in(headline, judge)
    if not leading or focus_of(headline.workload):
        return ""
    impl = leading.best.impl
    losses = [
        (loss, group, standing.best)
        for group in groups
        if impl in group.contenders and (standing := standing_in(group, judge))
        if (loss := ratio(group.contenders[impl], standing.best))
        if judge.verdict(loss) is Verdict.SLOWER and loss.value > _NOTABLE_LOSS
    ]
    if not losses:
        return ""
    loss, group, winner = max(losses, key=lambda each: each[0].log)
    return (
        f"The order depends on the group: with {code(format_params(group.params))}, "
        f"{code(impl)} takes {_as_long(loss)} as {code(winner.impl)}."
    )


def near_lowest(figures: dict[CellFigures, Interval]) -> list[CellFigures]:
    """Of counted figures: the lowest first, then those within the band of it."""
    ranked = sorted(figures, key=lambda cell: figures[cell].value)
    least = figures[ranked[0]].value
    return [c for c in ranked if figures[c].value - least <= abs(least) * (SMALLEST_EFFECT - 1)]


def _lowest(
    group: GroupFigures, measure: Measure, figures: dict[CellFigures, Interval]
) -> list[str]:
    near = near_lowest(figures)
    least = figures[near[0]].value
    equal = [cell for cell in near if figures[cell].value == least]
    amount = measure.unit.exact(least)
    if len(equal) == len(figures):
        return [f"{measure.name} is {amount} for {_named(equal)}"]

    first = f"{measure.name} is lowest for {_named(equal)}, at {amount}"
    if close := near[len(equal) :]:
        first += f", with {_named(close)} within {BAND}"

    def size(cell: CellFigures) -> str:
        value = figures[cell].value
        factor = f" ({TIMES.exact(value / least)} as much)" if least > 0 else ""
        return f"{measure.unit.exact(value)}{factor}"

    rest = [cell for cell in figures if cell not in near]
    if not rest:
        return [first]
    most = max(figures[cell].value for cell in rest)
    highest = [cell for cell in rest if figures[cell].value == most]
    parts = [f"highest for {_named(highest)}, at {size(highest[0])}"]
    baseline = group.contenders[group.baseline.impl]
    if baseline in rest and baseline not in highest:
        parts.insert(0, f"{size(baseline)} for the baseline {code(baseline.impl)}")
    return [first, f"it is {', and '.join(parts)}"]


def _fastest(group: GroupFigures, standing: Standing) -> str:
    best, unit = code(standing.best.impl), group.workload.unit
    time = f"{TIME.full(standing.best_time.interval)} per {unit}"
    if unit == "byte":
        time += f", or {NUMBER.brief(standing.best_time.inverse().interval)} GB/s"
    if len(group.isas) > 1:
        time += f" on {code(standing.best.isa)}"
    if len(standing.leaders) == 1 and not standing.behind:
        return f"{best} takes {time}"

    stopped = any(cell.status in ("timeout", "failed") for cell in group.contenders.values())
    among = " of those that finished" if stopped else ""
    if len(standing.leaders) == 1:
        return f"{best} is the fastest{among}, at {time}"
    clauses = [f"{best} has the lowest time{among}, {time}"]
    if standing.same:
        verb = "are" if len(standing.same) > 1 else "is"
        clauses.append(f"{_level(standing.same)} {verb} within {BAND} of it")
    if standing.undecided:
        clauses.append(f"this run cannot separate it from {_level(standing.undecided)}")
    return "; ".join(clauses)


def _behind(group: GroupFigures, standing: Standing, judge: Judge) -> list[str]:
    """The baseline, the last, and the runner-up to a clear winner. The figure has the others."""
    behind = list(standing.behind)
    chosen = {group.baseline, *behind[-1:], *(behind[:1] if len(standing.leaders) == 1 else [])}
    parts: list[str] = []
    for cell in filter(chosen.__contains__, behind):
        who = f"the baseline {code(cell.impl)}" if cell is group.baseline else code(cell.impl)
        if cell is behind[-1] and len(behind) > 1:
            gap = ratio(cell, behind[-2])
            alone = gap is not None and judge.verdict(gap) is Verdict.SLOWER
            who += ", in last place," if alone else ", among the slowest,"
        factor = standing.behind[cell]
        parts.append(
            f"{who} {TIMES.full(factor.interval)}" if parts else f"{who} takes {_as_long(factor)}"
        )
    return [listing(parts)] if parts else []


def _other_isas(group: GroupFigures, best: CellFigures, judge: Judge) -> list[str]:
    parts = []
    for cell in group.cells:
        if cell.impl == best.impl and cell is not best and (factor := ratio(cell, best)):
            verdict = judge.verdict(factor)
            remark = {Verdict.SAME: f" (within {BAND})", Verdict.UNDECIDED: " (undecided)"}
            parts.append(f"{_as_long(factor)} on {code(cell.isa)}{remark.get(verdict, '')}")
    against = f"against its time on {code(best.isa)}"
    return [f"{against}, {code(best.impl)} takes {listing(parts)}"] if parts else []


def _unfinished(group: GroupFigures, standing: Standing | None) -> list[str]:
    sentences = []
    if late := [cell for cell in group.contenders.values() if cell.status == "timeout"]:
        sentences.append(f"{listing(_late(cell, standing) for cell in late)} timed out")
    if failed := dict.fromkeys(cell.impl for cell in group.cells if cell.status == "failed"):
        sentences.append(f"{names(failed)} failed")
    if skipped := [cell for cell in group.contenders.values() if cell.status == "skipped"]:
        sentences.append(f"{_named(skipped)} {'were' if len(skipped) > 1 else 'was'} skipped")
    return sentences


def _late(cell: CellFigures, standing: Standing | None) -> str:
    factor = ratio(cell, standing.best) if standing else None
    if not standing or not factor or (factor.low or 0) <= 1:
        return code(cell.impl)
    return f"{code(cell.impl)} ({_as_long(factor)} as {code(standing.best.impl)})"


def _as_long(factor: Estimate) -> str:
    return f"{TIMES.full(factor.interval)} as long"


def _named(cells: Iterable[CellFigures]) -> str:
    return names(cell.impl for cell in cells)


def _level(cells: Sequence[CellFigures]) -> str:
    return _named(cells) if len(cells) <= _MOST_LEVEL_NAMED else f"{len(cells)} others"
