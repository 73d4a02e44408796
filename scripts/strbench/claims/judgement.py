"""The verdict on a claim: whether the intervals of its checks lie within their limits."""

from dataclasses import dataclass, replace
from enum import StrEnum

from strbench.analysis.estimate import Interval
from strbench.claims.condition import TIME, Condition, Formula, figures_in
from strbench.claims.evidence import Evidence, Missing, on_region, renamed
from strbench.claims.file import Check, Claim
from strbench.claims.validation import stand_ins


class Verdict(StrEnum):
    """A claim takes the first of these that any of its checks has."""

    FAILS = "fails"
    NOT_MEASURED = "not measured"
    UNDECIDED = "undecided"
    HOLDS = "holds"


@dataclass(frozen=True)
class Outcome:
    check: Check
    verdict: Verdict
    interval: Interval | None
    # Without an interval, the first one says why.
    remarks: list[str]
    # The same figure had in another way, which does not enter the verdict, and its label.
    beside: tuple[str, Interval] | None = None
    # It holds with one allocator, and fails with the other.
    turns_on_allocator: bool = False


@dataclass(frozen=True)
class Judgement:
    claim: Claim
    outcomes: list[Outcome]

    @property
    def verdict(self) -> Verdict:
        given = {outcome.verdict for outcome in self.outcomes}
        return next(verdict for verdict in Verdict if verdict in given)

    @property
    def marks(self) -> list[str]:
        """What keeps the verdict from being plain."""
        applies = {
            "by construction": self.claim.by_construction,
            "turns on a size": bool(self.claim.turns_on_size),
            "turns on the allocator": any(each.turns_on_allocator for each in self.outcomes),
            "changed after a result": bool(self.claim.changed),
        }
        return [mark for mark, is_so in applies.items() if is_so]


def judge(claim: Claim, evidence: Evidence) -> Judgement:
    ways = {"models": _on_models, "region": _on_region, "runtimes": _on_runtimes}
    return Judgement(claim, [ways[claim.judged_on](check, evidence) for check in claim.checks])


def _on_models(check: Check, evidence: Evidence) -> Outcome:
    formula = check.condition.formula
    own = _outcome(check, formula, evidence)
    if not _has_both_ways(formula, evidence):
        return own
    other = _outcome(check, on_region(formula), evidence)
    return _beside(own, "on the region", other) if _conflict(own, other) else own


def _on_region(check: Check, evidence: Evidence) -> Outcome:
    formula = check.condition.formula
    own, other = _outcome(check, on_region(formula), evidence), _outcome(check, formula, evidence)
    if own.verdict is Verdict.NOT_MEASURED and other.interval:
        # Its author's runtime had no malloc to pay for, so a run with only that cannot refute it.
        return _spared(replace(other, remarks=[*other.remarks, "timed only with malloc"]))
    return _beside(own, "with malloc", other) if _has_both_ways(formula, evidence) else own


def _on_runtimes(check: Check, evidence: Evidence) -> Outcome:
    formula, run = check.condition.formula, evidence.analysis.run
    names = stand_ins(run, borrowed=False)
    own = _outcome(check, renamed(formula, names), evidence)
    if lacking := [each.subject for each in figures_in(formula) if each.subject not in names]:
        reason = f"the run has no real runtime that {' or '.join(dict.fromkeys(lacking))} models"
        own = Outcome(check, Verdict.NOT_MEASURED, None, [reason])
    elif own.interval:
        used = dict.fromkeys(names[each.subject] for each in figures_in(formula))
        versions = {each.name: f" {each.version}" for each in run.plan.runtimes}
        remark = " and ".join(name + versions.get(name, "") for name in used)
        own = replace(own, remarks=[f"on {remark}", *own.remarks])
    models = _outcome(check, formula, evidence).interval
    return replace(own, beside=("on the models", models) if models else None)


def _has_both_ways(formula: Formula, evidence: Evidence) -> bool:
    timed = (each for each in figures_in(formula) if each.name == TIME)
    can_move = any("allocator" not in each.changes for each in timed)
    return can_move and not evidence.analysis.run.catalogue.build.on_region


def _conflict(first: Outcome, second: Outcome) -> bool:
    return {first.verdict, second.verdict} == {Verdict.HOLDS, Verdict.FAILS}


def _beside(own: Outcome, label: str, other: Outcome) -> Outcome:
    figure = (label, other.interval) if other.interval else None
    return replace(own, beside=figure, turns_on_allocator=_conflict(own, other))


def _spared(outcome: Outcome) -> Outcome:
    if outcome.verdict is not Verdict.FAILS:
        return outcome
    return replace(
        outcome, verdict=Verdict.UNDECIDED, remarks=[*outcome.remarks, "so it cannot fail here"]
    )


def _outcome(check: Check, formula: Formula, evidence: Evidence) -> Outcome:
    try:
        measured = evidence.measure(formula, check.group)
    except Missing as reason:
        return Outcome(check, Verdict.NOT_MEASURED, None, [str(reason)])
    verdict = Verdict.UNDECIDED
    if measured.interval:
        verdict = _verdict_on(measured.interval, check.condition)
    if verdict is Verdict.FAILS and check.sighting:
        verdict = Verdict.UNDECIDED
    outcome = Outcome(check, verdict, measured.interval, measured.remarks)
    return _spared(outcome) if measured.lacks_cores else outcome


def _verdict_on(interval: Interval, condition: Condition) -> Verdict:
    low = -float("inf") if interval.low is None else interval.low
    high = float("inf") if interval.high is None else interval.high
    if condition.too_low(high) or condition.too_high(low):
        return Verdict.FAILS
    if condition.too_low(low) or condition.too_high(high):
        return Verdict.UNDECIDED
    return Verdict.HOLDS
