"""The state of the core: how often it was quiet, its clock rate, and what sharing it changed."""

from collections import Counter
from statistics import median, quantiles

from strbench.analysis.core import CoreFigures, State
from strbench.analysis.estimate import Interval
from strbench.analysis.groups import Analysis
from strbench.analysis.modes import LEAST_GAP
from strbench.analysis.probes import BUSY_FACTOR, QUIET_FACTOR
from strbench.analysis.sharing import shifts_in
from strbench.report.charts.lines import LineChart, LinePanel
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import neutral
from strbench.report.digits import BAND, NUMBER, PERCENT, TIMES, share
from strbench.report.document import Block, Facts, Figure, Paragraph, Section, Table
from strbench.report.markup import code, listing
from strbench.results.catalogue import format_params
from strbench.terminal import counted

# Of the cells that could have had a quiet time.
_MOST_MIXED = 0.1
# A sibling at most halves the probe's speed. Beyond that it was interrupted.
_MOST_LOAD_SHOWN = 2.5
_SHIFTS_UNFOLDED = 12
_SOURCES = {
    State.QUIET: "from a quiet core",
    State.LONG: "from long slices that were quiet at both ends",
    State.MIXED: "from all their slices, for lack of quiet ones",
    State.THREADED: "from all their slices, being threaded",
}


def core_warnings(analysis: Analysis) -> list[str]:
    if not analysis.probes.slices or analysis.run.machine.emulation:
        return []
    advice = "Those times depend on the neighbours, and may not repeat"
    if analysis.probes.floor() is None:
        return [f"The core was never found quiet, so every time is over all slices. {advice}."]
    states = Counter(core.state for core in _cores(analysis))
    if states[State.MIXED] > _MOST_MIXED * (states.total() - states[State.THREADED]):
        cells = counted(states[State.MIXED], "cell")
        return [f"The core was seldom quiet, and {cells} had to use all slices. {advice}."]
    return []


def core_sentence(analysis: Analysis) -> str:
    """Empty if the core was not probed, or was an emulator's."""
    if not analysis.probes.slices or analysis.run.machine.emulation:
        return ""
    cores = _cores(analysis)
    return (
        f"The core was quiet for {share(analysis.probes.quiet_share())} of the slices, and "
        f"{sum(core.state.is_quiet for core in cores):,} of {counted(len(cores), 'time')} come "
        f"from those alone; its clock ran at {clock_ghz(analysis):.2f} GHz."
    )


def clock_ghz(analysis: Analysis) -> float:
    """The median over the cells. The run must have probes."""
    return median(core.clock_ghz for core in _cores(analysis))


def core_sections(analysis: Analysis) -> list[Section]:
    if not analysis.probes.slices:
        return []
    opening = Paragraph(
        "A short loop before and after each slice shows whether a sibling hyperthread was using "
        f"the core. A slice is quiet if both ran within {share(QUIET_FACTOR - 1)} of the loop's "
        "best steady speed, and times come from the quiet slices. A second loop, of operations "
        "that take one cycle each, gives the clock rate and so each cell's cycles."
    )
    blocks = [opening, _facts(analysis), *_figure(analysis), *_shifts(analysis), *_modes(analysis)]
    return [Section("The core", blocks)]


def _cores(analysis: Analysis) -> list[CoreFigures]:
    return [cell.core for group in analysis.groups for cell in group.with_control if cell.core]


def _facts(analysis: Analysis) -> Facts:
    cores, floor = _cores(analysis), analysis.probes.floor()
    quiet = f"{share(analysis.probes.quiet_share())} of {analysis.probes.slices:,}"
    if floor:
        quiet += f", in which the probe did {1 / floor:.1f} operations a cycle"
    clock = f"{clock_ghz(analysis):.2f} GHz"
    if len(cores) > 1:
        low, *_, high = quantiles((core.clock_ghz for core in cores), n=20, method="inclusive")
        clock += f"; nine cells in ten saw from {low:.2f} to {high:.2f}"
    states = Counter(core.state for core in cores)
    processes = [core.processes for core in cores]
    return Facts(
        [
            ("Quiet slices", quiet),
            ("Times", listing(f"{states[s]:,} {_SOURCES[s]}" for s in State if states[s])),
            ("Clock rate", clock),
            (
                "Processes for a cell",
                f"from {min(processes)} to {max(processes)}, median {median(processes):g}",
            ),
        ]
    )


def _figure(analysis: Analysis) -> list[Figure]:
    floor, tally = analysis.probes.floor(), analysis.probes
    if floor is None:
        return []
    line, below = [], 0
    for load, count in tally.histogram.items():
        below += count
        if 1 / BUSY_FACTOR <= load / floor <= _MOST_LOAD_SHOWN:
            line.append((load / floor, Interval.exactly(100 * below / tally.slices)))
    ticks = (1 / BUSY_FACTOR, 1, BUSY_FACTOR, 1.5, 2, _MOST_LOAD_SHOWN)
    x = Scale("the probe's cycles over its floor", TIMES, ticks=ticks)
    panel = LinePanel("", Scale("slices at or below", PERCENT, log=False), {neutral("probe"): line})
    caption = (
        "The step at 1× is the quiet core. What lies to its right met a neighbour or an interrupt."
    )
    return [Figure("probes", LineChart("How shared the core was", x, [panel], 1, 130), caption)]


def _shifts(analysis: Analysis) -> list[Block]:
    shifts, tested = shifts_in(analysis)
    if not tested:
        return [
            Paragraph("No cell met enough of both states to show what sharing does to a ratio.")
        ]
    opening = Paragraph(
        f"{counted(tested, 'ratio')} could also be taken on a shared core, from slices whose "
        f"probes were both over {share(BUSY_FACTOR - 1)} slow, and {len(shifts):,} of them moved "
        f"by more than {BAND}."
    )
    table = Table(
        "shared-core",
        "Ratios to the baseline that differ on a shared core",
        ("workload", "group", "contender", "ISA", ">quiet", ">shared", ">shared / quiet"),
        [
            (
                code(each.group.workload.name),
                format_params(each.group.params),
                code(each.cell.impl),
                each.cell.isa,
                *(TIMES.full(ratio.interval) for ratio in (each.quiet, each.busy, each.change)),
            )
            for each in shifts
        ],
        "Above 1× in the last column, a sibling hyperthread costs the contender more than it costs "
        "the baseline. The neighbour's work is unknown, so its size holds for this run only.",
        folded=len(shifts) > _SHIFTS_UNFOLDED,
        links=True,
    )
    return [opening, table] if shifts else [opening]


def _modes(analysis: Analysis) -> list[Block]:
    rows = [
        (
            code(group.workload.name),
            format_params(group.params),
            code(cell.impl),
            cell.isa,
            *map(NUMBER.exact, (modes.fast, modes.slow)),
            f"{modes.slow_share:.0%}",
        )
        for group in analysis.groups
        for cell in group.with_control
        if cell.core and (modes := cell.core.modes)
    ]
    table = Table(
        "two-modes",
        f"{counted(len(rows), 'cell')} with two modes",
        ("workload", "group", "contender", "ISA", ">fast cycles", ">slow cycles", ">slow slices"),
        rows,
        f"On a quiet core these ran at two speeds, at least {TIMES.tick(LEAST_GAP)} apart, often "
        "by where their data or code happened to lie. One figure describes such a cell poorly.",
        folded=len(rows) > _SHIFTS_UNFOLDED,
        links=True,
    )
    return [table] if rows else []
