"""Tables for pandas and R: one value in each field, and columns that name the run."""

import csv
import io
from collections.abc import Iterable, Iterator

from strbench.analysis import probes
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.summary import COLUMNS, number_field, summary_rows, text_field
from strbench.results.measurements import GroupResult, Measurements
from strbench.results.plan import Cell
from strbench.results.samples import Timing

_OF_RUN = ("cpu", "label", "family", "workload")
# Those of summary.csv that pack several values.
_PACKED = ("workload", "params", "metrics")
_OF_SAMPLE = ("impl", "isa", "sweep", "round", "iterations", "ns", "cycles", "quiet")


def cells_csv(analysis: Analysis) -> str:
    cells = [cell for group in analysis.groups for cell in group.ratios | group.side_ratios]
    metrics = sorted({name for cell in cells for name in cell.metrics})
    kept = [index for index, name in enumerate(COLUMNS) if name not in _PACKED]
    keys = _keys(analysis)
    header = [*_header(keys), *(COLUMNS[i] for i in kept), *(f"metric_{name}" for name in metrics)]
    rows = (
        [
            *_naming(analysis, group, keys),
            *(row[index] for index in kept),
            *(number_field(cell.metrics.get(name)) for name in metrics),
        ]
        for group, cell, row in summary_rows(analysis)
    )
    return _csv(header, rows)


def samples_csv(analysis: Analysis, measurements: Measurements) -> str:
    keys, floor = _keys(analysis), analysis.probes.floor()
    rows = (
        [*naming, *row]
        for group in analysis.groups
        for naming in [_naming(analysis, group, keys)]
        for row in _samples(group, measurements.groups[group.name], floor)
    )
    return _csv([*_header(keys), *_OF_SAMPLE], rows)


def _samples(group: GroupFigures, result: GroupResult, floor: float | None) -> Iterator[list[str]]:
    shown = {cell.impl for cell in group.ratios | group.side_ratios}
    timings: dict[Cell, dict[int, Timing]] = {c: each.timings for c, each in result.cells.items()}
    for cell, port in result.ports.items():
        timings[cell] = {
            sweep: each.turns.work
            if each.turns
            else Timing(cell.impl, cell.isa, each.iterations, [each.ns], each.ns, [0])
            for sweep, each in port.timings.items()
        }
    for cell, own in timings.items():
        quiet = probes.quiet_processes(own, floor) if floor and not group.workload.threaded else {}
        for sweep, timing in sorted(own.items()) if cell.contender in shown else ():
            cycle_ns = probes.cycle_ns(timing.probes) if timing.probes else None
            for number, whole in enumerate(timing.ns):
                ns = whole / (group.operations or 1)
                yield [
                    *map(text_field, (cell.impl, cell.isa)),
                    *map(str, (sweep, number, timing.iterations)),
                    f"{ns:.6g}",
                    f"{ns / cycle_ns[number]:.6g}" if cycle_ns else "",
                    str(int(number in quiet.get(sweep, ()))) if cycle_ns else "",
                ]


def _keys(analysis: Analysis) -> list[str]:
    return sorted({key for group in analysis.groups for key in group.params})


def _header(keys: list[str]) -> list[str]:
    taken = {*_OF_RUN, *COLUMNS, *_OF_SAMPLE}
    return [*_OF_RUN, *(f"param_{key}" if key in taken else text_field(key) for key in keys)]


def _naming(analysis: Analysis, group: GroupFigures, keys: list[str]) -> list[str]:
    run, workload = analysis.run, group.workload
    names = (run.machine.full_name, run.label, workload.family, workload.name)
    return [*map(text_field, (*names, *(group.params.get(key, "") for key in keys)))]


def _csv(header: list[str], rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue()
