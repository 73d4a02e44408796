"""Histograms of latency, one above another on a shared log scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.patches import Polygon

from strbench.analysis.estimate import Interval
from strbench.report.charts.canvas import AXIS_HEIGHT, Canvas, set_scale, text_width
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import INK, SOFT, Style
from strbench.results.samples import Histogram

_ROW_HEIGHT = 24.0
_VALUE_WIDTH = 42.0


@dataclass(frozen=True)
class Distribution:
    style: Style
    histogram: Histogram
    p50: float
    p99: float

    @property
    def bins(self) -> list[tuple[float, float, int]]:
        """Those that hold something. A first edge of 0 has no place on a log scale."""
        edges = self.histogram.edges_ns
        bins = zip(edges, edges[1:], self.histogram.counts, strict=False)
        return [(low or high / 2, high, count) for low, high, count in bins if count > 0]


@dataclass(frozen=True)
class HistogramChart:
    title: str
    scale: Scale
    rows: Sequence[Distribution]

    def draw(self, canvas: Canvas) -> None:
        left = max(50, *(text_width(row.style.name) for row in self.rows)) + 22
        width, height = canvas.width - left - 2 * _VALUE_WIDTH - 8, _ROW_HEIGHT * len(self.rows)
        heading = canvas.take(12) + 6
        top = canvas.take(height + AXIS_HEIGHT)
        columns = (canvas.width - _VALUE_WIDTH - 2, canvas.width - 2)
        for x, name in zip(columns, ("p50", "p99"), strict=True):
            canvas.text(x, heading, name, ha="right", weight="bold")
        canvas.text(left + width / 2, top + height + 23, self.scale.label, ha="center", color=SOFT)

        axes = canvas.axes(left, top, width, height)
        bins = [each for row in self.rows for each in row.bins]
        edges = [Interval.exactly(edge) for low, high, _ in bins for edge in (low, high)]
        set_scale(axes, "x", self.scale, edges, width * 0.8)
        axes.set(ylim=(len(self.rows), 0), yticks=[])
        axes.spines["left"].set_visible(False)
        tallest = math.log1p(max(count for _, _, count in bins))
        for index, row in enumerate(self.rows):
            floor, middle = index + 1, top + _ROW_HEIGHT * (index + 0.65)
            canvas.text(left - 18, middle, row.style.name, ha="right")
            canvas.marker(left - 9, middle, row.style)
            outline = []
            for low, high, count in row.bins:
                peak = floor - 0.8 * math.log1p(count) / tallest
                outline += [(low, floor), (low, peak), (high, peak), (high, floor)]
            axes.add_patch(Polygon(outline, facecolor=row.style.colour, alpha=0.7, linewidth=0))
            axes.axhline(floor, color=SOFT, linewidth=0.4)
            for x, value, dashes in zip(columns, (row.p50, row.p99), ("-", ":"), strict=True):
                axes.plot([value, value], [floor, floor - 0.95], dashes, color=INK, linewidth=1)
                shown = self.scale.unit.brief(Interval(value, None, None))
                canvas.text(x, middle, shown, ha="right")
