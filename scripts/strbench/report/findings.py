"""The short table of findings, for the terminal and for the top of the page."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.standing import standing_in
from strbench.report.answers import near_lowest
from strbench.report.digits import BAND, NUMBER, TIME, TIMES
from strbench.report.document import Table
from strbench.report.markup import code, listing, with_names
from strbench.report.measures import focus_of
from strbench.report.sections.caveats import contender_caveats
from strbench.results.catalogue import Workload, format_params
from strbench.results.programs import PARAMETER
from strbench.terminal import counted

_MOST_NAMED = 3
KEY = (
    f"Named with the best are those within {BAND} of it, and those that the run cannot separate "
    "from it. The last column is how many times as much the baseline takes; ? marks a difference "
    "that may be noise."
)


@dataclass(frozen=True)
class Findings:
    """All of it is plain text."""

    report: Path
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    remarks: tuple[str, ...]
    answer: tuple[str, ...] = ()


def findings_table(analysis: Analysis) -> Table:
    groups = [
        group
        for workload in analysis.workloads
        if workload.role != "bare-loop"
        for group in (analysis.headline(workload), *on_own_files(analysis, workload))
    ]
    own = ", and on your files" if _own_settings(analysis) else ""
    return Table(
        "findings",
        f"The best contenders in each workload's headline group{own}",
        ("workload", "group", "best", "figure", "baseline / best"),
        [
            (code(group.workload.name), format_params(group.params), *_best(analysis, group))
            for group in groups
        ],
        KEY,
        links=True,
    )


def findings_caveats(analysis: Analysis) -> list[str]:
    """What a reader of the table must know about its contenders and its workloads."""
    workloads = (each for each in analysis.workloads if each.caveat)
    return [
        *contender_caveats(analysis, analysis.contenders_in(analysis.groups)),
        *(f"{code(each.name)}: {with_names(each.caveat)}" for each in workloads),
    ]


def on_own_files(analysis: Analysis, workload: Workload) -> list[GroupFigures]:
    """For each of the user's files, its group that is nearest to the headline."""
    headline = analysis.headline(workload)
    nearest: list[GroupFigures] = []
    if workload.role == "bare-loop":
        return nearest
    for setting in _own_settings(analysis):
        own = [group for group in analysis.groups_of(workload) if setting in group.params.items()]
        if own and headline not in own:
            nearest.append(max(own, key=lambda g: len(g.params.items() & headline.params.items())))
    return nearest


def _own_settings(analysis: Analysis) -> list[tuple[str, str]]:
    """Of the shipped programs that read a corpus, the first of each kind stands for the rest."""
    private = [program for program in analysis.run.programs if program.private]
    firsts = {(p.text or p.name, p.is_own, p.real): p for p in reversed(private)}.values()
    return [
        *((file.parameter, file.name) for file in analysis.run.files),
        *((PARAMETER, program.name) for program in private if program in firsts),
    ]


def cell_tally(analysis: Analysis) -> str:
    cells = (cell for group in analysis.groups for cell in group.ratios | group.side_ratios)
    counts = Counter[str](cell.status for cell in cells)
    words = {"ok": "ok", "timeout": "timed out", "skipped": "skipped", "failed": "failed"}
    parts = [f"{counts[status]:,} {word}" for status, word in words.items() if status in counts]
    total = f"{counted(counts.total(), 'cell')} in {counted(len(analysis.groups), 'group')}"
    return f"{total}: {listing(parts or ['none'])}."


def _best(analysis: Analysis, group: GroupFigures) -> tuple[str, str, str]:
    judge, baseline, after = analysis.judge, group.baseline, ""
    focus = focus_of(group.workload)
    if focus and (figures := focus.figures(group.contenders.values())):
        leaders = tied = near_lowest(figures)
        least = figures[leaders[0]].value
        figure = f"{focus.unit.exact(least)} {focus.name if focus.is_metric else 'retained'}"
        factor: str = baseline.status
        if baseline in figures:
            value = figures[baseline].value
            factor = TIMES.exact(value / least) if least > 0 else f"has {focus.unit.exact(value)}"
    elif standing := standing_in(group, judge):
        leaders, tied = standing.leaders, [standing.best, *standing.same]
        figure = f"{TIME.brief(standing.best_time.interval)}/{group.workload.unit}"
        if group.workload.unit == "byte":
            figure = f"{NUMBER.brief(standing.best_time.inverse().interval)} GB/s"
        to_best = ratio(baseline, standing.best)
        factor = TIMES.brief(to_best.interval) if to_best else baseline.status
        limits = {each.name for each in analysis.run.catalogue.contenders if each.limit}
        is_limit = len(leaders) == 1 and leaders[0].impl in limits
        if is_limit and (rest := standing_in(group, judge, leaders[0].impl)):
            after = f"; then {_leaders(rest.leaders)}"
        if baseline in standing.undecided:
            factor += "?"
    else:
        statuses = dict.fromkeys(cell.status for cell in group.cells)
        return f"none: {', '.join(statuses)}", "", ""
    if sum(cell.ok for cell in group.contenders.values()) == 1 and baseline.ok:
        factor = "has no rival"
    elif baseline in tied:
        factor = "ties" if len(tied) > 1 else "is best" if len(leaders) == 1 else "1×"
    return _leaders(leaders) + after, figure, f"{code(baseline.impl)} {factor}"


def _leaders(cells: list[CellFigures]) -> str:
    named = cells if len(cells) <= _MOST_NAMED else cells[: _MOST_NAMED - 1]
    more = f" +{len(cells) - len(named)}" if len(named) < len(cells) else ""
    return ", ".join(code(cell.impl) for cell in named) + more
