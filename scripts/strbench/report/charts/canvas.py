"""A figure laid out by hand, in points from its top left corner.

matplotlib's automatic layouts and tick searches cost several times as much as the drawing, and a
report has well over a hundred figures.
"""

import contextlib
import io
import math
import warnings
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, Literal, Protocol

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import findfont
from matplotlib.ft2font import FT2Font
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.ticker import NullLocator
from matplotlib.transforms import Affine2D

from strbench.analysis.estimate import Interval
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import INK, RULE, SOFT, WARNING, Style
from strbench.report.markup import to_plain

# On the report's page. Charts lay themselves out by their canvas's own width.
WIDTH = 720.0
FONT = 8.5
MARKER = 6.0
# Below a plot, for its ticks and its label.
AXIS_HEIGHT = 34.0
_MEASURING_SIZE = 100

_SETTINGS: dict[str, Any] = {
    # Text stays text: smaller, quicker, and the viewer's fonts cover any script in a user's names.
    "svg.fonttype": "none",
    "svg.hashsalt": "strbench",
    # TrueType, embedded. The default is Type 3, which publishers refuse.
    "pdf.fonttype": 42,
    "text.parse_math": False,
    # Layouts are measured in the first, which comes with matplotlib and is the widest.
    "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial", "sans-serif"],
    "font.size": FONT,
    "text.color": INK,
    "axes.edgecolor": SOFT,
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.labelcolor": SOFT,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"{axis}tick.color": SOFT for axis in "xy"},
    **{f"{axis}tick.labelsize": FONT - 0.5 for axis in "xy"},
}
_ARROW = Path(
    [(0, 0), (1, 0), (0.75, 0.17), (1, 0), (0.75, -0.17)],
    [Path.MOVETO, Path.LINETO, Path.MOVETO, Path.LINETO, Path.LINETO],
)


