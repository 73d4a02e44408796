"""One workload: the sides' times side by side, and every cell's figures."""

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
from strbench.results.catalogue import CONTROL, Workload, format_params


def workload_section(comparison: Comparison, workload: Workload) -> Section:
    pairs = {
        contrast: [
            p for p in contrast.pairs.values() if p.match.group.workload.name == workload.name
        ]
        for contrast in comparison.contrasts
    }
    blocks: list[Block] = [
        Paragraph(with_names(workload.question), "question"),
        *_side_by_side(comparison, workload, pairs),
        *(_table(comparison, contrast, workload, own) for contrast, own in pairs.items() if own),
    ]
    return Section(workload.name, blocks)


def _side_by_side(
    comparison: Comparison, workload: Workload, pairs: dict[Contrast, list[CellPair]]
) -> list[Block]:
    timed = [(c, p) for c, own in pairs.items() for p in own if p.ratio and p.impl != CONTROL]
    if not timed:
        return []
    group = headline_matches([pair.match for _, pair in timed])[0].group
    shown = [(c, pair) for c, pair in timed if pair.match.group.name == group.name]
    several = len({pair.match.pairing for _, pair in shown}) > 1
    times: dict[str, dict[Side, Estimate]] = {}
    for contrast, pair in shown:
        row = times.setdefault(f"{pair.impl} ({pair.match.pairing})" if several else pair.impl, {})
        both = zip(contrast.sides, (pair.reference_time, pair.time), strict=True)
        row |= {side: time for side, time in both if time}
    dots = [
        Dot(index, side_style(comparison, side), time.interval)
        for index, row in enumerate(times.values())
        for side, time in row.items()
    ]
    lanes = [side_style(comparison, side) for side in comparison.sides]
    panel = RowPanel(Scale(f"time per {workload.unit}", TIME), dots)
    chart = RowChart(group.name, list(times), [panel], lanes)
    return [Figure(workload.name, chart, "Lower is better.")]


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
