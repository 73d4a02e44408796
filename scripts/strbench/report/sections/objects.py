"""The object models in the form of the charts in Benoit Daloze's slides."""

from collections.abc import Sequence

from strbench.analysis.estimate import Estimate, Interval, difference
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.report.charts.rows import Dot, RowChart, RowPanel
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import style_of
from strbench.report.digits import NUMBER
from strbench.report.document import Block, Figure, Paragraph, Section
from strbench.report.markup import code

FAMILY = "objects"
# The same code for every contender: something to subtract, and no contest.
BARE_LOOP = "ivar.loop"
# A plain field. It shows what can be had, and is no choice for a runtime.
LIMIT = "struct"
_SAVINA = ("savina.apsp", "savina.radix_sort")
# The slides time ten million turns, in milliseconds.
_TURNS_MS = 10_000_000 / 1e6
_ROUND = "ms for 10 million"

_Bars = tuple[str, dict[str, Interval]]


def slide_sections(analysis: Analysis) -> list[Section]:
    read = _times(_find(analysis, "ivar.read", objects="1"), _TURNS_MS)
    write = _times(_find(analysis, "ivar.write", objects="1"), _TURNS_MS)
    loop = _times(_find(analysis, BARE_LOOP), _TURNS_MS)
    net = {impl: difference(time, loop[impl]) for impl, time in read.items() if impl in loop}
    blocks: list[Block] = [
        *_figure(
            analysis,
            "slides-read",
            "Read an @ivar",
            [(f"with the loop, {_ROUND}", _intervals(read)), (f"less the loop, {_ROUND}", net)],
            f"{code('ivar.read objects=1')}, and the same less {code(BARE_LOOP)}. A CPU overlaps "
            "the read with the loop, so the difference can be nothing, or below it; "
            f"{code('ivar.read')} with more objects makes each read wait for the one before.",
        ),
        *_figure(
            analysis,
            "slides-write",
            "Write an @ivar",
            [(f"with the loop, {_ROUND}", _intervals(write))],
            f"{code('ivar.write objects=1')}.",
        ),
        *_savina(analysis),
    ]
    opening = Paragraph(
        "The measurements of Benoit Daloze's “An efficient and thread-safe object representation "
        "for JRuby+Truffle”, on linear scales as he draws them. His bars are whole Ruby "
        "implementations and these are the object models alone, so compare the order and not the "
        "lengths."
    )
    return [Section("Daloze's charts", [opening, *blocks])] if blocks else []


def _savina(analysis: Analysis) -> list[Figure]:
    groups = [analysis.headline(each) for each in analysis.workloads if each.name in _SAVINA]
    panels = [
        (f"{group.workload.name}{'*' * group.oversubscribed}, ms", _intervals(_times(group, 1e-6)))
        for group in groups
    ]
    caption = "Wall-clock time for one whole program."
    if any(group.oversubscribed for group in groups):
        caption += " * has more threads than this run had cores, so its threads took turns."
    return _figure(analysis, "slides-savina", "Two actor programs from Savina", panels, caption)


def _find(analysis: Analysis, workload: str, **params: str) -> GroupFigures | None:
    own = (group for group in analysis.groups if group.workload.name == workload)
    return next((group for group in own if params.items() <= group.params.items()), None)


def _times(group: GroupFigures | None, factor: float) -> dict[str, Estimate]:
    cells = group.contenders.values() if group else []
    return {cell.impl: cell.time.scaled(factor) for cell in cells if cell.ok and cell.time}


def _intervals(times: dict[str, Estimate]) -> dict[str, Interval]:
    return {impl: time.interval for impl, time in times.items()}


def _figure(
    analysis: Analysis, name: str, title: str, panels: Sequence[_Bars], caption: str
) -> list[Figure]:
    impls = analysis.contenders_in(analysis.groups_in(FAMILY))

    def panel(label: str, bars: dict[str, Interval]) -> RowPanel:
        dots = [
            Dot(row, style_of(analysis.run.catalogue, impl), bars[impl])
            for row, impl in enumerate(impls)
            if impl in bars
        ]
        values = dict.fromkeys(range(len(impls)), "no time")
        values |= {dot.row: NUMBER.brief(dot.figure) for dot in dots}
        return RowPanel(Scale(label, NUMBER, log=False), dots, values)

    drawn = [panel(label, bars) for label, bars in panels if bars]
    return [Figure(name, RowChart(title, impls, drawn), caption)] if drawn else []
