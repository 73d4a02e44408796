"""Predictions against observations, on two like log scales, with a band around the diagonal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from strbench.analysis.estimate import Interval
from strbench.report.charts.canvas import AXIS_HEIGHT, Canvas, draw_points, set_scale
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import SOFT, Style

_LEFT, _RIGHT, _TALLEST = 48.0, 14.0, 300.0


@dataclass(frozen=True)
class ParityChart:
    title: str
    x: Scale
    y: Scale
    points: Mapping[Style, Sequence[tuple[Interval, Interval]]]
    band: float  # The factor on each side of the diagonal.

    def draw(self, canvas: Canvas) -> None:
        canvas.legend(self.points)
        width = canvas.width - _LEFT - _RIGHT
        height = min(width, _TALLEST)
        canvas.text(_LEFT, canvas.take(16) + 8, self.y.label)
        top = canvas.take(height + AXIS_HEIGHT)
        canvas.text(_LEFT + width / 2, top + height + 23, self.x.label, ha="center", color=SOFT)
        axes = canvas.axes(_LEFT, top, width, height)
        figures = [end for own in self.points.values() for point in own for end in point]
        set_scale(axes, "x", self.x, figures, width)
        set_scale(axes, "y", self.y, figures, height)

        ends = axes.get_xlim()
        below, above = [end / self.band for end in ends], [end * self.band for end in ends]
        axes.fill_between(ends, below, above, color=SOFT, alpha=0.2, linewidth=0)
        for style, own in self.points.items():
            draw_points(axes, style, own, size=5)
