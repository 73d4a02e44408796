"""A grid of ratios. Each tile carries its number, so colour is a guide and never the only one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap

from strbench.analysis.verdicts import SMALLEST_EFFECT
from strbench.report.charts.canvas import Canvas, shortened, text_width
from strbench.report.charts.styles import INK, SOFT, Style

# Blue stays light and orange turns dark, so that in grey the worst tiles are the darkest.
_COLOURS = LinearSegmentedColormap.from_list(
    "ratio", [(0, "#4ba3dd"), (0.5, "#f7f7f7"), (0.7, "#fdb863"), (0.85, "#d2690f"), (1, "#6b2d04")]
)
# The ratio, either way, at which the colour is full.
_FULL = 100.0
_KEY = (0.01, 0.1, 0.5, 1, 2, 10, 100)
_ROW_HEIGHT = 14.0
_NARROWEST_TILE, _WIDEST_TILE = 32.0, 72.0
_LEAST_DETAILS = 80.0


@dataclass(frozen=True)
class Tile:
    text: str
    # None leaves the tile blank.
    ratio: float | None = None


@dataclass(frozen=True)
class HeatRow:
    label: str
    detail: str
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class HeatMap:
    title: str
    # Each with its heading.
    columns: Sequence[tuple[str, Style]]
    rows: Sequence[HeatRow]

    def draw(self, canvas: Canvas) -> None:
        labels = max(text_width(row.label) for row in self.rows) + 6
        details = min(max(text_width(row.detail) for row in self.rows) * 0.8 + 8, 230)
        room = canvas.width - labels - _NARROWEST_TILE * len(self.columns) - 20
        # Many columns take their room from the details, which go before they are mangled.
        canvas.cramped = room < details
        details = min(details, room) if room >= min(details, _LEAST_DETAILS) else 0
        left = labels + details
        tile = min((canvas.width - left - 20) / len(self.columns), _WIDEST_TILE)

        self._draw_headings(canvas, left, tile)
        top = canvas.take(_ROW_HEIGHT * len(self.rows) + 8)
        for index, row in enumerate(self.rows):
            middle = top + _ROW_HEIGHT * (index + 0.5)
            canvas.text(1, middle, row.label)
            if details:
                detail = shortened(canvas.shown(row.detail), (details - 6) / 0.8)
                canvas.text(left - 5, middle, detail, ha="right", size=6.8, color=SOFT)
        _draw_tiles(canvas, left, top, tile, [row.tiles for row in self.rows])

        top = canvas.take(_ROW_HEIGHT + 2)
        canvas.text(left - 5, top + _ROW_HEIGHT / 2, "key", ha="right", color=SOFT)
        tile = min(_NARROWEST_TILE, (canvas.width - left) / len(_KEY))
        _draw_tiles(canvas, left, top, tile, [[Tile(f"{ratio:g}", ratio) for ratio in _KEY]])

    def _draw_headings(self, canvas: Canvas, left: float, tile: float) -> None:
        longest = max(text_width(heading) for heading, _ in self.columns)
        slanted = longest > tile + 2
        height = 26 + (longest * 0.7 if slanted else 0)
        bottom = canvas.take(height) + height
        for index, (heading, style) in enumerate(self.columns):
            x = left + tile * (index + 0.5)
            canvas.marker(x, bottom - 7, style)
            if slanted:
                canvas.text(x, bottom - 17, heading, rotation=55, rotation_mode="anchor")
            else:
                canvas.text(x, bottom - 19, heading, ha="center")


def _draw_tiles(
    canvas: Canvas, left: float, top: float, width: float, rows: Sequence[Sequence[Tile]]
) -> None:
    axes = canvas.axes(left, top, width * len(rows[0]), _ROW_HEIGHT * len(rows))
    axes.set(xlim=(0, len(rows[0])), ylim=(len(rows), 0))
    axes.set_axis_off()
    squares, colours = [], []
    for y, row in enumerate(rows):
        for x, tile in enumerate(row):
            shade, ink = 0.5, SOFT
            if tile.ratio is not None:
                shade = 0.5 + math.log(max(1 / _FULL, min(tile.ratio, _FULL)), _FULL) / 2
                ink = "white" if shade > 0.84 else INK
                squares.append([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)])
                colours.append(_COLOURS(shade))
            middle = top + _ROW_HEIGHT * (y + 0.5)
            weight = "bold" if (tile.ratio or 1) < 1 / SMALLEST_EFFECT else "normal"
            canvas.text(
                left + width * (x + 0.5),
                middle,
                tile.text,
                ha="center",
                size=7.5,
                color=ink,
                weight=weight,
            )
    axes.add_collection(PolyCollection(squares, facecolors=colours, edgecolors="white"))
