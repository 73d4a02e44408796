"""Labelled rows across one or more panels: dots with intervals, or bars on a linear scale."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from strbench.analysis.estimate import Interval
from strbench.report.charts.canvas import (
    AXIS_HEIGHT,
    MARKER,
    Canvas,
    draw_points,
    set_scale,
    shortened,
    text_width,
    wrapped,
)
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import INK, SOFT, Style

_ROW_HEIGHT, _LINE_HEIGHT = 14.0, 10.0
# Where a row holds several contenders, each has a lane of its own, so that none hides another.
_LANE_HEIGHT = 3.4
# In points, and as a share of the canvas.
_LONGEST_LABEL, _LABEL_SHARE = 210.0, 0.36
# Of a panel, with its share of the labels.
_NARROWEST = 150.0
_GAP = 20.0


@dataclass(frozen=True)
class Dot:
    row: int
    style: Style
    figure: Interval


@dataclass(frozen=True)
class RowPanel:
    scale: Scale
    dots: Sequence[Dot]
    # A column of text to the right of the panel, by row.
    values: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RowChart:
    title: str
    rows: Sequence[str]
    panels: Sequence[RowPanel]
    # If given, each row has a lane for each of these, and they make the legend.
    lanes: Sequence[Style] = ()

    def draw(self, canvas: Canvas) -> None:
        if self.lanes:
            canvas.legend(self.lanes)
        room = min(_LONGEST_LABEL, canvas.width * _LABEL_SHARE)
        labels = [wrapped(canvas.shown(row), room) for row in self.rows]
        words = (word for row in self.rows for word in canvas.shown(row).split(" "))
        canvas.cramped = any(text_width(word) > room for word in words)
        across = canvas.fitting(len(self.panels), _NARROWEST)
        for first in range(0, len(self.panels), across):
            self._draw_strip(canvas, labels, self.panels[first : first + across])

    def _draw_strip(
        self, canvas: Canvas, labels: Sequence[list[str]], panels: Sequence[RowPanel]
    ) -> None:
        text_height = _LINE_HEIGHT * (max(map(len, labels)) - 1) + _ROW_HEIGHT
        row_height = max(text_height, _LANE_HEIGHT * (len(self.lanes) + 2))
        height = row_height * len(self.rows)
        top = canvas.take(height + AXIS_HEIGHT)
        middles = [top + row_height * (row + 0.5) for row in range(len(self.rows))]

        left = max(40, *(text_width(line) for lines in labels for line in lines)) + 10
        for lines, middle in zip(labels, middles, strict=True):
            for index, line in enumerate(lines):
                y = middle + _LINE_HEIGHT * (index - (len(lines) - 1) / 2)
                canvas.text(left - 7, y, line, ha="right")

        columns = [max(map(text_width, each.values.values()), default=-4) + 4 for each in panels]
        width = (canvas.width - left - sum(columns)) / len(panels) - _GAP
        for panel, column in zip(panels, columns, strict=True):
            self._draw_panel(canvas.axes(left, top, width, height), panel, width)
            label = shortened(canvas.shown(panel.scale.label), width + column + _GAP)
            canvas.text(left + width / 2, top + height + 23, label, ha="center", color=SOFT)
            left += width + column + _GAP
            for row, value in panel.values.items():
                canvas.text(left - _GAP + 2, middles[row], value, ha="right")

    def _draw_panel(self, axes: Axes, panel: RowPanel, width: float) -> None:
        dots = [dot for dot in panel.dots if panel.scale.shows(dot.figure)]
        set_scale(axes, "x", panel.scale, [dot.figure for dot in dots], width)
        axes.set(ylim=(len(self.rows), 0), yticks=[])
        axes.spines["left"].set_visible(False)
        for row in range(0, len(self.rows), 2):
            axes.axhspan(row, row + 1, color="#f3f5f7", linewidth=0, zorder=0)

        for style in dict.fromkeys(dot.style for dot in dots):
            lane = (self.lanes.index(style) + 1.5) / (len(self.lanes) + 2) if self.lanes else 0.5
            own = [dot for dot in dots if dot.style == style]
            points = [(dot.figure, Interval.exactly(dot.row + lane)) for dot in own]
            if panel.scale.log or self.lanes:
                draw_points(axes, style, points, size=MARKER - (1 if self.lanes else 0))
                continue
            for x, y in points:
                bar = Rectangle((0, y.value - 0.33), x.value, 0.66, linewidth=0.4, edgecolor=INK)
                axes.add_patch(bar).set(facecolor=style.colour, alpha=0.7, zorder=1)
            draw_points(axes, style, points, size=0)
