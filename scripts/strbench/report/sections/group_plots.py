"""The plots that every workload gets: its headline group in detail, and all its groups together."""

import math
from collections.abc import Sequence

from strbench.analysis.cells import CellFigures
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.regret import LEAST_RETAINED_BYTES
from strbench.analysis.series import size_sweeps
from strbench.report.charts.rows import Dot, RowChart, RowPanel
from strbench.report.charts.scatter import ScatterChart
from strbench.report.charts.styles import style_of
from strbench.report.document import Block, Figure
from strbench.report.measures import PEAK, RETAINED, Measure, measures_of, time_of
from strbench.results.catalogue import Params, Workload, format_params

# Contenders that retain within this factor of one another offer no trade against time.
_TRADE_OFF_SPREAD = 1.5
# In one figure, so that its axis and its legend fit on one screen or page.
_MOST_ROWS = 10


def group_plots(analysis: Analysis, workload: Workload) -> list[Block]:
    return [*headline_plots(analysis, workload), *_groups_figure(analysis, workload)]


def headline_plots(analysis: Analysis, workload: Workload) -> list[Block]:
    headline = analysis.headline(workload)
    return [*_headline_figure(analysis, headline), *_trade_off_figure(analysis, headline)]


def shared_params(sets: Sequence[Params]) -> Params:
    return {key: value for key, value in sets[0].items() if all(s.get(key) == value for s in sets)}


def own_params(params: Params, shared: Params) -> str:
    return format_params({key: value for key, value in params.items() if key not in shared})


def title_of(workload: Workload, params: Params) -> str:
    return f"{workload.name} {format_params(params)}".rstrip()


def _headline_figure(analysis: Analysis, group: GroupFigures) -> list[Figure]:
    return group_figure(analysis, group, group.workload.name, "The headline group. ")


def group_figure(
    analysis: Analysis, group: GroupFigures, name: str, about: str = ""
) -> list[Figure]:
    cells = list(group.contenders.values())

    def panel(measure: Measure) -> RowPanel:
        figures = measure.figures(cells)
        dots = [
            Dot(row, style_of(analysis.run.catalogue, cell.impl), figures[cell])
            for row, cell in enumerate(cells)
            if cell in figures
        ]
        values = {row: str(cell.status) for row, cell in enumerate(cells) if not cell.ok}
        values |= {dot.row: measure.unit.brief(dot.figure) for dot in dots}
        return RowPanel(measure.scale(cells), dots, values)

    measures = measures_of(group.workload, [group])
    peaks_higher = any((cell.peak_bytes or 0) > (cell.retained_bytes or 0) for cell in cells)
    if len(measures) == 2 and RETAINED in measures and peaks_higher:
        measures.append(PEAK)
    if not measures:
        return []
    chart = RowChart(group.name, [cell.impl for cell in cells], list(map(panel, measures)))
    return [Figure(name, chart, f"{about}Further left is better.")]


def _trade_off_figure(analysis: Analysis, group: GroupFigures) -> list[Figure]:
    time = time_of(group.workload)
    points = {
        style_of(analysis.run.catalogue, cell.impl): (retained, cell.time.interval)
        for cell, retained in RETAINED.figures(group.contenders.values()).items()
        if cell.time and retained.value > 0
    }
    sizes = [retained.value for retained, _ in points.values()]
    if len(sizes) < 2:
        return []
    wide = min(sizes) >= LEAST_RETAINED_BYTES and max(sizes) >= min(sizes) * _TRADE_OFF_SPREAD
    if not wide and group.workload.focus != "memory":
        return []
    title = f"{group.name}: time against memory"
    chart = ScatterChart(title, RETAINED.scale(group.cells), time.scale(group.cells), points)
    caption = "A contender with another below it and to its left is beaten on both counts."
    return [Figure(f"{group.workload.name}-time-memory", chart, caption)]


def _groups_figure(analysis: Analysis, workload: Workload) -> list[Figure]:
    """Leaves the sweeps of size to their own figure, which shows only the best ISA."""
    groups, headline = analysis.groups_of(workload), analysis.headline(workload)
    isas = analysis.isas_in(groups)
    if len(isas) == 1:
        swept = {group for series in size_sweeps(groups) for group in series.groups}
        groups = [group for group in groups if group is headline or group not in swept]
    shared = shared_params([group.params for group in groups])
    rows: list[tuple[str, list[CellFigures]]] = [
        (f"{own_params(group.params, shared)} {isa if len(isas) > 1 else ''}".strip(), cells)
        for group in groups
        for isa in isas
        if (cells := [cell for cell in group.cells if cell.isa == isa])
    ]
    measures = measures_of(workload, groups)
    if len(rows) < 2 or not measures:
        return []

    styles = {
        name: style_of(analysis.run.catalogue, name) for name in analysis.contenders_in(groups)
    }

    def figure(name: str, part: Sequence[tuple[str, list[CellFigures]]]) -> Figure:
        panels = [
            RowPanel(
                measure.scale(cell for _, cells in rows for cell in cells),
                [
                    Dot(row, styles[cell.impl], figure)
                    for row, (_, cells) in enumerate(part)
                    for cell, figure in measure.figures(cells).items()
                    if cell.impl in styles
                ],
            )
            for measure in measures
        ]
        labels = [label for label, _ in part]
        chart = RowChart(title_of(workload, shared), labels, panels, list(styles.values()))
        caption = "Within each row the contenders run from top to bottom in the legend's order."
        if any(not panel.scale.shows(dot.figure) for panel in panels for dot in panel.dots):
            caption += " A log scale has no place for those that hold no memory."
        return Figure(name, chart, caption)

    step = math.ceil(len(rows) / math.ceil(len(rows) / _MOST_ROWS))
    parts = [rows[first : first + step] for first in range(0, len(rows), step)]
    return [
        figure(f"{workload.name}-groups{f'-{number}' if number > 1 else ''}", part)
        for number, part in enumerate(parts, 1)
    ]
