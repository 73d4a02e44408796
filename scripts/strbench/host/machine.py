"""Gathers the facts about the machine that can change a timing."""

import os
import platform
from pathlib import Path

from strbench.host import system
from strbench.host.cores import CPU_FOLDER, Cores
from strbench.host.facts import Cache, Machine
from strbench.host.system import read_fact

_ARCHITECTURE_ALIASES = {"arm64": "aarch64", "amd64": "x86_64", "x86-64": "x86_64"}


def describe_machine(
    worker_architecture: str, emulator: str = "", root: Path = Path("/")
) -> Machine:
    """The first two are as the worker's catalogue gives them. `root` holds proc and sys."""
    allowed, cores = system.allowed_cpus(), Cores(root)
    pinned = cores.fastest(allowed)
    cpus = root / CPU_FOLDER
    folder, info = cpus / f"cpu{pinned}", cores.info(pinned)
    # An emulator that runs this program too answers uname itself.
    architecture = read_fact(root / "proc/sys/kernel/arch") or platform.machine()
    cpu = cores.name(pinned) or architecture
    return Machine(
        cpu=cpu,
        cpu_model=cores.model(pinned),
        architecture=architecture,
        system=platform.system(),
        kernel=platform.release(),
        logical_cpus=os.cpu_count() or 1,
        allowed_cpus=allowed,
        pinned_cpu=pinned,
        microcode=info.get("microcode"),
        core_type=cores.kind(pinned),
        caches=_caches(folder),
        governor=read_fact(folder / "cpufreq/scaling_governor"),
        turbo=_turbo(cpus),
        smt=_switch(cpus / "smt/active"),
        memory_bytes=system.total_memory(),
        virtualisation=_virtualisation(info),
        emulation=_emulation(cpu, architecture, worker_architecture, emulator),
        cpu_quota=system.cpu_quota(root),
    )


def _caches(cpu_folder: Path) -> list[Cache]:
    caches = []
    for index in sorted(cpu_folder.glob("cache/index*")):
        level, kind, size = (read_fact(index / name) for name in ("level", "type", "size"))
        if level and kind and size:
            caches.append(Cache(int(level), kind.lower(), int(size.removesuffix("K")) * 1024))
    return caches


def _switch(path: Path) -> bool | None:
    return {"0": False, "1": True}.get(read_fact(path) or "")


def _turbo(cpus: Path) -> bool | None:
    off = _switch(cpus / "intel_pstate/no_turbo")
    return _switch(cpus / "cpufreq/boost") if off is None else not off


def _virtualisation(info: dict[str, str]) -> str | None:
    found = system.ask("systemd-detect-virt", "--vm")
    if found in (None, "none") and "hypervisor" in info.get("flags", "").split():
        return "hypervisor"
    return found


def _emulation(cpu: str, architecture: str, worker_architecture: str, emulator: str) -> str | None:
    host, worker = (
        _ARCHITECTURE_ALIASES.get(name, name) for name in (architecture, worker_architecture)
    )
    if emulator or worker not in (host, "unknown"):
        return f"{emulator or worker} on {host}"
    return next((name for name in ("QEMU TCG", "VirtualApple") if name in cpu), None)
