"""Which rankings depend on how strings are allocated."""

from strbench.analysis.allocation import BothWays, both_ways
from strbench.analysis.groups import Analysis
from strbench.report.digits import BAND, TIMES
from strbench.report.document import Block, Paragraph, Section, Table
from strbench.report.markup import code, names, printable
from strbench.terminal import counted


def allocation_sections(analysis: Analysis) -> list[Section]:
    timed = [each for group in analysis.groups if (each := both_ways(group, analysis.judge))]
    if not timed:
        return []
    changed = [each for each in timed if each.overtakings]
    answer = (
        f"Of {counted(len(timed), 'group')} timed both with "
        f"{printable(analysis.run.catalogue.build.allocator)} and on the region, the order changes "
        f"in {len(changed)}."
    )
    if dethroned := [each for each in changed if _has_new_winner(each)]:
        answer += f" The fastest changes in {names(each.group.name for each in dethroned)}."
    blocks: list[Block] = [
        Paragraph("Would a young generation change the ranking?", "question"),
        Paragraph(answer, "answer"),
        *([_table(changed)] if changed else []),
    ]
    return [Section("Allocation", blocks)]


def _has_new_winner(each: BothWays) -> bool:
    return (each.best_on_region, each.best) in each.overtakings


def _table(changed: list[BothWays]) -> Table:
    rows = []
    for each in changed:
        passed: dict[str, list[str]] = {}
        for first, second in each.overtakings:
            passed.setdefault(first, []).append(second)
        most = max(each.gains, key=lambda name: each.gains[name].log)
        rows.append(
            (
                code(each.group.name),
                "; ".join(f"{code(name)} passes {names(own)}" for name, own in passed.items()),
                f"{code(most)} {TIMES.brief(each.gains[most].interval)}",
            )
        )
    return Table(
        "allocation",
        "Rankings that depend on the allocator",
        ("group", "on the region", "gains most"),
        rows,
        "The region bumps a pointer, and a free only counts: the best case of a young generation, "
        f"with no collection to pay for. One string passes another if it is over {BAND} slower "
        "with the run's own allocator, and over that faster on the region.",
    )
