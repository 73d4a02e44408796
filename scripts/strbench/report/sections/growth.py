"""Sweeps of size: time on log-log axes, its fitted growth, and where contenders change places."""

from collections.abc import Sequence
from itertools import combinations

from strbench.analysis.estimate import Interval
from strbench.analysis.groups import Analysis
from strbench.analysis.series import (
    Crossing,
    Series,
    ahead_from,
    growth,
    operations_exponent,
    overtakings,
    size_sweeps,
)
from strbench.report.charts.lines import LineChart, LinePanel
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import style_of
from strbench.report.digits import COUNT, NUMBER, Unit
from strbench.report.document import Block, Figure, Paragraph, Table
from strbench.report.markup import code, names
from strbench.report.measures import measures_of
from strbench.report.sections.group_plots import own_params, shared_params, title_of
from strbench.results.catalogue import Workload

# Longer tables are folded away.
_MOST_ROWS_SHOWN = 12


def growth_blocks(analysis: Analysis, workload: Workload) -> list[Block]:
    sweeps = size_sweeps(analysis.groups_of(workload))
    if not any(cell.ok for series in sweeps for group in series.groups for cell in group.cells):
        return []
    shared = shared_params([series.fixed for series in sweeps])
    labelled = [(own_params(series.fixed, shared), series) for series in sweeps]
    title = title_of(workload, shared)
    tables = [
        _growth_table(analysis, workload, title, labelled),
        *_overtaking_tables(analysis, workload, title, labelled),
    ]
    figure = _figure(analysis, workload, title, labelled)
    leads = [
        Paragraph(text, "aside")
        for label, series in labelled
        if (text := leads_sentence(analysis, label, series))
    ]
    return [figure, *leads, *(table.without_empty_columns() for table in tables if table.rows)]


def leads_sentence(analysis: Analysis, label: str, series: Series) -> str:
    """Also names those that pull ahead from a tie, for which there is no crossing to place."""
    baseline = series.groups[0].baseline.impl
    starts = {
        impl: size
        for impl in analysis.contenders_in(series.groups)
        if (size := ahead_from(series, impl, baseline, analysis.judge))
    }
    if not starts:
        return ""
    parts = [
        f"{names(impl for impl in starts if starts[impl] == size)} from {size:,}"
        for size in sorted(set(starts.values()))
    ]
    where = f", with {code(label)}" if label else ""
    return f"Faster than {code(baseline)} at each larger size measured{where}: {'; '.join(parts)}."


def size_scale(workload: Workload, sizes: Sequence[int]) -> Scale:
    about = next((f" ({each.about})" for each in workload.parameters if each.name == "size"), "")
    return Scale(f"size{about}", COUNT, ticks=tuple(sorted(set(sizes))))


def crossing_text(crossing: Crossing, unit: Unit = NUMBER) -> str:
    if crossing.high is None:
        at, low = (unit.brief(Interval(x, None, None)) for x in (crossing.at, crossing.low))
        return f"{at} ({low} or more)"
    return unit.full(Interval(crossing.at, crossing.low, crossing.high))


def _figure(
    analysis: Analysis, workload: Workload, title: str, sweeps: Sequence[tuple[str, Series]]
) -> Figure:
    groups = [group for _, series in sweeps for group in series.groups]
    measures = measures_of(workload, groups)
    panels = [
        LinePanel(
            label,
            measure.scale(cell for group in groups for cell in group.cells),
            {
                style_of(analysis.run.catalogue, impl): [
                    (size, figure)
                    for size, group in series.points
                    if impl in group.contenders and (figure := measure.of(group.contenders[impl]))
                ]
                for impl in analysis.contenders_in(groups)
            },
        )
        for label, series in sweeps
        for measure in measures
    ]
    x = size_scale(workload, [size for _, series in sweeps for size, _ in series.points])
    chart = LineChart(f"{title}: growth with size", x, panels, max(len(measures), 2), 190)
    caption = (
        f"A level line means that one {workload.unit} costs the same at any size. Markers of one "
        "size are set slightly apart."
    )
    return Figure(f"{workload.name}-growth", chart, caption)


def _growth_table(
    analysis: Analysis, workload: Workload, title: str, sweeps: Sequence[tuple[str, Series]]
) -> Table:
    rows = [
        (
            label,
            code(impl),
            _exponent(fit.fitted),
            _exponent(fit.last_step),
            f"{fit.sizes[0]:,} to {fit.sizes[-1]:,}",
        )
        for label, series in sweeps
        for impl in analysis.contenders_in(series.groups)
        if (fit := growth(series, impl))
    ]
    unit = workload.unit
    caption = (
        f"k is the exponent in: time per {unit} ∝ size^k. So 0 is a constant cost per {unit}, and "
        "1 a cost in proportion to size. Where the two columns differ, one line does not fit."
    )
    counts = [k for _, series in sweeps if (k := operations_exponent(series)) is not None]
    extra = {round(k, 1) for k in counts}
    if len(extra) == 1 and (k := extra.pop()):
        caption += (
            f" The number of operations itself grows as size^{k:g}: add {k:g} for the exponent of "
            "the whole job."
        )
    return Table(
        f"{workload.name}-growth",
        f"Growth of the time per {unit} in {code(title)}",
        ("series", "contender", ">k, fitted to all sizes", ">k, between the two largest", ">sizes"),
        rows,
        caption,
        folded=len(rows) > _MOST_ROWS_SHOWN or workload.focus != "time",
    )


def _exponent(k: Interval) -> str:
    """Always to two places: an exponent is read against 0 and 1, not for its leading digits."""
    value, low, high = (
        None if each is None else f"{round(each, 2) + 0.0:.2f}".replace("-", "−")
        for each in (k.value, k.low, k.high)
    )
    return f"{value} ({low} to {high})" if low else f"{value}"


def _overtaking_tables(
    analysis: Analysis, workload: Workload, title: str, sweeps: Sequence[tuple[str, Series]]
) -> list[Table]:
    """One for the pairs that include the baseline, and one for the many that do not."""
    with_baseline: list[tuple[str, ...]] = []
    others: list[tuple[str, ...]] = []
    for label, series in sweeps:
        pairs = combinations(analysis.contenders_in(series.groups), 2)
        found = [each for pair in pairs for each in overtakings(series, *pair, analysis.judge)]
        for each in sorted(found, key=lambda each: each.crossing.at):
            crossing, pair = each.crossing, (each.winner, each.loser)
            between = f"{crossing.before:,} and {crossing.after:,}"
            rows = with_baseline if series.groups[0].baseline.impl in pair else others
            rows.append((label, *map(code, pair), crossing_text(crossing), between))
    columns = ("series", "contender", "overtakes", ">at size", ">measured at")
    caption = (
        "Each is a change from slower to faster, placed by a straight line between two measured "
        "sizes. The interval covers the noise, but not a bend in the curve between those sizes."
    )
    return [
        Table(
            f"{workload.name}-crossovers",
            f"Where a contender and the baseline change places in {code(title)}",
            *(columns, with_baseline, caption),
            folded=len(with_baseline) > _MOST_ROWS_SHOWN,
        ),
        Table(
            f"{workload.name}-other-crossovers",
            f"Where the other contenders change places in {code(title)}",
            *(columns, others, caption),
            folded=True,
        ),
    ]
