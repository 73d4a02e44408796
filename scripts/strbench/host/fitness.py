"""Judges whether a machine is fit to measure on."""

from dataclasses import dataclass

from strbench.results.run import Machine, Noise
from strbench.terminal import format_bytes

_BUSY_SHARE = 0.05
_STOLEN_SHARE = 0.02
# Ten processes that deviate by more than this give an interval too wide to call two cells the same.
_WIDE_SPREAD = 0.05
_LITTLE_MEMORY = 4 << 30

_SYSFS = "/sys/devices/system/cpu"


@dataclass(frozen=True)
class Check:
    subject: str
    found: str
    advice: str | None  # None if there is nothing to improve.
    serious: bool = False


def check(machine: Machine, noise: Noise, memory: int, spread: float | None) -> list[Check]:
    def when(condition: object, advice: str) -> str | None:
        return advice if condition else None

    pinned = machine.pinned_cpu
    return [
        Check(
            "Emulation",
            machine.emulation or "none",
            when(machine.emulation, "Times say nothing of any CPU. Use real hardware."),
            serious=True,
        ),
        Check(
            "Identical code varies by",
            _share(spread),
            when(
                spread is None or spread > _WIDE_SPREAD,
                "Expect undecided verdicts. Try --profile paper.",
            ),
            serious=True,
        ),
        Check(
            "Other programs' CPU use",
            _share(noise.other_work_share),
            when((noise.other_work_share or 0) > _BUSY_SHARE, "Close them, or wait for them."),
            serious=True,
        ),
        Check(
            "Taken by the hypervisor",
            _share(noise.steal_share),
            when((noise.steal_share or 0) > _STOLEN_SHARE, "Use dedicated cores."),
            serious=True,
        ),
        Check(
            "Virtualisation",
            machine.virtualisation or "unknown",
            when(
                machine.virtualisation not in (None, "none"),
                "Other guests may share the caches. Bare metal is steadier.",
            ),
        ),
        Check(
            "Pinning",
            "not available" if pinned is None else f"CPU {pinned}",
            when(pinned is None, "The system may move a worker between cores."),
        ),
        Check(
            "Core type",
            machine.core_type or "all alike",
            when(machine.core_type == "efficiency", "Allow a performance core with taskset."),
        ),
        Check(
            "Frequency governor",
            machine.governor or "unknown",
            when(
                machine.governor not in (None, "performance"),
                "sudo cpupower frequency-set -g performance",
            ),
        ),
        Check(
            "Turbo",
            _switch(machine.turbo),
            when(
                machine.turbo,
                f"In {_SYSFS}, write 0 to cpufreq/boost or 1 to intel_pstate/no_turbo.",
            ),
        ),
        Check(
            "SMT", _switch(machine.smt), when(machine.smt, f"Write off to {_SYSFS}/smt/control.")
        ),
        Check(
            "Available memory",
            format_bytes(memory),
            when(memory < _LITTLE_MEMORY, "The largest groups may be skipped."),
        ),
    ]


def verdict(checks: list[Check]) -> str:
    if serious := [check.subject for check in checks if check.advice and check.serious]:
        return f"Not fit to measure on as it is. See: {'; '.join(serious)}."
    if any(check.advice for check in checks):
        return "Fit to measure on. The advice above would make it steadier."
    return "Fit to measure on."


def _share(share: float | None) -> str:
    return "unknown" if share is None else f"{share:.1%}"


def _switch(state: bool | None) -> str:
    return {True: "on", False: "off", None: "unknown"}[state]
