"""Advice as sentences, a table and a picture: for `strbench advise`, and to open a report."""

from strbench.analysis.advice import Advice, Candidate
from strbench.analysis.estimate import Interval
from strbench.analysis.regret import TIME_ALLOWANCE_NS
from strbench.analysis.verdicts import SMALLEST_EFFECT, Verdict
from strbench.report.digits import BAND, TIMES
from strbench.report.document import Table
from strbench.report.markup import code, names
from strbench.terminal import counted


def advice_sentences(advice: Advice, basis: str) -> list[str]:
    """`basis` completes "On ..."."""
    best, *rest = advice.candidates
    workloads = len({group.workload.name for group in advice.groups})
    scope = counted(len(advice.groups), "group") + (f" of {workloads} workloads" * (workloads > 1))
    opening = f"On {basis} ({scope}), {code(best.impl)}"
    if not rest:
        return [f"{opening} has no rival in this run."]
    level = [each for each in rest if each.verdict is not Verdict.SLOWER]
    behind = next((each for each in rest if each not in level), None)
    text = f"{opening} {'has the lowest time' if level else 'is the fastest'}"
    if same := [each.impl for each in level if each.verdict is Verdict.SAME]:
        text += f", with {names(same)} within {BAND}"
    if unsure := [each.impl for each in level if each.verdict is not Verdict.SAME]:
        text += f"; the run cannot separate it from {names(unsure)}"
    sentences = [f"{text}."]
    if behind:
        sentences.append(
            f"Next is {code(behind.impl)}, at {TIMES.full(behind.time.interval)} the time."
        )
    return [*sentences, *_memory_sentence(advice, best), *_left_out_sentence(advice, best.impl)]


def _left_out_sentence(advice: Advice, winner: str) -> list[str]:
    if not advice.left_out:
        return []
    cells = ((group, group.contenders.get(winner)) for group in advice.left_out)
    own = [group.name for group, cell in cells if not (cell and cell.ok)]
    itself = f"; {code(winner)} has none in {len(own):,}, such as {code(own[0])}" if own else ""
    count = counted(len(advice.left_out), "group")
    return [f"That leaves out {count} in which some string has no time{itself}."]


def _memory_sentence(advice: Advice, best: Candidate) -> list[str]:
    if best.memory is None:
        return []
    if best.memory <= SMALLEST_EFFECT:
        return [f"No string holds over {BAND} less memory."]
    least = min(advice.candidates, key=lambda each: each.memory or 0)
    return [f"{code(best.impl)} holds {TIMES.exact(best.memory)} the memory of {code(least.impl)}."]


def worst_text(candidate: Candidate) -> str:
    if not candidate.worst:
        return ""
    group, regret = candidate.worst
    return f"{TIMES.brief(regret.interval)} on {code(group.name)}"


def advice_table(advice: Advice) -> Table:
    rows = [
        (
            code(each.impl),
            TIMES.full(each.time.interval),
            "" if each is advice.candidates[0] else code(each.verdict),
            TIMES.exact(each.memory),
            worst_text(each),
        )
        for each in advice.candidates
    ]
    columns = ("string", ">time", "against the first", ">memory", "worst case")
    caption = (
        "Time and retained memory are weighted geometric means, over those of the best. The worst "
        "case is a string's time over the fastest one's, in the one group where that is highest; "
        f"{TIME_ALLOWANCE_NS:g} ns is added to both."
    )
    return Table("advice", "Every string, ranked", columns, rows, caption).without_empty_columns()


def tipping_sentences(advice: Advice) -> list[str]:
    return [
        f"{code(each.winner)} would win with {TIMES.brief(Interval(each.factor, None, None))} the "
        f"weight on {code(each.use)}."
        for each in advice.tippings
    ] or [f"{code(advice.candidates[0].impl)} wins however any one weight is changed."]
