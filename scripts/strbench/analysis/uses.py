"""The uses of a string that a run has measured, as advice weighs them."""

from collections.abc import Sequence

from strbench.analysis.advice import Use
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.errors import UsageError, select, unknown_name
from strbench.results.programs import PARAMETER

FAMILY = "strings"


def contests(analysis: Analysis, text: str | None = None) -> list[GroupFigures]:
    """With `text`, those that read it, and those that read no text that can be chosen."""
    groups = [group for group in analysis.groups_in(FAMILY) if group.workload.role == "contest"]
    programs = {each.name: each.text for each in analysis.run.programs}
    texts = {g: g.params.get("text") or programs.get(g.params.get(PARAMETER, "")) for g in groups}
    if text is not None and text not in texts.values():
        raise unknown_name("text in this run", text, dict.fromkeys(filter(None, texts.values())))
    return [group for group in groups if text is None or texts[group] in (None, text)]


def usual_uses(analysis: Analysis, groups: Sequence[GroupFigures]) -> list[Use]:
    """Each is a whole basis for advice, the most telling first."""
    own = {each.name for each in analysis.run.programs if each.is_own}
    real = [group for group in groups if group.workload.real_programs]
    yours = [group for group in real if group.params[PARAMETER] in own]
    libraries = [group for group in real if group not in yours]
    micro = [group for group in groups if group not in real]
    bases = {
        "your programs": yours,
        "this run's recorded libraries": libraries,
        "this run's micro-workloads": micro,
    }
    return [Use(name, 1, chosen) for name, chosen in bases.items() if chosen]


def weighted_use(analysis: Analysis, text: str | None, pattern: str, weight: float) -> Use:
    """The pattern matches a workload's name, or a program's."""
    names = {g: {g.workload.name, g.params.get(PARAMETER, "")} - {""} for g in contests(analysis)}
    known = sorted({name for own in names.values() for name in own})
    matched = select("string workload or program", [pattern], known)
    if chosen := [group for group in contests(analysis, text) if names[group] & matched]:
        return Use(pattern, weight, chosen)
    texts = {g.params.get("text", "") for g, own in names.items() if own & matched} - {""}
    only = f", only on {', '.join(sorted(texts))}" if texts else ""
    raise UsageError(f"this run has not measured '{pattern}' on the text {text}{only}")
