"""What is known of a machine. A fact that is None was not available."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Cache:
    level: int
    kind: str  # "data", "instruction" or "unified".
    bytes: int


@dataclass(frozen=True)
class Machine:
    cpu: str
    architecture: str
    system: str
    kernel: str
    logical_cpus: int
    allowed_cpus: list[int] = field(default_factory=list)
    pinned_cpu: int | None = None  # The facts below are this CPU's.
    microcode: str | None = None
    core_type: str | None = None  # Only where the machine has more than one.
    caches: list[Cache] = field(default_factory=list)
    governor: str | None = None
    turbo: bool | None = None
    smt: bool | None = None
    memory_bytes: int | None = None
    virtualisation: str | None = None  # "none" on bare metal.
    emulation: str | None = None  # If set, the times say nothing of any CPU.
    cpu_quota: float | None = None  # How many CPUs' worth of time a cgroup allows.
    cpu_model: str | None = None  # The pinned CPU's numbers. A cloud gives many designs one name.

    @property
    def full_name(self) -> str:
        return f"{self.cpu} ({self.cpu_model})" if self.cpu_model else self.cpu

    def has_cpu_of(self, other: "Machine") -> bool:
        """As far as both say: older results have no model."""
        models = {self.cpu_model, other.cpu_model} - {None}
        return self.cpu == other.cpu and len(models) < 2


@dataclass(frozen=True)
class Noise:
    """What else went on during the run. Shares are of all the machine's CPU time, or one core's."""

    load_before: float | None = None
    other_work_share: float | None = None
    steal_share: float | None = None
    other_run: bool = False  # Another strbench run was timing at some moment of this one.
    pinned_other_work_share: float | None = None  # At least.
    pinned_steal_share: float | None = None
