"""A comparison's first sentences: which side is faster at what, and where to choose another."""

from collections import defaultdict

from strbench.analysis.estimate import Estimate
from strbench.analysis.verdicts import Judge, Verdict
from strbench.comparison.contrast import CellPair, Contrast
from strbench.comparison.means import mean_pair
from strbench.comparison.pairing import Lineup
from strbench.comparison.sections.naming import match_text
from strbench.report.digits import TIMES
from strbench.report.markup import code, listing
from strbench.results.catalogue import CONTROL
from strbench.terminal import counted

_MOST_NAMED = 3


def short_answer(contrast: Contrast) -> list[str]:
    return [] if contrast.emulated else [*_faster_at_what(contrast), _other_choices(contrast)]


def _faster_at_what(contrast: Contrast) -> list[str]:
    means = _workload_means(contrast)
    judge = Judge.over(means.values())
    sentences = []
    for side, verdict in (contrast.other, Verdict.FASTER), (contrast.reference, Verdict.SLOWER):
        leads = {
            name: mean if verdict is Verdict.SLOWER else mean.inverse()
            for name, mean in means.items()
            if judge.verdict(mean) is verdict
        }
        most = sorted(leads, key=lambda name: -leads[name].log)[:_MOST_NAMED]
        named = (f"{code(name)} ({TIMES.brief(leads[name].interval)})" for name in most)
        sentences.append(
            f"{side.name} is the faster in {len(leads):,} of {counted(len(means), 'workload')}"
            + (f", most of all in {listing(named)}." if most else ".")
        )
    return sentences if means else []


def _workload_means(contrast: Contrast) -> dict[str, Estimate]:
    """Of the other side's time over the reference's."""
    pairs: defaultdict[str, list[CellPair]] = defaultdict(list)
    for pair in contrast.cells:
        if pair.match.pairing == contrast.pairings[0] and not pair.is_unlike:
            pairs[pair.match.group.workload.name].append(pair)
    terms = {
        name: [(p.match.group, [side.times(p.impl) for side in p.match.lineups]) for p in own]
        for name, own in pairs.items()
    }
    means = {name: mean_pair(own, contrast.time_drift).ratio for name, own in terms.items()}
    return {name: mean for name, mean in means.items() if mean}


def _other_choices(contrast: Contrast) -> str:
    """Only where each side's fastest is surely behind on the other side."""
    duels = [
        duel
        for change in contrast.changes
        if change.reversed and (duel := change.duel).match.pairing == contrast.pairings[0]
        if [_fastest(side, duel.match.impls) for side in duel.match.lineups]
        == [duel.loser, duel.gainer]
    ]
    if not duels:
        return "In no group is the fastest contender surely another."
    named = "; ".join(
        f"{code(duel.gainer)} over {code(duel.loser)} for {code(match_text(duel.match))}"
        for duel in duels[:_MOST_NAMED]
    )
    return (
        f"The fastest contender is another in {counted(len(duels), 'group')}. "
        f"On {contrast.other.name} you would choose {named}."
    )


def _fastest(lineup: Lineup, impls: list[str]) -> str:
    def mean_log(impl: str) -> float:
        times = lineup.times(impl).values()
        return sum(time.log for time in times) / len(times)

    finished = (i for i in impls if i != CONTROL and lineup.worst(i).ok and lineup.times(i))
    return min(finished, key=mean_log, default="")
