"""What a run sets out to measure, and how."""

from dataclasses import dataclass, field
from typing import Annotated

from strbench.results.catalogue import Params, format_params, parts_of_mix
from strbench.results.codec import Count, Within

# Ends the `impl` of a contender's twin, which is timed with the region for its allocator. With a
# name of its own, no reader of the samples takes it for the contender.
ON_REGION = "@region"

# Far above any profile's. Readers make lists of this length for each cell.
_MOST_REPEATS = 10_000
_Repeats = Annotated[int, Within(1, _MOST_REPEATS)]


@dataclass(frozen=True)
class Cell:
    """A cell within its group."""

    impl: str
    isa: str

    @property
    def on_region(self) -> bool:
        return self.impl.endswith(ON_REGION)

    @property
    def contender(self) -> str:
        return self.impl.removesuffix(ON_REGION)


@dataclass(frozen=True)
class Runtime:
    """A real runtime. Its name is the `impl` of its cells."""

    name: str
    language: str  # Its port's folder in workloads/runtimes/.
    engine: str = ""  # As its port names it, such as "mri".
    version: str = ""
    description: str = ""
    flags: list[str] = field(default_factory=list)
    absent: str | None = None  # Why it cannot run, and how to get it.


@dataclass(frozen=True)
class Pace:
    warm_up_ns: int  # At least.
    timed_ns: int
    # It is timed in slices so long, in turns with other cells. If 0, in one stretch.
    slice_ns: int = 0


@dataclass(frozen=True)
class Port:
    """A real runtime's cell, which is timed in a fresh process in each of some sweeps."""

    impl: str
    isa: str  # A runtime chooses its own instructions, so this only tells its cells apart.
    sweeps: list[int]
    pace: Pace
    heap_mib: int | None = None  # Where the workload asks for this heap.

    @property
    def cell(self) -> Cell:
        return Cell(self.impl, self.isa)


@dataclass(frozen=True)
class Group:
    workload: str
    params: Params
    baseline: Cell
    cells: list[Cell]  # The baseline and the control among them.
    ports: list[Port] = field(default_factory=list)
    # Contenders that are among the cells only to be set beside a real runtime.
    companions: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.workload} {format_params(self.params)}".rstrip()


@dataclass(frozen=True)
class Profile:
    name: str
    citable: bool
    sweeps: _Repeats
    rounds: _Repeats
    slice_ns: Count
    limit_seconds: float  # A cell whose iteration takes longer is a timeout.
    one_round_above_ns: int
    few_sweeps_above_ns: int
    few_sweeps: _Repeats
    # A cell whose iterations outlast a slice gets the rounds that fit this time, or the few.
    all_rounds_ns: int = 6_000_000
    few_rounds: int = 5
    # After `sweeps`, a group that lacks a quiet core or precision is revisited: until it has had
    # this many, or the run has measured for `budget_seconds`.
    most_sweeps: Annotated[int, Within(0, _MOST_REPEATS)] = 0
    budget_seconds: float = 0

    @property
    def revisits(self) -> range:
        """The numbers of the sweeps that only some groups get."""
        return range(self.sweeps, max(self.sweeps, self.most_sweeps))

    def rounds_for(self, iteration_ns: float) -> int:
        if iteration_ns > self.one_round_above_ns:
            return 1
        return min(self.rounds, max(self.few_rounds, int(self.all_rounds_ns / iteration_ns)))

    def sweeps_for(self, iteration_ns: float) -> list[int]:
        """A slow cell's sweeps are spread over the run, so that drift falls on it as on others."""
        count = self.sweeps
        if iteration_ns > self.few_sweeps_above_ns:
            count = min(count, self.few_sweeps)
        return [index * self.sweeps // count for index in range(count)]


@dataclass(frozen=True)
class Plan:
    profile: Profile
    seed: int
    groups: list[Group]
    runtimes: list[Runtime] = field(default_factory=list)

    def uses(self, parameter: str, value: str) -> bool:
        """By itself, or in a mix."""
        given = {group.params[parameter] for group in self.groups if parameter in group.params}
        return value in given or any(value in dict(parts_of_mix(each)) for each in given)
