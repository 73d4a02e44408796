"""The outcome of `--fail-above`."""

from strbench.comparison.gate import Gate, Suspect
from strbench.comparison.sections.naming import isa_text, times_text
from strbench.report.document import Block, Paragraph, Section, Table
from strbench.report.markup import code
from strbench.results.catalogue import format_params
from strbench.terminal import counted


def gate_sentence(gate: Gate) -> str:
    limit = f"slower by more than {gate.percent:g}%"
    if gate.relative:
        limit += " relative to the baseline"
    if gate.regressions:
        sentence = (
            f"Failed: {counted(len(gate.regressions), 'cell')} {limit}, or no longer working."
        )
    else:
        sentence = f"Passed: no cell is shown to be {limit}."
    if gate.doubtful:
        sentence += (
            f" Too uncertain to count: {counted(len(gate.doubtful), 'cell')} with an estimate "
            "above the limit, or a timeout."
        )
    return sentence


def regression_table(gate: Gate) -> Table:
    return _table("regressions", "Regressions", gate, gate.regressions, folded=False)


def gate_section(gate: Gate) -> Section:
    doubtful = _table("doubtful", "Too uncertain to count", gate, gate.doubtful, folded=True)
    blocks: list[Block] = [Paragraph(gate_sentence(gate), "answer")]
    blocks += [table for table in (regression_table(gate), doubtful) if table.rows]
    return Section("Regression gate", blocks)


def _table(name: str, title: str, gate: Gate, suspects: list[Suspect], *, folded: bool) -> Table:
    rows = []
    for suspect in suspects:
        pair, group = suspect.pair, suspect.pair.match.group
        cell = pair.match.other.worst(pair.impl)
        rows.append(
            (
                *(code(group.workload.name), format_params(group.params), code(pair.impl)),
                *(isa_text(pair.match), suspect.contrast.other.name, times_text(suspect.ratio)),
                "" if cell.ok else f"{cell.status}: {cell.note}",
            )
        )
    columns = (
        "workload",
        "group",
        "contender",
        "ISA",
        "side",
        ">ratio of ratios" if gate.relative else ">time over the reference's",
        "note",
    )
    return Table(name, title, columns, rows, folded=folded, links=True).without_empty_columns()
