"""One workload: the sides' times side by side, and every cell's figures."""

from strbench.analysis.cells import CellFigures
from strbench.analysis.estimate import Estimate
from strbench.comparison.contrast import CellPair, Comparison, Contrast
from strbench.comparison.pairing import Lineup, Match
from strbench.comparison.ranking import Ranking
from strbench.comparison.sections.naming import against, file_stem, isa_text, side_style, times_text
from strbench.comparison.sections.overview import headline_matches
from strbench.comparison.sides import Side
from strbench.report.charts.rows import Dot, RowChart, RowPanel
from strbench.report.charts.scales import Scale
from strbench.report.digits import BYTES, TIME
from strbench.report.document import Block, Figure, Paragraph, Section, Table
from strbench.report.markup import code, with_names
from strbench.report.measures import focus_of
from strbench.results.catalogue import CONTROL, Workload, format_params

# A comparison of more groups than this draws only the headline ones.
_MOST_DRAWN = 40


def workload_section(comparison: Comparison, workload: Workload) -> Section:
    pairs = {
        contrast: [
            p for p in contrast.pairs.values() if p.match.group.workload.name == workload.name
        ]
        for contrast in comparison.contrasts
    }
    blocks: list[Block] = [
        Paragraph(with_names(workload.question), "question"),
        *_figures(comparison, workload, pairs),
        *(_table(comparison, contrast, workload, own) for contrast, own in pairs.items() if own),
    ]
    return Section(workload.name, blocks)


def _figures(
    comparison: Comparison, workload: Workload, pairs: dict[Contrast, list[CellPair]]
) -> list[Block]:
    """Each has its group's name. The headline group's has the workload's as well."""
    timed = [(c, p) for c, own in pairs.items() for p in own if p.ratio and p.impl != CONTROL]
    if not timed:
        return []
    names = {headline_matches([pair.match for _, pair in timed])[0].group.name: workload.name}
    if len(comparison.reference.groups) <= _MOST_DRAWN:
        names = {pair.match.group.name: pair.match.group.name for _, pair in timed} | names
    return [
        Figure(name, _chart(comparison, workload, shown), "Lower is better.", alias=group)
        for group, name in names.items()
        for shown in [[(c, pair) for c, pair in timed if pair.match.group.name == group]]
    ]


def _chart(
    comparison: Comparison, workload: Workload, shown: list[tuple[Contrast, CellPair]]
) -> RowChart:
    several = len({pair.match.pairing for _, pair in shown}) > 1
    rows: dict[str, dict[Side, tuple[Estimate | None, CellFigures]]] = {}
    for contrast, pair in shown:
        row = rows.setdefault(f"{pair.impl} ({pair.match.pairing})" if several else pair.impl, {})
        times = (pair.reference_time, pair.time)
        for side, time, lineup in zip(contrast.sides, times, pair.match.lineups, strict=True):
            row[side] = (time, lineup.worst(pair.impl))
    places = [
        (index, side_style(comparison, side), time, cell)
        for index, row in enumerate(rows.values())
        for side, (time, cell) in row.items()
    ]
    dots = [Dot(row, style, time.interval) for row, style, time, _ in places if time]
    panels = [RowPanel(Scale(f"time per {workload.unit}", TIME), dots)]
    if focus := focus_of(workload):
        dots = [Dot(row, style, own) for row, style, _, cell in places if (own := focus.of(cell))]
        if any(dot.figure.value for dot in dots):
            panels.insert(0, RowPanel(focus.scale([cell for *_, cell in places]), dots))
    lanes = [side_style(comparison, side) for side in comparison.sides]
    return RowChart(shown[0][1].match.group.name, list(rows), panels, lanes)


def _table(
    comparison: Comparison, contrast: Contrast, workload: Workload, pairs: list[CellPair]
) -> Table:
    rows = [
        (
            format_params(pair.match.group.params),
            isa_text(pair.match) if workload.uses_kernels else "",
            code(pair.impl),
            _time_text(pair.match.reference, pair.impl, pair.reference_time),
            _time_text(pair.match.other, pair.impl, pair.time),
            times_text(pair.ratio),
            contrast.verdict(pair) or "",
            times_text(pair.shift),
            "changed" if contrast.ranking(pair) is Ranking.CHANGED else "",
            _retained_text(pair.match, pair.impl),
        )
        for pair in pairs
    ]
    columns = (
        *("group", "ISA", "contender", *(f">{side.name}" for side in contrast.sides)),
        *(">ratio", "verdict", ">ratio of ratios", "ranking", ">retained"),
    )
    return Table(
        f"{file_stem(comparison, contrast)}-{workload.name}",
        f"Every cell of {code(workload.name)}: {against(contrast)}",
        columns,
        rows,
        f"Time per {workload.unit}. The ratio of ratios is the change in a contender's time over "
        f"{code(workload.baseline)}'s. Retained memory is shown where it differs.",
        folded=True,
    ).without_empty_columns()


def _time_text(lineup: Lineup, impl: str, time: Estimate | None) -> str:
    return TIME.full(time.interval) if time else lineup.worst(impl).status


def _retained_text(match: Match, impl: str) -> str:
    before, after = (side.worst(impl).retained_bytes for side in match.lineups)
    if before is None or after is None or before == after:
        return ""
    return f"{BYTES.exact(before)} → {BYTES.exact(after)}"
