"""numbers.tex: every figure of a run, for a paper to look up by name."""

from collections.abc import Sequence

from strbench.analysis.cells import CellFigures
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.noise import tally_noise
from strbench.analysis.verdicts import Verdict
from strbench.report.digits import BYTES, COUNT, NUMBER, TIME, TIMES, share
from strbench.report.document import Table
from strbench.report.markup import code
from strbench.report.paper.sheets import Sheet, sheets_tex, table_sheet


def numbers_tex(analysis: Analysis, tables: Sequence[Table], warning: str) -> str:
    # A workload's own table repeats its groups.
    workloads = {workload.name for workload in analysis.workloads}
    sheets = [
        run_sheet(analysis),
        *(_group_sheet(analysis, group) for group in analysis.groups),
        *(table_sheet(table) for table in tables if table.name not in workloads),
    ]
    about = ["Written by `strbench report --paper`. \\input it in the preamble."]
    return sheets_tex({"": sheets}, warning, about)


def run_sheet(analysis: Analysis) -> Sheet:
    run, tally = analysis.run, tally_noise(analysis)
    facts = {
        "cpu": run.machine.cpu,
        "compiler": run.catalogue.build.compiler,
        "label": run.label,
        "date": run.started.partition("T")[0],
        "profile": run.plan.profile.name,
        "version": run.source.version,
        "commit": (run.source.commit or "")[:12],
        "workloads": f"{len(analysis.workloads):,}",
        "groups": f"{len(analysis.groups):,}",
        "cells": f"{sum(len(group.ratios | group.side_ratios) for group in analysis.groups):,}",
        "sweeps": f"{run.plan.profile.sweeps:,}",
        "most sweeps": f"{run.plan.profile.revisits.stop:,}",
        "controls": f"{len(tally.controls):,}",
        "controls different": f"{len(tally.flagged):,}",
        "controls same": f"{tally.verdicts[Verdict.SAME]:,}",
        "median interval": "" if tally.cell_interval is None else f"±{share(tally.cell_interval)}",
    }
    return Sheet("run", {"": facts})


def _group_sheet(analysis: Analysis, group: GroupFigures) -> Sheet:
    cells = group.contenders | group.companions
    cells |= {"@".join(filter(None, [cell.impl, cell.isa])): cell for cell in group.runtimes}
    if len(group.isas) > 1:
        cells |= {f"{cell.impl}@{cell.isa}": cell for cell in group.cells}
    rows = {key: _figures(analysis, group, cell) for key, cell in cells.items()}
    return Sheet(group.name, rows | {"": {"baseline": code(group.baseline.impl)}})


def _figures(analysis: Analysis, group: GroupFigures, cell: CellFigures) -> dict[str, str]:
    ratio = group.ratios.get(cell) or group.side_ratios.get(cell)
    own, usual = cell.retained_bytes, group.baseline.retained_bytes
    return {
        "time": TIME.full(cell.time.interval) if cell.time else "",
        "ratio": TIMES.full(ratio.interval) if ratio else "",
        "speedup": TIMES.full(ratio.inverse().interval) if ratio else "",
        "verdict": analysis.verdict(group, cell) or "",
        "allocations": COUNT.exact(cell.allocations),
        "allocated": BYTES.exact(cell.allocated_bytes),
        "peak": BYTES.exact(cell.peak_bytes),
        "retained": BYTES.exact(cell.retained_bytes),
        "retained ratio": TIMES.exact(own / usual) if own is not None and usual else "",
        "clock cycles": NUMBER.full(cell.core.cycles.interval) if cell.core else "",
        **{name: COUNT.exact(value) for name, value in sorted(cell.metrics.items())},
    }
