"""The measured side of a claim, as text and as JSON."""

from strbench.analysis.estimate import Bound
from strbench.claims import heap
from strbench.claims.condition import Condition, Figure, Operation, figures_in
from strbench.claims.file import Check, Claim
from strbench.claims.judgement import Judgement, Outcome, Verdict
from strbench.report.digits import COUNT, NUMBER, TIME, TIMES, Unit
from strbench.report.markup import printable

# Claims give sizes to the byte.
_BYTES = Unit(((1, " B"),), whole=True)


def claim_record(judgement: Judgement, citable: bool) -> dict[str, object]:
    claim = judgement.claim
    return {
        "id": claim.id,
        "source": claim.source,
        "statement": claim.statement,
        "published": claim.published,
        "measured": measured_text(judgement),
        "verdict": judgement.verdict,
        "citable": citable,
        "note": full_note(claim),
        "marks": judgement.marks,
        "checks": [_check_record(outcome) for outcome in judgement.outcomes],
    }


def full_note(claim: Claim) -> str:
    return " ".join(filter(None, [claim.note, claim.turns_on_size, claim.changed]))


def _check_record(outcome: Outcome) -> dict[str, object]:
    check, interval = outcome.check, outcome.interval
    return {
        "label": check.label,
        "group": check.group and str(check.group),
        "condition": check.condition.text,
        "value": interval.value if interval and interval.bound is Bound.NONE else None,
        "low": interval and interval.low,
        "high": interval and interval.high,
        "verdict": outcome.verdict,
        "remarks": outcome.remarks,
        "beside": outcome.beside and {"label": outcome.beside[0], "value": outcome.beside[1].value},
    }


def measured_text(judgement: Judgement) -> str:
    outcomes = judgement.outcomes
    figures = [_labelled(outcome) for outcome in outcomes if outcome.interval or outcome.beside]
    remarks = dict.fromkeys(remark for outcome in outcomes for remark in outcome.remarks)
    # Where nothing was measured, the first reason is the one to act on.
    return printable("; ".join([*figures, *remarks] if figures else list(remarks)[:1]))


def _labelled(outcome: Outcome) -> str:
    text = ": ".join(filter(None, [outcome.check.label, figure_text(outcome)]))
    if outcome.interval and outcome.verdict is not Verdict.HOLDS:
        text += f", needs {_limits(outcome.check)}"
    if outcome.beside:
        label, figure = outcome.beside
        text += f" [{label}, {_unit(outcome.check).brief(figure)}]"
    return text.lstrip()


def figure_text(outcome: Outcome) -> str:
    return _unit(outcome.check).full(outcome.interval) if outcome.interval else ""


def _limits(check: Check) -> str:
    lower, upper, shown = check.condition.lower, check.condition.upper, _unit(check).tick
    if lower and upper:
        return (
            shown(lower.value)
            if lower == upper
            else f"{shown(lower.value)} to {shown(upper.value)}"
        )
    if lower:
        return f"{'≥' if lower.inclusive else '>'} {shown(lower.value)}"
    assert upper, "a condition has a limit"
    return f"{'≤' if upper.inclusive else '<'} {shown(upper.value)}"


def _unit(check: Check) -> Unit:
    if check.unit is not None:
        return Unit(((1, f" {check.unit}" if check.unit[:1].isalpha() else check.unit),))
    return _natural_unit(check.condition)


def _natural_unit(condition: Condition) -> Unit:
    formula = condition.formula
    if isinstance(formula, Figure):
        return _unit_of(formula)
    assert isinstance(formula, Operation), "a condition has a figure"
    sides = [{_unit_of(f) for f in figures_in(side)} for side in (formula.left, formula.right)]
    like_over_like = formula.symbol == "/" and sides[0] == sides[1] and len(sides[0]) == 1
    return TIMES if like_over_like else NUMBER


def _unit_of(figure: Figure) -> Unit:
    words = (figure.subject if figure.name == heap.FUNCTION else figure.name).split("_")
    return TIME if "ns" in words else _BYTES if "bytes" in words else COUNT
