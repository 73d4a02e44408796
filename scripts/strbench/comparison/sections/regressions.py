"""The outcome of a gate."""

import shlex

from strbench.comparison.gate import Gate, Suspect
from strbench.comparison.sections.naming import isa_text, times_text
from strbench.report.digits import COUNT
from strbench.report.document import Block, Listing, Paragraph, Section, Table
from strbench.report.markup import code, listing, printable
from strbench.results.catalogue import format_params
from strbench.terminal import counted

# The worker of `make build`.
USUAL_WORKER = "build/bin/strbench-worker"


def gate_sentence(gate: Gate, *, strict: bool = False) -> str:
    slower = f"slower by more than {gate.percent:g}%" if gate.percent is not None else ""
    if gate.relative:
        slower += " relative to the baseline"
    larger = (
        f"larger by more than {gate.memory_percent:g}%" if gate.memory_percent is not None else ""
    )

    worse = " or ".join(filter(None, [slower, larger]))

    if gate.fails:
        grown = len({each.pair for each in gate.growths})
        broken = f"{slower}, or no longer working" if slower else "no longer working"
        counts = (
            (len(gate.regressions), "cell", broken),
            (grown, "cell", larger),
            (len(gate.lost_groups), "group", "no longer running"),
        )
        sentence = (
            f"Failed: {listing(f'{counted(n, noun)} {how}' for n, noun, how in counts if n)}."
        )
    elif strict and gate.cannot_tell:
        doubts = [f"{counted(len(gate.unproven), 'cell')} may be {worse}"] if gate.unproven else []
        doubts += (
            [f"{len(gate.absent):,} of the groups and cells went unrun"] if gate.absent else []
        )
        doubts += [_unlike(gate)] if gate.unlike_groups else []
        return f"Cannot tell: {listing(doubts)}."
    else:
        claim = "is" if strict else "is shown to be"
        sentence = f"Passed: no cell {claim} {worse}."
    if gate.doubtful and not strict:
        sentence += (
            f" Too uncertain to count: {counted(len(gate.doubtful), 'cell')} with an estimate "
            "above the limit, or a timeout."
        )
    return f"{sentence} Note that {_unlike(gate)}." if gate.unlike_groups else sentence


def _unlike(gate: Gate) -> str:
    return f"{counted(len(gate.unlike_groups), 'group')} did other work, and went unjudged"


def regression_table(gate: Gate) -> Table:
    return _table("regressions", "Regressions", gate, gate.regressions, folded=False)


def gate_tables(gate: Gate, *, strict: bool = False) -> list[Table]:
    """Those that have any rows."""
    doubts = gate.unproven if strict else gate.doubtful
    unjudged = (*gate.lost_groups, *gate.unlike_groups, *(gate.absent if strict else ()))
    groups = [(printable(text),) for text in unjudged]
    tables = (
        regression_table(gate),
        _growth_table(gate),
        Table("unjudged", "Groups that could not be judged", ("group",), groups),
        _table("doubtful", "Too uncertain to count", gate, doubts, folded=gate.fails or not strict),
    )
    return [table for table in tables if table.rows]


def gate_section(gate: Gate, *, strict: bool = False) -> Section:
    blocks: list[Block] = [Paragraph(gate_sentence(gate, strict=strict), "answer")]
    blocks += gate_tables(gate, strict=strict)
    if command := profiling_command(gate):
        blocks += [Paragraph("To profile the worst:"), Listing(command)]
    return Section("Regression gate", blocks)


def profiling_command(gate: Gate, worker: str = USUAL_WORKER) -> str:
    """For the worst cell that is slower. Empty if there is none."""
    worst = next((each for each in gate.regressions if each.ratio), None)
    if not worst:
        return ""
    match, run = worst.pair.match, worst.contrast.other.runs[0].run
    # The worker takes the file itself, where a run has a name for it.
    files = {each.name: each.file for each in run.files}
    for program in run.programs:
        kept = program.recording and not program.private and program.recording.kept_path
        files[program.name] = kept or program.file
    settings = [f"{key}={files.get(value, value)}" for key, value in match.group.params.items()]
    cell = (f"impl={worst.pair.impl}", f"isa={match.other.isa}")
    words = ["perf", "record", worker, match.group.workload.name, *settings, *cell]
    return f"{printable(shlex.join(words))} && perf report"


def _growth_table(gate: Gate) -> Table:
    rows = [
        (
            code(each.pair.match.group.workload.name),
            format_params(each.pair.match.group.params),
            *(code(each.pair.impl), each.contrast.other.name, code(each.count)),
            *(COUNT.exact(each.before), COUNT.exact(each.after)),
        )
        for each in gate.growths
    ]
    columns = ("workload", "group", "contender", "side", "count", ">before", ">after")
    return Table("growths", "More memory", columns, rows, links=True)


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