class Canvas:
    """Grows downwards as room is taken. Nothing has its final place until `finish`."""

    def __init__(self, width: float = WIDTH) -> None:
        self.figure = Figure(dpi=72)
        self.width = width
        # Set by a chart that cannot be read at this width.
        self.cramped = False
        self.height = 0.0
        self._points = Affine2D()
        self._boxes: list[tuple[Axes, float, float, float, float]] = []

    def shown(self, text: str) -> str:
        """The characters that are drawn for a text."""
        return to_plain(text)

    def fitting(self, panels: int, least_width: float) -> int:
        """How many of so many panels go side by side."""
        return max(1, min(panels, int(self.width // least_width)))

    def take(self, height: float) -> float:
        """Returns the top of a new strip."""
        self.height += height
        return self.height - height

    def text(self, x: float, y: float, text: str, **look: Any) -> None:
        """`y` is the middle of the line."""
        transform = self._points + self.figure.transFigure
        baseline = y + 0.35 * look.get("size", FONT)
        self.figure.text(x, baseline, self.shown(text), transform=transform, **look)

    def marker(self, x: float, y: float, style: Style) -> None:
        transform = self._points + self.figure.transFigure
        self.figure.add_artist(Line2D([x], [y], transform=transform, **style.marks(MARKER)))

    def legend(self, styles: Iterable[Style]) -> None:
        x, y = self.width, 0.0
        for style in styles:
            width = text_width(style.name) + 24
            if x + width - 10 > self.width:
                x, y = 0.0, self.take(14) + 6
            self.marker(x + 6, y, style)
            self.text(x + 14, y, style.name)
            x += width
        self.take(4)

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        axes = self.figure.add_axes((0, 0, 1, 1), autoscale_on=False)
        self._boxes.append((axes, left, top, width, height))
        return axes

    def finish(self) -> Figure:
        self.figure.set_size_inches(self.width / 72, self.height / 72)
        self._points.scale(1 / self.width, -1 / self.height).translate(0, 1)
        for axes, left, top, width, height in self._boxes:
            bottom = 1 - (top + height) / self.height
            axes.set_position((left / self.width, bottom, width / self.width, height / self.height))
        return self.figure


class Chart(Protocol):
    @property
    def title(self) -> str: ...

    def draw(self, canvas: Canvas) -> None: ...


@contextlib.contextmanager
def house_style() -> Iterator[None]:
    """Holds from the making of a canvas until its figure is saved."""
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def render_svg(chart: Chart, warning: str) -> str:
    svg = io.StringIO()
    with house_style():
        canvas = Canvas()
        middle = canvas.take(20) + 8
        room = WIDTH - text_width(warning) - 20
        title = shortened(canvas.shown(chart.title), room / 1.25)
        canvas.text(1, middle, title, size=9.5, weight="bold")
        if warning:
            canvas.text(WIDTH - 1, middle, warning, ha="right", color=WARNING)
        chart.draw(canvas)
        canvas.finish().savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return svg.getvalue()


def set_scale(
    axes: Axes, which: Literal["x", "y"], scale: Scale, figures: Iterable[Interval], length: float
) -> None:
    """`length` is the axis's, in points."""
    low, high = scale.limits(figures)
    axis = axes.xaxis if which == "x" else axes.yaxis
    axes.set(**{f"{which}scale": "log" if scale.log else "linear", f"{which}lim": (low, high)})
    most = max(3, int(length / (40 if which == "x" else 22)))
    labels: dict[float, str] = {}
    reached = -math.inf
    for tick in scale.ticks or scale.ticks_within(low, high, most):
        label, middle = scale.unit.tick(tick), scale.share_of(tick, low, high) * length
        half = (text_width(label) + 2 if which == "x" else FONT) / 2
        if middle - half >= reached:
            labels[tick], reached = label, middle + half
    axis.set_minor_locator(NullLocator())
    axis.set_ticks(list(labels), list(labels.values()))
    axis.grid(True)


def draw_points(
    axes: Axes,
    style: Style,
    points: Sequence[tuple[Interval, Interval]],
    *,
    size: float = MARKER,
    joined: bool = False,
    nudge: float = 0,
) -> None:
    """Markers, with a line through each interval and an arrow from each bound.

    `nudge` moves them all to the right, in points.
    """
    place = axes.transData + Affine2D().translate(nudge, 0)

    def add(xs: list[float], ys: list[float], **look: Any) -> None:
        axes.add_line(Line2D(xs, ys, transform=place, **look))

    gap = float("nan")
    bar_xs: list[float] = []
    bar_ys: list[float] = []
    for x, y in points:
        if x.low is not None and x.high is not None and x.low < x.high:
            bar_xs += [x.low, x.high, gap]
            bar_ys += [y.value, y.value, gap]
        if y.low is not None and y.high is not None and y.low < y.high:
            bar_xs += [x.value, x.value, gap]
            bar_ys += [y.low, y.high, gap]
        if x.bound or y.bound:
            angle = math.atan2(y.bound, 0 if y.bound else x.bound)
            arrow = _ARROW.transformed(Affine2D().rotate(angle))
            look = {"markersize": 24, "markeredgewidth": 0.7, "fillstyle": "none", "clip_on": False}
            add([x.value], [y.value], marker=arrow, color=INK, **look)
    if bar_xs:
        add(bar_xs, bar_ys, color=INK, linewidth=0.8, solid_capstyle="butt")
    line = ("--" if style.dashed else "-") if joined else "none"
    xs, ys = [x.value for x, _ in points], [y.value for _, y in points]
    add(xs, ys, linestyle=line, linewidth=1.1, zorder=3, **style.marks(size))


def text_width(text: str) -> float:
    """At the usual size. A character that the font lacks is taken to be square."""
    return FONT * sum(advance(character) or 1 for character in text)


@cache
def advance(character: str) -> float | None:
    """In ems, or None if matplotlib's own font lacks the character."""
    font = _font()
    if not font.get_char_index(ord(character)):
        return None
    # In 16.16 fixed point, and pixels.
    return font.load_char(ord(character)).linearHoriAdvance / 2**16 / _MEASURING_SIZE


@cache
def _font() -> FT2Font:
    font = FT2Font(findfont("DejaVu Sans"))
    font.set_size(_MEASURING_SIZE, 72)
    return font


def shortened(text: str, room: float) -> str:
    """Cuts from the middle, since names that are alike tend to differ at an end."""
    cut, keep = text, len(text) // 2
    while text_width(cut) > room and keep > 1:
        keep -= 1
        cut = f"{text[:keep]}…{text[-keep:]}"
    return cut


def wrapped(text: str, room: float) -> list[str]:
    """Breaks at spaces, and shortens a word that is too long for a line."""
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, room))
    return lines
