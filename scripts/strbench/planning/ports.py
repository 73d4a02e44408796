"""Adds real runtimes to a plan: which groups each runs, in which sweeps, and for how long."""

from collections.abc import Collection
from dataclasses import replace

from strbench.planning.choices import Choices
from strbench.results.catalogue import Catalogue, Params, Workload
from strbench.results.plan import Cell, Group, Pace, Plan, Port, Profile, Runtime
from strbench.runtimes.description import Known
from strbench.runtimes.languages import engine_of, languages, models_of

_MS = 1_000_000
# In all, long enough to take in its share of collections. A slice is as short as a command allows.
_TIMED_NS, _SLICE_NS = 60 * _MS, _MS // 2
_PACE_FACTORS = {"smoke": 0.02, "default": 1, "paper": 10}
# A compiler's choices last for a process, and differ more between processes than anything else.
_PROCESSES = {"smoke": 2, "default": 10, "paper": 30}
# For a cell that is timed in one long stretch.
_FEW_PROCESSES = {"smoke": 2, "default": 5, "paper": 15}
# The fewest that give an interval. A question of memory gets no more, since bytes do not vary.
_FEWEST_PROCESSES = 2

# Long enough for the largest heap to be collected, and for the resident strings to be replaced.
_HEAP_PACE = Pace(warm_up_ns=250 * _MS, timed_ns=500 * _MS)


def with_ports(
    plan: Plan,
    catalogue: Catalogue,
    runtimes: list[Runtime],
    choices: Choices,
    claimed: Collection[str] = (),
) -> Plan:
    """`claimed` names the groups whose times a claim is about."""
    groups = []
    for group in plan.groups:
        workload = catalogue.workload(group.workload)
        able = [each for each in runtimes if _runs(each, workload, group.params, choices)]
        ports = [
            port
            for each in able
            for port in ports_of(each, workload, group, plan.profile, group.name in claimed)
        ]
        companions = _companions(able, catalogue, group)
        cells = [*group.cells, *(Cell(name, group.baseline.isa) for name in companions)]
        groups.append(replace(group, cells=cells, ports=ports, companions=companions))
    return replace(plan, groups=groups, runtimes=runtimes)


def is_ported(workload: Workload, params: Params, choices: Choices) -> bool:
    # A ported group stays one when the user puts other values into it.
    free = set(choices.settings)
    if params.get("text") in choices.file_names("text"):
        free.add("text")
    fixed = {key: value for key, value in params.items() if key not in free}
    return any(fixed.items() <= ported.items() for ported in workload.groups.ported)


def _runs(runtime: Runtime, workload: Workload, params: Params, choices: Choices) -> bool:
    language = languages()[runtime.language]
    if workload.heaps_mib and not language.fixed_heap:
        return False
    if language.known.get(runtime.name, Known()).only_family not in (None, workload.family):
        return False
    if workload.family not in language.families:
        return False
    if params in workload.groups.heavy and not language.lazy_strings:
        return False
    if workload.replays:
        # All the shipped programs on all the runtimes would take longer than the rest of a run.
        return workload.role == "contest" and bool(choices.workloads)
    return is_ported(workload, params, choices)


def ports_of(
    runtime: Runtime, workload: Workload, group: Group, profile: Profile, is_claimed: bool = False
) -> list[Port]:
    factor = _PACE_FACTORS[profile.name]
    pace = (
        _HEAP_PACE if workload.heaps_mib else Pace(engine_of(runtime).warm_up_ms * _MS, _TIMED_NS)
    )
    pace = Pace(int(pace.warm_up_ns * factor), int(pace.timed_ns * factor))
    if workload.focus != "time":
        processes = _FEW_PROCESSES[profile.name] if is_claimed else _FEWEST_PROCESSES
    elif group.params in workload.groups.heavy:
        processes = _FEW_PROCESSES[profile.name]
    else:
        processes = (_FEW_PROCESSES if workload.replays else _PROCESSES)[profile.name]
        pace = replace(pace, slice_ns=min(_SLICE_NS, pace.timed_ns // 2))

    numbers = max(profile.sweeps, min(processes, profile.revisits.stop))
    sweeps = sorted({index * numbers // processes for index in range(processes)})
    swept = [Port(runtime.name, f"heap-{mib}m", sweeps, pace, mib) for mib in workload.heaps_mib]
    return swept or [Port(runtime.name, "", sweeps, pace)]


def _companions(runtimes: list[Runtime], catalogue: Catalogue, group: Group) -> list[str]:
    """The models that run only on request, where a runtime needs them to be compared with."""
    wanted = {model for runtime in runtimes for model in models_of(runtime)}
    planned = {cell.impl for cell in group.cells}
    built = catalogue.contenders_of(catalogue.workload(group.workload))
    return [each.name for each in built if each.on_request and each.name in wanted - planned]
