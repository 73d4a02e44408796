"""The sides at a glance: each contender's means, and a heat map of the headline groups."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from strbench.analysis.estimate import Bound, Estimate
from strbench.analysis.means import geometric_mean
from strbench.analysis.verdicts import Verdict
from strbench.comparison.contrast import Comparison, Contrast
from strbench.comparison.means import mean_pair
from strbench.comparison.pairing import Match
from strbench.comparison.sections.naming import against, file_stem, isa_text, times_text
from strbench.report.charts.heat import HeatMap, HeatRow, Tile
from strbench.report.charts.styles import style_of
from strbench.report.digits import BAND, NUMBER
from strbench.report.document import Block, Figure, Table
from strbench.report.markup import code, listing
from strbench.report.sections.core import clock_ghz
from strbench.results.catalogue import CONTROL, format_params
from strbench.terminal import counted


def times_sentence(contrast: Contrast) -> str:
    terms = [
        (pair.match.group, [side.times(pair.impl) for side in pair.match.lineups])
        for pair in contrast.cells
        if pair.match.pairing == contrast.pairings[0] and not pair.is_unlike
    ]
    mean = mean_pair(terms, contrast.time_drift).ratio
    if not mean:
        none_alike = "No cell finished on both sides with its core in the same state."
        return none_alike if contrast.cells else "No cell finished on both sides."
    verdicts = Counter(map(contrast.verdict, contrast.cells))
    return (
        f"Times are {times_text(mean)} the reference's, as a geometric mean. Of "
        f"{counted(len(contrast.cells), 'cell')}, "
        f"{listing(f'{verdicts[verdict]:,} {verdict}' for verdict in Verdict)}."
    )


def cycles_sentence(contrast: Contrast) -> str:
    """Splits the ratio of times into the clock's part and the work done in a cycle."""
    if contrast.emulated:
        return ""
    pairs = [p for p in contrast.cells if p.clock_ratio and p.match.pairing == contrast.pairings[0]]
    pairs = [pair for pair in pairs if not pair.is_unlike]
    terms = [(p.match.group, [side.cycles(p.impl) for side in p.match.lineups]) for p in pairs]
    mean = mean_pair(terms, contrast.cycle_drift).ratio
    if not mean:
        return ""
    clock = geometric_mean(
        [(p.match.group, Estimate.exactly(p.clock_ratio)) for p in pairs if p.clock_ratio]
    ).estimate
    before, after = (
        fmean(clock_ghz(run) for run in side.runs if run.probed) for side in contrast.sides
    )
    return (
        f"The work takes {times_text(mean)} as many cycles, and the clock ran {times_text(clock)} "
        f"as fast: {after:.2f} GHz against {before:.2f}."
    )


def family_blocks(comparison: Comparison, contrast: Contrast, family: str) -> list[Block]:
    matches = [match for match in contrast.matches if match.group.workload.family == family]
    if not any(pair.match in matches for pair in contrast.cells):
        return []
    stem = f"{file_stem(comparison, contrast)}-{family}"
    caption = (
        "Each row is a headline group, or the nearest that both sides ran. Below 1 "
        f"{contrast.other.name} is the faster, and bold. = is the same within {BAND}, ? is "
        "undecided, and – has no time on one side."
    )
    return [
        Figure(f"{stem}-time", _heat_map(contrast, matches), caption),
        _mean_table(f"{stem}-means", contrast, matches),
    ]


def headline_matches(matches: Sequence[Match]) -> list[Match]:
    """For each workload, those of the group that is nearest to its headline."""

    def nearness(match: Match) -> int:
        return len(match.group.params.items() & match.group.workload.headline.items())

    nearest: dict[str, Match] = {}
    for match in matches:
        name = match.group.workload.name
        nearest[name] = max(nearest.get(name, match), match, key=nearness)
    groups = {match.group.name for match in nearest.values()}
    return [match for match in matches if match.group.name in groups]


def _contenders(matches: Sequence[Match]) -> list[str]:
    return list(dict.fromkeys(i for match in matches for i in match.impls if i != CONTROL))


def _heat_map(contrast: Contrast, matches: Sequence[Match]) -> HeatMap:
    shown = headline_matches(matches)
    impls = _contenders(shown)
    several = len({match.pairing for match in shown}) > 1
    rows = [
        HeatRow(
            f"{match.group.workload.name} {match.pairing if several else ''}".rstrip(),
            format_params(match.group.params),
            [_tile(contrast, match, impl) for impl in impls],
        )
        for match in shown
    ]
    catalogue = contrast.reference.runs[0].run.catalogue
    title = f"Time on {contrast.other.name} over time on {contrast.reference.name}"
    return HeatMap(title, [(impl, style_of(catalogue, impl)) for impl in impls], rows)


def _tile(contrast: Contrast, match: Match, impl: str) -> Tile:
    pair = contrast.pairs.get((match, impl))
    if not pair or not pair.ratio:
        return Tile("–" if pair else "")
    verdict, ratio = contrast.verdict(pair), pair.ratio
    if verdict is Verdict.SAME:
        return Tile("=", 1)
    text = NUMBER.brief(ratio.interval).replace(" ", "")
    if verdict is Verdict.UNDECIDED:
        return Tile(f"{text}?" if ratio.bound is Bound.NONE else text, 1)
    return Tile(text, ratio.value)


def _mean_table(name: str, contrast: Contrast, matches: Sequence[Match]) -> Table:
    baseline = Counter(match.group.baseline.impl for match in matches).most_common(1)[0][0]
    rows = []
    for pairing in contrast.pairings:
        own = [match for match in matches if match.pairing == pairing]
        isas = ", ".join(dict.fromkeys(map(isa_text, own)))
        for impl in _contenders(own):
            alike = [match for match in own if not match.is_unlike(impl)]
            times = mean_pair(
                [(m.group, [side.times(impl) for side in m.lineups]) for m in alike],
                contrast.time_drift,
            )
            ratios = mean_pair(
                [
                    (m.group, [side.ratios(impl, baseline) for side in m.lineups])
                    for m in own
                    if impl != baseline
                ],
                contrast.ratio_drift,
            )
            cycles = mean_pair(
                [(m.group, [side.cycles(impl) for side in m.lineups]) for m in alike],
                contrast.cycle_drift,
            )
            means = (times.ratio, cycles.ratio, ratios.reference, ratios.other, ratios.ratio)
            figures = map(times_text, means)
            if times.groups:
                rows.append((code(impl), isas, *figures, f"{times.groups:,}"))
    over = (f">over {code(baseline)} on {side.name}" for side in contrast.sides)
    return Table(
        name,
        f"Geometric means: {against(contrast)}",
        (
            *("contender", "ISA", ">time over the reference's", ">cycles over the reference's"),
            *(*over, ">ratio of ratios", ">groups"),
        ),
        rows,
        "Each mean covers the groups that finished on both sides, with each workload weighted "
        f"alike; those over {code(baseline)} need it to have finished too. Rows that cover "
        "different groups do not compare. A mean describes this set of workloads and nothing more.",
    ).without_empty_columns()
