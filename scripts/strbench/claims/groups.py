"""Which group a figure is of."""

from collections.abc import Iterable, Mapping

from strbench.claims.condition import TIME, Figure, figures_in
from strbench.claims.file import Claim, GroupName
from strbench.results.catalogue import Catalogue, Workload

# The changes in a figure that choose among a group's cells, and are no parameters.
_OF_CELL = ("isa", "allocator")


def group_of(figure: Figure, name: GroupName, workloads: Mapping[str, Workload]) -> GroupName:
    """`name` is the check's group."""
    changes = {key: value for key, value in figure.changes.items() if key not in _OF_CELL}
    workload = changes.pop("workload", name.workload)
    if workload == name.workload:
        return GroupName(workload, name.params | changes)
    # Another workload takes over only those parameters that it has too.
    keys = [p.name for p in workloads[workload].parameters] if workload in workloads else []
    return GroupName(workload, {k: v for k, v in name.params.items() if k in keys} | changes)


def timed_groups(claims: Iterable[Claim], catalogue: Catalogue) -> set[str]:
    """The names of the groups whose times the claims are about."""
    workloads = {each.name: each for each in catalogue.workloads}
    return {
        str(group_of(figure, check.group, workloads))
        for claim in claims
        for check in claim.checks
        for figure in figures_in(check.condition.formula)
        if check.group and figure.name == TIME
    }
