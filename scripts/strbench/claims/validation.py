"""Whether each model predicts the real runtime that it models."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from strbench.analysis.estimate import Interval
from strbench.analysis.ports import LOST_IN_LOOP
from strbench.analysis.verdicts import SMALLEST_EFFECT
from strbench.claims.condition import TIME, Operation, compile_formula, figures_in
from strbench.claims.evidence import Evidence, Missing, on_region, renamed
from strbench.claims.file import GroupName
from strbench.claims.ratios import ANY_MODEL, RATIOS
from strbench.results.plan import Runtime
from strbench.results.run import Run
from strbench.runtimes.languages import engine_of, models_of

# What the claims, too, mean by "the same".
TOLERANCE = 1.25
OTHER_ALLOCATOR = "not on the runtime's kind of allocator"


class Agreement(StrEnum):
    PREDICTS = "predicts"
    DIRECTION = "direction only"
    MISSES = "does not predict"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Comparison:
    label: str
    of_times: bool  # And otherwise of bytes.
    model: Interval
    runtime: Interval
    agreement: Agreement
    on_region: bool = False  # Whether the model's times are those on the region.
    remarks: tuple[str, ...] = ()


@dataclass(frozen=True)
class Pairing:
    model: str
    runtime: Runtime
    comparisons: list[Comparison]


def stand_ins(run: Run, *, borrowed: bool = True) -> dict[str, str]:
    """By model, the first runtime of the run that it models. A peer is the real thing itself."""
    peers = {each.name: each.name for each in run.catalogue.contenders if each.peer}
    return peers | {
        model: each.name
        for each in reversed(run.plan.runtimes)
        for model in models_of(each)
        if borrowed or model not in engine_of(each).borrowed_models
    }


def pairings(evidence: Evidence) -> list[Pairing]:
    """Each model and runtime that the run lets one compare on some ratio."""
    run, net = evidence.analysis.run, Evidence(evidence.analysis, net=True)
    pairs = [
        Pairing(model, each, list(_comparisons(net, model, stand_ins(run) | {model: each.name})))
        for each in run.plan.runtimes
        for model in models_of(each)
    ]
    return [pair for pair in pairs if pair.comparisons]


def _comparisons(evidence: Evidence, model: str, names: Mapping[str, str]) -> Iterator[Comparison]:
    run = evidence.analysis.run
    young = {each.name for each in run.plan.runtimes if engine_of(each).has_young_generation}
    for ratio in RATIOS:
        plain = renamed(compile_formula(ratio.formula), {ANY_MODEL: model})
        subjects = {figure.subject for figure in figures_in(plain)}
        if ratio.model not in (ANY_MODEL, model) or not subjects <= names.keys():
            continue
        real, group = renamed(plain, names), GroupName.parse(ratio.group)
        of_times = any(figure.name == TIME for figure in figures_in(real))
        wanted = {each for each in subjects if of_times and names[each] in young}
        # A run may have only its own allocator.
        for moved in (wanted, set()):
            modelled = on_region(plain, moved)
            try:
                predicted, observed, quotient = (
                    evidence.measure(formula, group)
                    for formula in (modelled, real, Operation("/", modelled, real))
                )
            except Missing:
                continue
            if predicted.interval and observed.interval:
                used = subjects if of_times and run.catalogue.build.on_region else moved
                remarks = {
                    OTHER_ALLOCATOR: used != wanted,
                    LOST_IN_LOOP: LOST_IN_LOOP in observed.remarks,
                }
                yield Comparison(
                    ratio.label,
                    of_times,
                    predicted.interval,
                    observed.interval,
                    _agreement(predicted.interval, observed.interval, quotient.interval),
                    bool(used),
                    tuple(remark for remark, applies in remarks.items() if applies),
                )
            break


def _agreement(model: Interval, runtime: Interval, quotient: Interval | None) -> Agreement:
    low, high = (quotient.low, quotient.high) if quotient else (None, None)
    if low is not None and high is not None and 1 / TOLERANCE <= low <= high <= TOLERANCE:
        return Agreement.PREDICTS
    if not quotient or not _side(quotient, TOLERANCE):
        return Agreement.UNDECIDED
    same_side = _side(model, SMALLEST_EFFECT) == _side(runtime, SMALLEST_EFFECT) != 0
    return Agreement.DIRECTION if same_side else Agreement.MISSES


def _side(ratio: Interval, factor: float) -> int:
    """1 or -1 if the whole interval is more than `factor` above or below 1, and otherwise 0."""
    if ratio.low is not None and ratio.low > factor:
        return 1
    return -1 if ratio.high is not None and ratio.high < 1 / factor else 0
