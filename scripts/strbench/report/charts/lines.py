"""A grid of panels, each with a line for every contender."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from strbench.analysis.estimate import Interval
from strbench.report.charts.canvas import (
    AXIS_HEIGHT,
    Canvas,
    draw_points,
    set_scale,
    shortened,
)
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import INK, SOFT, Style

Line = Sequence[tuple[float, Interval]]

# To the left of a panel for its ticks, and to the right for half of its last tick.
_LEFT, _RIGHT = 44.0, 14.0
_HEADING_HEIGHT = 16.0
# Of a panel with its margins; of its height over its width; and of its height, whatever that gives.
_NARROWEST, _TALLEST, _LOWEST = 160.0, 0.62, 100.0
# Contenders often agree exactly, so their markers are set a little apart: each, and in all.
_NUDGE, _MOST_NUDGED = 2.0, 20.0


@dataclass(frozen=True)
class LinePanel:
    heading: str
    y: Scale
    lines: Mapping[Style, Line]


@dataclass(frozen=True)
class LineChart:
    title: str
    x: Scale
    panels: Sequence[LinePanel]
    columns: int
    panel_height: float
    # A value of y to rule off, such as the ratio 1.
    level: float | None = None

    def draw(self, canvas: Canvas) -> None:
        styles = list(dict.fromkeys(style for panel in self.panels for style in panel.lines))
        canvas.legend(styles)
        step = min(_NUDGE, _MOST_NUDGED / max(len(styles), 1))
        xs = [Interval.exactly(x) for x in self.x.ticks]
        columns = canvas.fitting(self.columns, _NARROWEST)
        width = canvas.width / columns - _LEFT - _RIGHT
        height = min(self.panel_height, max(width * _TALLEST, _LOWEST))
        top = 0.0
        for index, panel in enumerate(self.panels):
            if index % columns == 0:
                top = canvas.take(_HEADING_HEIGHT + height + AXIS_HEIGHT)
                top += _HEADING_HEIGHT
            left = index % columns * canvas.width / columns + _LEFT
            heading = ", ".join(filter(None, [panel.y.label, panel.heading]))
            canvas.text(left, top - 8, shortened(canvas.shown(heading), width + _RIGHT))
            below = top + height + 23
            label = shortened(self.x.label, width + _RIGHT)
            canvas.text(left + width / 2, below, label, ha="center", color=SOFT)

            axes = canvas.axes(left, top, width, height)
            set_scale(axes, "x", self.x, xs, width)
            set_scale(axes, "y", panel.y, self._figures_on(panel.y), height)
            if self.level is not None:
                axes.axhline(self.level, color=INK, linewidth=0.8)
            for style, line in panel.lines.items():
                points = [(Interval.exactly(x), y) for x, y in line if panel.y.shows(y)]
                nudge = step * (styles.index(style) - (len(styles) - 1) / 2)
                draw_points(axes, style, points, size=5, joined=True, nudge=nudge)

    def _figures_on(self, scale: Scale) -> list[Interval]:
        """Panels of one quantity share their range, so that the eye can compare them."""
        lines = [line for each in self.panels if each.y == scale for line in each.lines.values()]
        level = [] if self.level is None else [Interval.exactly(self.level)]
        return [y for line in lines for _, y in line] + level
