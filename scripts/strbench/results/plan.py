"""What a run sets out to measure, and how."""

from dataclasses import dataclass

from strbench.results.catalogue import Params, format_params


@dataclass(frozen=True)
class Cell:
    """A cell within its group."""

    impl: str
    isa: str


@dataclass(frozen=True)
class Group:
    workload: str
    params: Params
    baseline: Cell
    cells: list[Cell]  # The baseline and the control among them.

    @property
    def name(self) -> str:
        return f"{self.workload} {format_params(self.params)}".rstrip()


@dataclass(frozen=True)
class Profile:
    name: str
    citable: bool
    sweeps: int
    rounds: int
    slice_ns: int
    limit_seconds: float  # A cell whose iteration takes longer is a timeout.
    one_round_above_ns: int
    few_sweeps_above_ns: int
    few_sweeps: int
    # A cell whose iterations outlast a slice gets the rounds that fit this time, or the few.
    all_rounds_ns: int = 6_000_000
    few_rounds: int = 5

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
