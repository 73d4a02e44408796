"""The verdict on a claim: whether the intervals of its checks lie within their limits."""

from dataclasses import dataclass
from enum import StrEnum

from strbench.analysis.estimate import Interval
from strbench.claims.condition import Condition
from strbench.claims.evidence import Evidence, Missing
from strbench.claims.file import Check, Claim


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


@dataclass(frozen=True)
class Judgement:
    claim: Claim
    outcomes: list[Outcome]

    @property
    def verdict(self) -> Verdict:
        given = {outcome.verdict for outcome in self.outcomes}
        return next(verdict for verdict in Verdict if verdict in given)


def judge(claim: Claim, evidence: Evidence) -> Judgement:
    return Judgement(claim, [_outcome(check, evidence) for check in claim.checks])


def _outcome(check: Check, evidence: Evidence) -> Outcome:
    try:
        measured = evidence.measure(check.condition.formula, check.group)
    except Missing as reason:
        return Outcome(check, Verdict.NOT_MEASURED, None, [str(reason)])
    verdict = Verdict.UNDECIDED
    if measured.interval:
        verdict = _verdict_on(measured.interval, check.condition)
    if verdict is Verdict.FAILS and check.sighting:
        verdict = Verdict.UNDECIDED
    return Outcome(check, verdict, measured.interval, measured.remarks)


def _verdict_on(interval: Interval, condition: Condition) -> Verdict:
    low = -float("inf") if interval.low is None else interval.low
    high = float("inf") if interval.high is None else interval.high
    if condition.too_low(high) or condition.too_high(low):
        return Verdict.FAILS
    if condition.too_low(low) or condition.too_high(high):
        return Verdict.UNDECIDED
    return Verdict.HOLDS
