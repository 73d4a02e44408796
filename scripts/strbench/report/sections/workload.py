"""A workload's section: its question, its answer, its plots and its tables."""

from collections import defaultdict
from collections.abc import Sequence

from strbench.analysis.cells import CellFigures
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.summary import group_notes
from strbench.report.answers import answer, exception
from strbench.report.digits import BYTES, COUNT, TIME, TIMES
from strbench.report.document import Block, Paragraph, Section, Table
from strbench.report.markup import code, names
from strbench.report.sections.growth import growth_blocks
from strbench.report.sections.latency import latency_blocks
from strbench.results.catalogue import Workload, format_params


def workload_section(analysis: Analysis, workload: Workload, plots: Sequence[Block]) -> Section:
    groups, headline = analysis.groups_of(workload), analysis.headline(workload)
    first = [answer(headline, analysis.judge), exception(headline, groups, analysis.judge)]
    answers = [" ".join(filter(None, first))]
    answers += [answer(g, analysis.judge) for g in groups if _on_own_file(analysis, g, headline)]
    meanings = "; ".join(f"{code(each.name)}: {each.about}" for each in workload.parameters)
    blocks = [
        Paragraph(workload.question, "question"),
        *(Paragraph(text, "answer") for text in answers),
        *_notes(analysis, groups),
        Paragraph(f"Timed: {workload.timed} {meanings}{'.' if meanings else ''}", "aside"),
        *plots,
        *latency_blocks(analysis, workload),
        *growth_blocks(analysis, workload),
        *_metrics_table(headline),
        _cell_table(analysis, workload, groups),
    ]
    return Section(workload.name, blocks)


def _on_own_file(analysis: Analysis, group: GroupFigures, headline: GroupFigures) -> bool:
    """Whether this is the headline group with a user's corpus or trace for its input."""
    files = {file.name for file in analysis.run.files}
    changed = {value for _, value in group.params.items() - headline.params.items()}
    return bool(changed) and changed <= files


def _notes(analysis: Analysis, groups: Sequence[GroupFigures]) -> list[Paragraph]:
    places: defaultdict[str, list[str]] = defaultdict(list)
    for group in groups:
        failures = (c for c in group.with_control if c.status == "failed")
        notes = [
            *group_notes(analysis, group),
            *(f"{code(c.impl)} failed: {c.note}" for c in failures),
        ]
        for note in dict.fromkeys(notes):
            places[note].append(format_params(group.params))
    return [
        Paragraph(
            f"{'In every group' if len(where) == len(groups) else f'With {names(where)}'}: "
            f"{note.removesuffix('.')}.",
            "warning",
        )
        for note, where in places.items()
    ]


def _metrics_table(group: GroupFigures) -> list[Table]:
    cells = [cell for cell in group.contenders.values() if cell.metrics]
    metrics = sorted({name for cell in cells for name in cell.metrics})
    rows = [
        (code(name), *(COUNT.exact(cell.metrics.get(name)) for cell in cells)) for name in metrics
    ]
    columns = ("metric", *(f">{code(cell.impl)}" for cell in cells))
    title = f"Metrics of {code(group.name)}"
    return [Table(f"{group.workload.name}-metrics", title, columns, rows)] if rows else []


def _cell_table(analysis: Analysis, workload: Workload, groups: Sequence[GroupFigures]) -> Table:
    several_isas = len(analysis.isas_in(groups)) > 1

    def row(group: GroupFigures, cell: CellFigures) -> list[str]:
        ratio = group.ratios[cell]
        is_baseline = cell is group.baseline and cell.ok
        verdict = "baseline" if is_baseline else analysis.verdict(group, cell) or ""
        metrics = [f"{name}={COUNT.exact(value)}" for name, value in sorted(cell.metrics.items())]
        # A group's name and notes stand once, in its first row.
        first = cell is group.cells[0]
        notes = [cell.note, *(group_notes(analysis, group) if first else [])]
        return [
            format_params(group.params) if first else "",
            code(cell.impl),
            cell.isa if several_isas else "",
            TIME.full(cell.time.interval) if cell.time else "",
            TIMES.full(ratio.interval) if ratio and not is_baseline else "",
            verdict if cell.ok else cell.status,
            COUNT.exact(cell.allocations),
            *map(BYTES.exact, (cell.allocated_bytes, cell.peak_bytes, cell.retained_bytes)),
            "; ".join(filter(None, [" ".join(metrics), *notes])),
        ]

    columns = (
        *("group", "contender", "ISA", ">time", ">over baseline", "verdict"),
        *(">allocations", ">allocated", ">peak", ">retained", "metrics and notes"),
    )
    rows = [row(group, cell) for group in groups for cell in group.with_control]
    caption = f"Time, allocations and allocated bytes are per {workload.unit}."
    title = f"All {len(rows)} cells of {code(workload.name)}"
    return Table(workload.name, title, columns, rows, caption, folded=True).without_empty_columns()
