"""summary.csv: one row for each cell."""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal

from strbench.analysis.cells import CellFigures
from strbench.analysis.estimate import Bound, Estimate
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.noise import control_of
from strbench.analysis.sharing import busy_ratio
from strbench.results.catalogue import format_params

COLUMNS = (
    *("workload", "params", "impl", "isa", "status", "unit", "ns", "ns_low", "ns_high"),
    *("baseline", "ratio", "ratio_low", "ratio_high", "verdict"),
    *(
        "allocations",
        "allocated_bytes",
        "peak_bytes",
        "retained_bytes",
        "metrics",
        "digest",
        "note",
    ),
    *("cycles", "cycles_low", "cycles_high", "clock_ghz", "core", "processes", "quiet_processes"),
    *("busy_ratio", "busy_ratio_low", "busy_ratio_high", "fast_mode_cycles", "slow_mode_cycles"),
    *("region_ns", "region_ns_low", "region_ns_high", "net_ns", "net_ns_low", "net_ns_high"),
)
# A spreadsheet evaluates a field that starts with one of these.
_FORMULA_STARTS = ("=", "+", "-", "@")


def summary_csv(analysis: Analysis) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(COLUMNS)
    writer.writerows(row for _, _, row in summary_rows(analysis))
    return text.getvalue()


def summary_rows(analysis: Analysis) -> Iterator[tuple[GroupFigures, CellFigures, list[str]]]:
    warning = [f"not citable: {', '.join(analysis.not_citable)}"] if analysis.not_citable else []
    for group in analysis.groups:
        notes = [*group_notes(analysis, group), *warning]
        for cell, to_baseline in (group.ratios | group.side_ratios).items():
            yield group, cell, _row(analysis, group, cell, to_baseline, notes)


def group_notes(analysis: Analysis, group: GroupFigures) -> list[str]:
    """The caveats that hold for every cell of a group."""
    control = control_of(analysis, group)
    if control and control.verdict.differs:
        return [*group.notes, f"the control was called {control.verdict}"]
    return group.notes


def _row(
    analysis: Analysis,
    group: GroupFigures,
    cell: CellFigures,
    to_baseline: Estimate | None,
    notes: list[str],
) -> list[str]:
    metrics = {name: number_field(value) for name, value in cell.metrics.items()}
    counts = (cell.allocations, cell.allocated_bytes, cell.peak_bytes, cell.retained_bytes)
    names = (group.workload.name, format_params(group.params), cell.impl, cell.isa)
    twin = group.on_region.get(cell.impl)
    return [
        *map(text_field, (*names, cell.status, group.workload.unit)),
        *interval_fields(cell.time),
        text_field(group.reference_of(cell).impl),
        *interval_fields(to_baseline),
        analysis.verdict(group, cell) or "",
        *map(number_field, counts),
        text_field(format_params(metrics)),
        text_field(cell.digest or ""),
        text_field("; ".join(filter(None, [cell.note, *notes]))),
        *_core_fields(group, cell),
        *interval_fields(twin.time if twin and twin.isa == cell.isa else None),
        *interval_fields(cell.net.time if cell.net else None),
    ]


def _core_fields(group: GroupFigures, cell: CellFigures) -> list[str]:
    if not (core := cell.core):
        return [""] * (COLUMNS.index("region_ns") - COLUMNS.index("cycles"))
    return [
        *interval_fields(core.cycles),
        number_field(round(core.clock_ghz, 3)),
        core.state,
        *map(number_field, (core.processes, core.quiet_processes)),
        *interval_fields(busy_ratio(group, cell)),
        *map(number_field, (core.modes.fast, core.modes.slow) if core.modes else (None, None)),
    ]


def interval_fields(estimate: Estimate | None) -> list[str]:
    if not estimate:
        return ["", "", ""]
    value = estimate.value if estimate.bound is Bound.NONE else None
    return [number_field(value), number_field(estimate.low), number_field(estimate.high)]


def number_field(value: float | None) -> str:
    """Counts in full; anything else to six digits, and never with an exponent."""
    if value is None:
        return ""
    return str(int(value)) if value == int(value) else f"{Decimal(f'{value:.6g}'):f}"


def text_field(text: str) -> str:
    one_line = " ".join(text.splitlines())
    return f"'{one_line}" if one_line.lstrip().startswith(_FORMULA_STARTS) else one_line
