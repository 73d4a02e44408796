"""The machine, the build and the run, as run.json records them."""

import shlex
from collections.abc import Iterable

from strbench.analysis.groups import Analysis
from strbench.report.digits import BYTES, TIME
from strbench.report.document import Facts, Section
from strbench.report.markup import code
from strbench.results.run import Machine, Run
from strbench.terminal import counted

_UNKNOWN = "unknown"


def machine_section(analysis: Analysis) -> Section:
    run = analysis.run
    facts = [*_hardware(run.machine), *_software(analysis), *_protocol(run)]
    return Section("Machine", [Facts([(term, text) for term, text in facts if text])])


def runtimes_of(run: Run) -> str:
    """The real runtimes that were present, with their versions and flags."""
    return _joined(
        f"{code(each.name)} ({_joined([f'{each.engine} {each.version}', *map(code, each.flags)])})"
        for each in run.plan.runtimes
        if not each.absent
    )


def _hardware(machine: Machine) -> list[tuple[str, str]]:
    cpu = [
        machine.full_name,
        machine.architecture,
        machine.core_type and f"{machine.core_type} core",
        machine.microcode and f"microcode {machine.microcode}",
        counted(machine.logical_cpus, "logical CPU"),
        f"{len(machine.allowed_cpus)} allowed" if machine.allowed_cpus else None,
        f"a quota of {machine.cpu_quota:g}" if machine.cpu_quota else None,
    ]
    letters = {"data": "d", "instruction": "i"}
    caches = [f"L{c.level}{letters.get(c.kind, '')} {BYTES.tick(c.bytes)}" for c in machine.caches]
    memory = machine.memory_bytes and f"{BYTES.exact(machine.memory_bytes)} of memory"
    switch = {True: "on", False: "off", None: _UNKNOWN}
    settings = [
        f"governor {machine.governor or _UNKNOWN}",
        f"turbo {switch[machine.turbo]}",
        f"SMT {switch[machine.smt]}",
        "not pinned" if machine.pinned_cpu is None else f"pinned to CPU {machine.pinned_cpu}",
    ]
    system = [
        f"{machine.system} {machine.kernel}",
        f"virtualisation: {machine.virtualisation or _UNKNOWN}",
        machine.emulation and f"emulated by {machine.emulation}",
    ]
    return [
        ("CPU", _joined(cpu)),
        ("Caches and memory", _joined([*caches, memory or None])),
        ("Settings", _joined(settings)),
        ("System", _joined(system)),
    ]


def _software(analysis: Analysis) -> list[tuple[str, str]]:
    catalogue, source = analysis.run.catalogue, analysis.run.source
    build = catalogue.build
    used = analysis.isas_in(analysis.groups)
    isas = [
        code(isa.name) + (f" ({isa.target}, {isa.vector_bytes * 8}-bit)" if isa.target else "")
        for isa in catalogue.isas
        if isa.name in used
    ]
    tuning = [f"{name} {BYTES.tick(size)}" for name, size in build.malloc_settings.items()]
    version = [
        f"version {source.version}",
        source.commit and f"commit {code(source.commit[:12])}",
        "with uncommitted changes" if source.clean is False else None,
    ]
    return [
        ("ISAs run", _joined(isas)),
        ("Compiler", _joined([build.compiler, build.standard_library])),
        ("Flags", code(build.flags)),
        ("Libraries", _joined(f"{name} {number}" for name, number in build.libraries.items())),
        ("Allocator", _joined([build.allocator, *tuning])),
        ("Real runtimes", runtimes_of(analysis.run)),
        ("strbench", _joined(version)),
    ]


def _protocol(run: Run) -> list[tuple[str, str]]:
    profile = run.plan.profile
    sweeps = f"{counted(profile.sweeps, 'sweep')}, with a fresh process for each group"
    sweeps += " in each" if run.format == 1 else " and ISA in each; the core probed at each slice"
    if profile.revisits:
        sweeps += f"; revisits up to sweep {profile.revisits.stop}"
    protocol = (
        f"{sweeps}; "
        f"{counted(profile.rounds, 'round')} of {TIME.tick(profile.slice_ns)} slices (fewer for "
        f"slow cells); timeout at {profile.limit_seconds:g} s; seed {run.plan.seed}"
    )
    length = None if run.seconds is None else f"ran for {run.seconds:,.0f} s"
    files = [f"{code(each.name)} is {each.file} ({BYTES.exact(each.bytes)})" for each in run.files]
    files += [f"{code(each.name)} is {each.file}" for each in run.programs if each.is_own]
    return [
        ("Command", code(shlex.join(run.command))),
        ("Protocol", protocol),
        ("Started", _joined([run.started, length])),
        ("Your files", _joined(files)),
    ]


def _joined(parts: Iterable[str | None]) -> str:
    return ", ".join(filter(None, parts))
