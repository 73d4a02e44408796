"""Times some groups on the region too, since most of the modelled runtimes allocate in that way."""

from collections.abc import Collection
from dataclasses import replace

from strbench.planning.choices import Choices
from strbench.planning.ports import is_ported
from strbench.results.catalogue import CONTROL, Catalogue
from strbench.results.plan import ON_REGION, Group, Plan


def with_region(
    plan: Plan, catalogue: Catalogue, choices: Choices, claimed: Collection[str]
) -> Plan:
    """`claimed` names the groups whose times a claim is about."""
    if catalogue.build.on_region:
        return plan
    peers = {each.name for each in catalogue.contenders if each.peer}

    def both_ways(group: Group) -> Group:
        workload = catalogue.workload(group.workload)
        wanted = group.name in claimed or group.ports or is_ported(workload, group.params, choices)
        if not wanted or workload.threaded or workload.focus != "time":
            return group
        # A heavy group can afford it only for the models.
        left_out = {CONTROL, *(peers if group.params in workload.groups.heavy else ())}
        twins = [
            replace(cell, impl=cell.impl + ON_REGION)
            for cell in group.cells
            if cell.isa == group.baseline.isa and cell.impl not in left_out
        ]
        return replace(group, cells=[*group.cells, *twins])

    return replace(plan, groups=[*map(both_ways, plan.groups)])
