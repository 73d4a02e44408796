"""The lines of samples.jsonl. Times and counts are for one iteration, not one operation."""

from dataclasses import dataclass, field
from typing import Literal

from strbench.results.codec import Count, Duration, PositiveCount, PositiveDuration
from strbench.results.plan import Cell

DropStatus = Literal["failed", "timeout", "skipped"]


@dataclass(frozen=True)
class Input:
    operations: Count
    reference: str  # The right digest.
    fingerprint: str
    note: str = ""
    threads: PositiveCount = 1


@dataclass(frozen=True)
class Histogram:
    edges_ns: list[PositiveDuration]
    counts: list[Count]


@dataclass(frozen=True)
class _OfCell:
    impl: str
    isa: str

    @property
    def cell(self) -> Cell:
        return Cell(self.impl, self.isa)


@dataclass(frozen=True)
class Calibrated(_OfCell):
    iteration_ns: PositiveDuration
    iterations: PositiveCount
    digest: str
    allocations: Count | None = None
    allocated_bytes: Count | None = None
    peak_bytes: Count | None = None
    retained_bytes: Count | None = None
    metrics: dict[str, float] = field(default_factory=dict)
    latencies: Histogram | None = None
    note: str = ""
    prepare_ns: Duration = 0  # Untimed, before each iteration.


CHAIN_OPERATIONS = 10_000
WIDE_OPERATIONS = 40_000


@dataclass(frozen=True)
class Probes:
    """The nanoseconds that two loops took on each side of each slice, in the order that they ran.

    The chain's operations wait for one another, a cycle each, and so give the clock rate. The wide
    loop's are independent, and slow down when the core is shared.
    """

    chain_before: list[Count]
    wide_before: list[Count]
    wide_after: list[Count]
    chain_after: list[Count]


@dataclass(frozen=True)
class Timing(_OfCell):
    """A cell's slices in one process. Each list has an item for each round, from the first."""

    iterations: PositiveCount
    ns: list[PositiveDuration]
    cpu_ns: Duration  # The mean over the rounds.
    positions: list[Count]  # Where in its round's shuffled order each slice ran.
    # What the CPU counted, by name: the median over the rounds. Empty where it has no counters.
    counters: dict[str, float] = field(default_factory=dict)
    probes: Probes | None = None  # Format 1 has none.


@dataclass(frozen=True)
class Turns:
    """The slices of a real runtime's cell, of a second copy of it, and of its loop alone."""

    work: Timing
    control: Timing
    loop: Timing


@dataclass(frozen=True)
class PortTiming(_OfCell):
    """A real runtime's cell in one process. What the runtime cannot count is None."""

    iterations: PositiveCount
    ns: PositiveDuration
    warm_up_ns: Count  # In all.
    digest: str
    allocated_bytes: Count | None = None
    retained_bytes: Count | None = None
    metrics: dict[str, float] = field(default_factory=dict)
    turns: Turns | None = None  # None if it was timed in one stretch.


@dataclass(frozen=True)
class Dropped(_OfCell):
    """Why a cell has no result. It takes no part in later sweeps."""

    status: DropStatus
    note: str
    at_least_ns: PositiveDuration | None = None
    digest: str | None = None  # The wrong one.

    @classmethod
    def of(cls, cell: Cell, status: DropStatus, note: str) -> "Dropped":
        return cls(cell.impl, cell.isa, status, note)


@dataclass(frozen=True, kw_only=True)
class Calibration:
    kind: Literal["calibration"] = "calibration"
    group: str
    input: Input | None
    cells: list[Calibrated]
    dropped: list[Dropped] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class Sweep:
    kind: Literal["sweep"] = "sweep"
    group: str
    sweep: int
    layout_seed: int
    cells: list[Timing]
    dropped: list[Dropped] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class PortSweep:
    kind: Literal["runtimes"] = "runtimes"
    group: str
    sweep: int
    cells: list[PortTiming]  # In the order in which they ran.
    dropped: list[Dropped] = field(default_factory=list)


Sample = Calibration | Sweep | PortSweep
