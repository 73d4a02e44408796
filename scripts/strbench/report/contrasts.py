"""What a parameter does: the headline group against those that differ from it in that alone."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from strbench.analysis.cells import ratio
from strbench.analysis.groups import GroupFigures
from strbench.analysis.verdicts import SMALLEST_EFFECT, Judge
from strbench.report.digits import TIMES
from strbench.report.markup import code, names
from strbench.report.measures import Measure, focus_of, time_of

# Size has a figure and tables of its own.
_LEFT_OUT = "size"
_MOST_PARAMETERS, _MOST_NAMED = 2, 4


@dataclass(frozen=True)
class _Change:
    impl: str
    # The logarithm of the factor, whichever way it goes.
    size: float
    shown: bool
    text: str


def contrasts(headline: GroupFigures, groups: Sequence[GroupFigures], judge: Judge) -> list[str]:
    """A sentence for each of the parameters that matter most, about its value that does."""
    measure = focus_of(headline.workload) or time_of(headline.workload)
    found = []
    for group in groups:
        settings = sorted(group.params.items() - headline.params.items())
        if len(settings) == 1 and settings[0][0] != _LEFT_OUT:
            changes = sorted(_changes(headline, group, measure, judge), key=lambda c: -c.size)
            found += [(settings[0], changes)] if changes else []
    sentences: dict[str, str] = {}
    for (name, value), changes in sorted(found, key=lambda each: -each[1][0].size):
        instead = f"With {code(f'{name}={value}')} instead of {code(headline.params[name])}"
        sentences.setdefault(name, f"{instead}, {_described(measure, changes)}.")
    return list(sentences.values())[:_MOST_PARAMETERS]


def _changes(
    before: GroupFigures, after: GroupFigures, measure: Measure, judge: Judge
) -> Iterator[_Change]:
    for impl, old in before.contenders.items():
        new = after.contenders.get(impl)
        if not new or not (start := measure.of(old)) or not (end := measure.of(new)):
            continue
        text = f"from {measure.unit.brief(start)} to {measure.unit.brief(end)}"
        if focus_of(before.workload):
            if start.value > 0 and end.value > 0:
                size = abs(math.log(end.value / start.value))
            else:
                size = 0 if start.value == end.value else math.inf
            yield _Change(impl, size, size > math.log(SMALLEST_EFFECT), text)
        elif factor := ratio(new, old):
            gap, way = (factor, "long") if factor.log > 0 else (factor.inverse(), "fast")
            text += f", or {TIMES.full(gap.interval)} as {way}"
            yield _Change(impl, abs(factor.log), judge.verdict(factor).differs, text)


def _described(measure: Measure, changes: Sequence[_Change]) -> str:
    most = next((change for change in changes if change.shown), None)
    if not most:
        return f"no contender's {measure.name} is shown to change"
    opening = f"{measure.name} changes{' most' * (len(changes) > 1)} for {code(most.impl)}"
    if steady := [change.impl for change in changes if not change.shown]:
        who = names(steady) if len(steady) <= _MOST_NAMED else f"{len(steady)} others"
        return f"{opening}, {most.text}; for {who} no change is shown"
    least = changes[-1]
    rest = "" if least is most else f"; and least for {code(least.impl)}, {least.text}"
    return f"{opening}, {most.text}{rest}"
