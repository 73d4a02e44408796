"""Recorded programs: who is fastest on each, what each does, and where the time goes."""

from collections.abc import Sequence

from strbench.analysis.cells import CellFigures
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.standing import standing_in
from strbench.report.digits import BYTES, TIME
from strbench.report.document import Block, Table
from strbench.report.markup import code, printable
from strbench.report.sections.family import group_heat_maps
from strbench.results.catalogue import Workload
from strbench.results.programs import PARAMETER, Program
from strbench.runtimes.languages import engine_of, models_of

_SHARE = "share."
_KINDS_NAMED = 3
_SHARES_CAPTION = (
    "From a separate pass, with a clock between operations, so they show where to look and are no "
    "exact figures. Freeing a string counts towards the operation that used it last."
)


def program_blocks(analysis: Analysis, workload: Workload) -> list[Block]:
    groups = analysis.groups_of(workload)
    programs = {program.name: program for program in analysis.run.programs}
    pairs = [(g, programs[name]) for g in groups if (name := g.params[PARAMETER]) in programs]
    detailed = [group for group, program in pairs if program.is_own] or [
        analysis.headline(workload)
    ]
    tables = [
        _facts_table(analysis, workload, pairs),
        _runtimes_table(analysis, workload, groups),
        *map(_shares_table, detailed),
        *([_leading_shares_table(workload, groups)] if len(groups) > len(detailed) else []),
    ]
    maps = group_heat_maps(analysis, groups) if len(groups) > 1 else []
    return [*maps, *(table for table in tables if table.rows)]


def is_shown_apart(metric: str) -> bool:
    return metric.startswith(_SHARE) or metric == "unseen_share"


def _facts_table(
    analysis: Analysis, workload: Workload, pairs: Sequence[tuple[GroupFigures, Program]]
) -> Table:
    loops = {
        group.params[PARAMETER]: group.baseline.time
        for group in analysis.groups
        if group.workload.replays and group.workload.role == "bare-loop" and group.baseline.ok
    }
    rows = []
    for group, program in pairs:
        if not (recording := program.recording):
            continue
        standing, loop = standing_in(group, analysis.judge), loops.get(program.name)
        total = recording.operations
        rows.append(
            (
                code(program.name),
                recording.runtime,
                f"{total:,}",
                _leading({kind: count / total for kind, count in recording.counts.items()}),
                f"{recording.unseen_share:.0%}",
                code(standing.best.impl) if standing else "",
                TIME.brief(standing.best_time.interval) if standing else "",
                f"{loop.value / standing.best_time.value:.0%}" if standing and loop else "",
            )
        )
    columns = ("program", "recorded on", ">operations", "mostly", ">unseen")
    caption = (
        "Unseen is the part of the new strings that native code made: a replay only reads its "
        "input and decodes its result, so the higher that is, the less the replay says about the "
        "program. Loop is the time of a replay on a string that does nothing, over the lowest "
        "time. Every contender's time includes it, which draws ratios towards 1."
    )
    times = ("lowest time", ">per operation", ">loop")
    table = Table(f"{workload.name}-programs", "What was replayed", columns + times, rows, caption)
    return table.without_empty_columns()


def _runtimes_table(
    analysis: Analysis, workload: Workload, groups: Sequence[GroupFigures]
) -> Table:
    def time_of(cell: CellFigures | None) -> str:
        return TIME.brief(cell.time.interval) if cell and cell.time else ""

    def models_in(group: GroupFigures, name: str) -> str:
        runtime = next(each for each in analysis.run.plan.runtimes if each.name == name)
        twins = group.on_region if engine_of(runtime).has_young_generation else {}
        times = {each: time_of(twins.get(each) or group.model(each)) for each in models_of(runtime)}
        return ", ".join(f"{code(each)} {time}" for each, time in times.items() if time)

    rows = [
        (
            code(group.params[PARAMETER]),
            code(cell.impl),
            time_of(cell) or f"{cell.status}: {printable(cell.note)}",
            time_of(cell.net),
            BYTES.exact(cell.retained_bytes),
            models_in(group, cell.impl),
        )
        for group in groups
        for cell in group.runtimes
    ]
    return Table(
        f"{workload.name}-runtimes",
        "The same replay on the real runtimes",
        ("program", "runtime", ">per operation", ">net of its loop", ">retained", "its models"),
        rows,
        "A runtime replays in an interpreter that is written in its own language. The net time "
        "leaves out that interpreter's loop, but not the calls that it makes. Beside a "
        "runtime with a young generation, a model allocates from the region.",
    )


def _shares_table(group: GroupFigures) -> Table:
    shares = {cell: own for cell in group.contenders.values() if (own := _shares(cell))}
    kinds = {kind for own in shares.values() for kind in own}
    peaks = {kind: max(own.get(kind, 0) for own in shares.values()) for kind in kinds}
    rows = [
        (code(kind), *(f"{own.get(kind, 0):.0%}" for own in shares.values()))
        for kind in sorted(kinds, key=lambda kind: (-peaks[kind], kind))
        if peaks[kind] >= 0.005
    ]
    name = group.params[PARAMETER]
    return Table(
        f"{group.workload.name}-shares-{name}",
        f"Where each contender's time goes in {code(name)}",
        ("operation", *(f">{code(cell.impl)}" for cell in shares)),
        rows,
        _SHARES_CAPTION,
    )


def _leading_shares_table(workload: Workload, groups: Sequence[GroupFigures]) -> Table:
    rows = [
        (code(group.params[PARAMETER]), code(cell.impl), _leading(shares))
        for group in groups
        for cell in group.contenders.values()
        if (shares := _shares(cell))
    ]
    title = "Where the time goes in every program"
    columns = ("program", "contender", "operations that take the longest")
    return Table(f"{workload.name}-shares", title, columns, rows, _SHARES_CAPTION, folded=True)


def _shares(cell: CellFigures) -> dict[str, float]:
    own = (name for name in cell.metrics if name.startswith(_SHARE))
    return {name.removeprefix(_SHARE): cell.metrics[name] for name in own}


def _leading(shares: dict[str, float]) -> str:
    kinds = sorted(shares, key=lambda kind: -shares[kind])[:_KINDS_NAMED]
    return ", ".join(f"{code(kind)} {shares[kind]:.0%}" for kind in kinds)
