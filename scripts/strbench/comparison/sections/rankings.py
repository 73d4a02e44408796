"""Where the order of contenders changes."""

from strbench.comparison.contrast import Comparison, Contrast
from strbench.comparison.pairing import Match
from strbench.comparison.ranking import Change, Ranking
from strbench.comparison.sections.naming import (
    against,
    file_stem,
    isa_text,
    match_text,
    side_style,
    times_text,
)
from strbench.report.charts.rows import Dot, RowChart, RowPanel
from strbench.report.charts.scales import Scale
from strbench.report.digits import BAND, TIMES, share
from strbench.report.document import Block, Figure, Paragraph, Section, Table
from strbench.report.markup import code
from strbench.results.catalogue import format_params
from strbench.terminal import counted

_MOST_DRAWN = 15
# A longer table is folded away.
_MOST_UNFOLDED = 25


def ranking_sentence(contrast: Contrast) -> str:
    if contrast.emulated:
        return "One side ran under an emulator, so no time and no ranking gets a verdict."
    total = len(contrast.cells)
    changed = sum(contrast.ranking(pair) is Ranking.CHANGED for pair in contrast.cells)
    sentence = (
        f"The ranking changes for {changed:,} of {counted(total, 'cell')} "
        f"({share(changed / max(total, 1))})"
    )
    if not contrast.changes:
        return f"{sentence}."
    reversals = sum(change.reversed for change in contrast.changes)
    groups = len({change.duel.match.group.name for change in contrast.changes})
    return (
        f"{sentence}, in {counted(groups, 'group')}: {counted(reversals, 'pair')} of contenders "
        f"in reverse order, and {len(contrast.changes) - reversals:,} level on one side only."
    )


def rankings_section(comparison: Comparison) -> Section:
    blocks: list[Block] = [
        Paragraph("Would you choose another contender on the other side?", "question")
    ]
    for contrast in comparison.contrasts:
        blocks.append(Paragraph(f"{against(contrast)}. {ranking_sentence(contrast)}", "answer"))
        if contrast.changes:
            changes = sorted(contrast.changes, key=lambda change: not change.reversed)
            blocks += [
                _figure(comparison, contrast, changes),
                _table(comparison, contrast, changes),
            ]
    rule = (
        "A pair changes if one of the two is faster on one side, the other is faster or within "
        f"{BAND} on the other side, and the ratio of those two ratios differs from 1 by more than "
        f"{BAND}, after correcting for the number of pairs. A lead that only grows or shrinks is "
        "no change in ranking: the tables of the workloads show those. Rankings are by time."
    )
    return Section("Changes in ranking", [*blocks, Paragraph(rule, "aside")])


def _figure(comparison: Comparison, contrast: Contrast, changes: list[Change]) -> Figure:
    firsts: dict[Match, Change] = {}
    for change in changes:
        firsts.setdefault(change.duel.match, change)
    duels = [change.duel for change in firsts.values()][:_MOST_DRAWN]
    lanes = [side_style(comparison, side) for side in contrast.sides]
    dots = [
        Dot(row, style, ratio.interval)
        for row, duel in enumerate(duels)
        for style, ratio in zip(lanes, (duel.on_reference, duel.on_other), strict=True)
    ]
    pairs = {row: f"{duel.gainer} / {duel.loser}" for row, duel in enumerate(duels)}
    panel = RowPanel(Scale("the first contender's time over the second's", TIMES), dots, pairs)
    rows = [match_text(duel.match) for duel in duels]
    chart = RowChart(f"Changes in ranking: {against(contrast)}", rows, [panel], lanes)
    caption = (
        f"One pair from each group with a change, for up to {_MOST_DRAWN} groups: "
        "reversals first, and then by size. Below 1× the first contender is the faster."
    )
    return Figure(f"{file_stem(comparison, contrast)}-ranking", chart, caption)


def _table(comparison: Comparison, contrast: Contrast, changes: list[Change]) -> Table:
    rows = [
        (
            code(duel.match.group.workload.name),
            format_params(duel.match.group.params),
            isa_text(duel.match) if len(contrast.pairings) > 1 else "",
            f"{code(duel.gainer)} / {code(duel.loser)}",
            *map(times_text, (duel.on_reference, duel.on_other, duel.shift)),
            "reversed" if change.reversed else "level on one side",
        )
        for change in changes
        for duel in [change.duel]
    ]
    sides = (f">on {side.name}" for side in contrast.sides)
    return Table(
        f"{file_stem(comparison, contrast)}-ranking",
        f"Every change in ranking: {against(contrast)}",
        ("workload", "group", "ISA", "time over time", *sides, ">ratio of ratios", "order"),
        rows,
        folded=len(rows) > _MOST_UNFOLDED,
        links=True,
    ).without_empty_columns()
