"""One labelled point for each contender, on two log scales on which lower is better."""

import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass

from matplotlib.lines import Line2D

from strbench.analysis.estimate import Interval
from strbench.report.charts.canvas import (
    AXIS_HEIGHT,
    Canvas,
    draw_points,
    set_scale,
    text_width,
)
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import SOFT, Style

_LEFT, _RIGHT, _HEIGHT = 48.0, 14.0, 190.0
_LABEL_HEIGHT = 10.0
# In points: from a marker to its label, the step by which that grows, and between two markers.
_NEAREST, _REACH_STEP, _CROWD = 8, 9, 11

# A centre and a width, in points from the plot's bottom left corner.
_Box = tuple[float, float, float]


@dataclass(frozen=True)
class ScatterChart:
    title: str
    x: Scale
    y: Scale
    points: Mapping[Style, tuple[Interval, Interval]]

    def draw(self, canvas: Canvas) -> None:
        width = canvas.width - _LEFT - _RIGHT
        canvas.text(_LEFT, canvas.take(16) + 8, self.y.label)
        top = canvas.take(_HEIGHT + AXIS_HEIGHT)
        canvas.text(_LEFT + width / 2, top + _HEIGHT + 23, self.x.label, ha="center", color=SOFT)
        axes = canvas.axes(_LEFT, top, width, _HEIGHT)
        set_scale(axes, "x", self.x, [x for x, _ in self.points.values()], width * 0.7)
        set_scale(axes, "y", self.y, [y for _, y in self.points.values()], _HEIGHT)

        places = {
            style: (
                self.x.share_of(x.value, *axes.get_xlim()) * width,
                self.y.share_of(y.value, *axes.get_ylim()) * _HEIGHT,
            )
            for style, (x, y) in self.points.items()
        }
        taken: list[_Box] = [(x, y, _LABEL_HEIGHT) for x, y in places.values()]
        for style, (_, time) in self.points.items():
            tips = [end for end in (time.low, time.high) if end]
            heights = [self.y.share_of(tip, *axes.get_ylim()) * _HEIGHT for tip in tips]
            taken += [(places[style][0], height, 0) for height in heights]
        for style, (x, y) in places.items():
            # In a crowd, a label needs a line to show whose it is.
            crowded = sum(math.dist((x, y), other) < _CROWD for other in places.values()) > 1
            least = _NEAREST + (_REACH_STEP if crowded else 0)
            draw_points(axes, style, [self.points[style]], size=7)
            box, (tip_x, tip_y) = _free_place((x, y), least, text_width(style.name), taken, width)
            taken.append(box)
            canvas.text(_LEFT + box[0], top + _HEIGHT - box[1], style.name, ha="center")
            if math.dist((x, y), (tip_x, tip_y)) > _NEAREST + 1:
                ends = [x / width, tip_x / width], [y / _HEIGHT, tip_y / _HEIGHT]
                axes.add_line(Line2D(*ends, transform=axes.transAxes, color=SOFT, linewidth=0.4))


def _free_place(
    point: tuple[float, float], least: int, width: float, taken: list[_Box], room: float
) -> tuple[_Box, tuple[float, float]]:
    """The nearest box for a label that covers nothing, and where a line to it should end."""
    x, y = point
    options = []
    for reach, degrees in itertools.product(range(least, 120, _REACH_STEP), range(0, 360, 30)):
        across, up = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        tip = (x + reach * across, y + reach * up)
        side = 0 if abs(across) < 0.1 else math.copysign(1, across)
        box = (tip[0] + side * width / 2, tip[1] + up * _LABEL_HEIGHT / 2, width)
        options.append((box, tip))
    return next((option for option in options if _is_free(option[0], taken, room)), options[0])


def _is_free(box: _Box, taken: list[_Box], room: float) -> bool:
    x, y, width = box
    inside = (
        width / 2 < x < room - width / 2 and _LABEL_HEIGHT / 2 < y < _HEIGHT - _LABEL_HEIGHT / 2
    )
    return inside and all(
        abs(x - other_x) > (width + other_width) / 2 + 2 or abs(y - other_y) > _LABEL_HEIGHT
        for other_x, other_y, other_width in taken
    )
