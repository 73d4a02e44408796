"""The share of wide strings at which compact strings stop paying."""

from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.series import Series, rise_through_one, series_along
from strbench.analysis.verdicts import Judge, Verdict
from strbench.report.charts.lines import LineChart, LinePanel
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import style_of
from strbench.report.digits import PERCENT, TIMES
from strbench.report.document import Block, Figure, Table
from strbench.report.markup import code
from strbench.report.sections.group_plots import own_params, shared_params, title_of
from strbench.report.sections.growth import crossing_text
from strbench.results.catalogue import Workload, format_params

WORKLOAD = "coder.mix"
_COMPACT, _UTF16 = "compact", "utf16"


def break_even_answer(analysis: Analysis, headline: GroupFigures) -> str:
    """Empty unless the headline group is part of a sweep."""
    sweeps = _sweeps(analysis, headline.workload)
    series = next((each for each in sweeps if headline in each.groups), None)
    if not series:
        return ""
    where = f" with {code(format_params(series.fixed))}" if series.fixed else ""
    text = break_even(series, analysis.judge)
    others = " The table has the other series." if len(sweeps) > 1 else ""
    return f"{code(_COMPACT)} against {code(_UTF16)}{where}: {text[0].lower()}{text[1:]}{others}"


def break_even_blocks(analysis: Analysis, workload: Workload) -> list[Block]:
    sweeps = _sweeps(analysis, workload)
    if not sweeps:
        return []
    shared = shared_params([series.fixed for series in sweeps])
    title = title_of(workload, shared)
    table = Table(
        f"{WORKLOAD}-break-even",
        f"The share of wide strings at which {code(_COMPACT)} stops paying, in {code(title)}",
        ("series", f"{code(_COMPACT)} against {code(_UTF16)}, in time"),
        [(own_params(each.fixed, shared), break_even(each, analysis.judge)) for each in sweeps],
    )
    y = Scale("time ratio", TIMES)
    style = style_of(analysis.run.catalogue, _COMPACT)
    panels = [
        LinePanel(
            own_params(series.fixed, shared),
            y,
            {style: [(wide, each.interval) for wide, each in series.ratios(_COMPACT, _UTF16)]},
        )
        for series in sweeps
    ]
    shares = tuple(sorted({wide for series in sweeps for wide, _ in series.points}))
    x = Scale("wide strings", PERCENT, log=False, ticks=shares)
    chart = LineChart(f"{title}: {_COMPACT}'s time over {_UTF16}'s", x, panels, 3, 110, level=1)
    caption = f"Below the line, {code(_COMPACT)} pays."
    return [table.without_empty_columns(), Figure(f"{WORKLOAD}-break-even", chart, caption)]


def _sweeps(analysis: Analysis, workload: Workload) -> list[Series]:
    along_wide = series_along("wide", analysis.groups_of(workload))
    return [series for series in along_wide if len(series.ratios(_COMPACT, _UTF16)) > 1]


def break_even(series: Series, judge: Judge) -> str:
    points = series.ratios(_COMPACT, _UTF16)
    verdicts = [judge.verdict(ratio) for _, ratio in points]
    span = f"from {points[0][0]}% to {points[-1][0]}% wide"
    if all(verdict is Verdict.FASTER for verdict in verdicts):
        return f"Never stops paying: it is faster at every share measured, {span}."
    if Verdict.FASTER not in verdicts:
        if Verdict.UNDECIDED in verdicts:
            return f"Not shown to pay at any share measured, {span}; some are undecided."
        return f"Never pays: it is the same or slower at every share measured, {span}."

    start = verdicts.index(Verdict.FASTER)
    stop = next((i for i in range(start, len(points)) if verdicts[i] is not Verdict.FASTER), None)
    opening = "" if start == 0 else f"Not shown to pay below {points[start][0]}%. "
    if stop is None:
        return f"{opening}It is faster from there to {points[-1][0]}%."
    again = [wide for (wide, _), v in zip(points, verdicts, strict=True) if v is Verdict.FASTER]
    again = [wide for wide in again if wide > points[stop][0]]
    end = next((i for i, (wide, _) in enumerate(points) if again and wide == again[0]), len(points))
    closing = f" It is faster again at {again[0]}%." if again else ""
    measured = f"faster at {points[stop - 1][0]}% and {verdicts[stop]} at {points[stop][0]}%"
    # A ratio that only drifts up to 1 crosses it wherever the noise says, so that gets no number.
    turns = Verdict.SLOWER in verdicts[stop:end]
    if turns and (crossing := rise_through_one(points[start:end], log_x=False)):
        where = crossing_text(crossing, PERCENT)
        return f"{opening}Stops paying at {where} wide: it is {measured}.{closing}"
    return f"{opening}The gain fades without turning into a loss: it is {measured}.{closing}"
