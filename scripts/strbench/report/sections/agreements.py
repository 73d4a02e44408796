"""Every ratio on which a model was set beside its runtime: in words, as a table and as JSON."""

from collections import Counter
from collections.abc import Sequence

from strbench.analysis.estimate import Interval
from strbench.analysis.ports import LOST_IN_LOOP
from strbench.claims.validation import OTHER_ALLOCATOR, Agreement, Pairing
from strbench.report.digits import TIMES
from strbench.report.document import Table
from strbench.report.markup import code
from strbench.terminal import counted


def tally(pairs: Sequence[Pairing]) -> list[str]:
    """Times and bytes apart: a layout is far easier to predict, and would flatter the total."""
    sentences = []
    for kind, of_times in (("times", True), ("bytes", False)):
        counts = Counter(
            each.agreement for p in pairs for each in p.comparisons if each.of_times == of_times
        )
        if counts:
            sentences.append(
                f"Of {counted(counts.total(), 'ratio')} of {kind}, the models predict "
                f"{counts[Agreement.PREDICTS]}, get only the direction of "
                f"{counts[Agreement.DIRECTION]}, and do not predict {counts[Agreement.MISSES]}; "
                f"the run leaves {counts[Agreement.UNDECIDED]} undecided."
            )
    remarks = Counter(text for p in pairs for each in p.comparisons for text in each.remarks)
    if lost := remarks[LOST_IN_LOOP]:
        sentences.append(f"In {lost}, an operation takes under a cycle beyond the runtime's loop.")
    if unlike := remarks[OTHER_ALLOCATOR]:
        sentences.append(f"In {unlike}, the model was {OTHER_ALLOCATOR}.")
    return sentences or ["This run has no ratio for both a model and its runtime."]


def agreements_table(pairs: Sequence[Pairing]) -> Table:
    rows = [
        (
            code(pair.model),
            code(pair.runtime.name),
            each.label,
            TIMES.full(each.model),
            TIMES.full(each.runtime),
            code(each.agreement),
            "; ".join(each.remarks),
        )
        for pair in pairs
        for each in pair.comparisons
    ]
    columns = ("model", "runtime", "ratio", ">in the model", ">in the runtime", "agreement")
    table = Table("agreements", "Each model beside its runtime", (*columns, "bear in mind"), rows)
    return table.without_empty_columns()


def agreement_records(pairs: Sequence[Pairing], *, citable: bool) -> list[dict[str, object]]:
    return [
        {
            "model": pair.model,
            "runtime": pair.runtime.name,
            "version": pair.runtime.version,
            "ratio": each.label,
            "kind": "time" if each.of_times else "bytes",
            "agreement": each.agreement,
            "in_model": _figure(each.model),
            "in_runtime": _figure(each.runtime),
            "on_region": each.on_region,
            "remarks": each.remarks,
            "citable": citable,
        }
        for pair in pairs
        for each in pair.comparisons
    ]


def _figure(interval: Interval) -> dict[str, float | None]:
    return {"value": interval.value, "low": interval.low, "high": interval.high}
