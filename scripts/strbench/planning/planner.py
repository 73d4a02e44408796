"""Chooses the groups of a run, and the cells of each."""

from strbench.errors import UsageError, unknown_name
from strbench.planning.choices import Choices, select
from strbench.planning.parameters import parameter_sets
from strbench.results.catalogue import CONTROL, Catalogue, Contender, Params, Workload
from strbench.results.plan import Cell, Group, Plan, Profile
from strbench.results.programs import PARAMETER

# The narrowest vector registers. The `word` ISA works in 8 bytes, and is not a vector one.
_MIN_VECTOR_BYTES = 16
# On Arm most peers have code for this alone, and SVE need not be any wider.
_PEERS_ISA = "neon"


def make_plan(catalogue: Catalogue, profile: Profile, seed: int, choices: Choices) -> Plan:
    impls = select("contender", choices.impls, [c.name for c in catalogue.contenders] + [CONTROL])
    workloads = _workloads(catalogue, choices, impls)
    keys = [parameter.name for workload in workloads for parameter in workload.parameters]
    for key in choices.settings:
        if key not in keys:
            raise unknown_name("parameter of these workloads", key, keys)

    replayed = (p for workload in workloads for p in workload.parameters if p.kind == "program")
    select("program", choices.settings.get(PARAMETER, []), [v for p in replayed for v in p.values])

    groups = []
    for workload in workloads:
        isas = isas_for(catalogue, workload, choices.isas)
        contenders = [
            contender
            for contender in catalogue.contenders_of(workload)
            if contender.name == workload.baseline
            or (contender.name in impls if impls else not contender.on_request)
            if contender.name == workload.baseline or not workload.baseline_only
        ]
        strong = [c for c in contenders if impls or c.heavy or c.name == workload.baseline]
        usual, heavy = parameter_sets(catalogue, workload, profile.name, choices)
        groups += [group_of(workload, params, contenders, isas) for params in usual]
        groups += [group_of(workload, params, strong, isas) for params in heavy]
    return Plan(profile, seed, groups)


def _workloads(catalogue: Catalogue, choices: Choices, impls: set[str]) -> list[Workload]:
    # A build with few contenders may lack a workload's baseline.
    built = [
        workload
        for workload in catalogue.workloads
        if any(c.name == workload.baseline for c in catalogue.contenders_of(workload))
    ]
    names = select("workload", choices.workloads or ["*"], [workload.name for workload in built])
    chosen = [workload for workload in built if workload.name in names]
    if not impls or CONTROL in impls:
        return chosen

    able = [c.name for workload in chosen for c in catalogue.contenders_of(workload)]
    wanted = select("contender of these workloads", choices.impls, able)
    return [w for w in chosen if any(c.name in wanted for c in catalogue.contenders_of(w))]


def isas_for(catalogue: Catalogue, workload: Workload, asked: list[str]) -> list[str]:
    """Best first."""
    offered = [isa.name for isa in catalogue.isas]
    for name in asked:
        if name not in (*offered, "all"):
            raise UsageError(
                f"this build and CPU have no ISA '{name}'. Valid: {', '.join(offered)}"
            )
    if not asked:
        asked = _swept_isas(catalogue) if workload.sweeps_isas else offered[:1]
    isas = [name for name in offered if name in asked or "all" in asked]
    return isas if workload.uses_kernels else isas[:1]


def _swept_isas(catalogue: Catalogue) -> list[str]:
    best = catalogue.isas[0]
    narrower = [
        i.name for i in catalogue.isas if _MIN_VECTOR_BYTES <= i.vector_bytes < best.vector_bytes
    ]
    return [best.name, *narrower[:1], _PEERS_ISA, "scalar"]


def group_of(
    workload: Workload, params: Params, contenders: list[Contender], isas: list[str]
) -> Group:
    cells = [Cell(contender.name, isa) for contender in contenders for isa in isas]
    baseline = Cell(workload.baseline, isas[0])
    return Group(workload.name, params, baseline, [*cells, Cell(CONTROL, baseline.isa)])
