"""A chart as a PDF and a PNG for a paper: one column wide, or two where one cannot hold it."""

import io

from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from strbench.report.charts.canvas import FONT, Canvas, Chart, advance, house_style, wrapped
from strbench.report.charts.styles import WARNING

# In points: a column of ACM's two-column layout, and its page. IEEE's are 5% and 2% wider.
COLUMN_WIDTH, PAGE_WIDTH = 240.0, 504.0
# A taller figure would leave its column no room for a caption and some text.
_TALLEST = 480.0
# Layouts are made at the report's size of type, and then reduced to 7 points.
_REDUCTION = 7 / FONT
_BOLD_WIDENING = 1.15
_LINE_HEIGHT = 12.0
_DOTS_PER_INCH = 300


class _PrintedCanvas(Canvas):
    def shown(self, text: str) -> str:
        """The one embedded font lacks some scripts, and empty boxes would make names look alike."""
        plain = super().shown(text)
        return "".join(f"[U+{ord(c):04X}]" if advance(c) is None else c for c in plain)


def render_for_print(chart: Chart, warning: str) -> dict[str, bytes]:
    """By the suffix of the file."""
    pdf, png = io.BytesIO(), io.BytesIO()
    with house_style():
        canvas = _drawn(chart, warning, COLUMN_WIDTH)
        if canvas.cramped or canvas.height * _REDUCTION > _TALLEST:
            canvas = _drawn(chart, warning, PAGE_WIDTH)
        figure = _reduced(canvas.finish())
        undated = {"CreationDate": None, "Creator": None, "Producer": None}
        figure.savefig(pdf, format="pdf", metadata=undated)
        figure.savefig(png, format="png", dpi=_DOTS_PER_INCH, metadata={"Software": None})
    return {"pdf": pdf.getvalue(), "png": png.getvalue()}


def _drawn(chart: Chart, warning: str, width: float) -> Canvas:
    canvas = _PrintedCanvas(width / _REDUCTION)
    for line in wrapped(canvas.shown(chart.title), canvas.width / _BOLD_WIDENING):
        canvas.text(1, canvas.take(_LINE_HEIGHT) + _LINE_HEIGHT / 2, line, weight="bold")
    if warning:
        canvas.text(1, canvas.take(_LINE_HEIGHT) + _LINE_HEIGHT / 2, warning, color=WARNING)
    canvas.take(4)
    chart.draw(canvas)
    return canvas


def _reduced(figure: Figure) -> Figure:
    width, height = figure.get_size_inches() * _REDUCTION
    figure.set_size_inches(width, height)
    for text in figure.findobj(Text):
        text.set_fontsize(float(text.get_fontsize()) * _REDUCTION)
    for line in figure.findobj(Line2D):
        line.set_markersize(line.get_markersize() * _REDUCTION)
        line.set_linewidth(line.get_linewidth() * _REDUCTION)
    return figure
