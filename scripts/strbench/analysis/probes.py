"""Which slices had the core to themselves, judged by the probes and never by a cell's own time.

A *load* is the cycles that the wide probe took for each operation. Counting in cycles keeps
a changing clock rate, which a cell's own vector code can cause, from passing for a neighbour.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from operator import truediv
from statistics import fmean, median

from strbench.results.measurements import Measurements
from strbench.results.samples import CHAIN_OPERATIONS, WIDE_OPERATIONS, Probes, Timing

# A slice is quiet if both its loads are within this factor of the floor. One far below it is no
# better than one above: something slowed the chain, as a sibling does on some CPUs.
QUIET_FACTOR = 1.05
# A slice is busy if both its loads are beyond this factor.
BUSY_FACTOR = 1.25
# A neighbour can come and go between the probes, and mostly does so in a process that it has
# visited often. So a process counts only with this share of quiet slices, and with enough of them
# for the median to survive one that was not.
_LEAST_SHARE, _LEAST_SLICES = 1 / 3, 3

# The floor is a peak in a histogram whose bins are this far apart.
_BIN = math.log(1.02)
# A peak is sharp if it has twice the mean of this many bins above it.
_BINS_AROUND = 5
_LEAST_PEAK_SHARE, _LEAST_PEAK_SLICES = 0.005, 5
# Of the slices, well below a peak that is to be the floor: those whose chains were both slowed.
_MOST_SHARE_BELOW = 0.05
# Every x86-64 core with SMT has three integer units or more. A probe that gets fewer than this
# many operations into a cycle is sharing them, however steadily.
_LEAST_X86_WIDTH = 2.5


def cycle_ns(probes: Probes) -> list[float]:
    """For each slice, from the quicker of its two chains, since noise only adds time."""
    return [ns / CHAIN_OPERATIONS for ns in map(min, probes.chain_before, probes.chain_after)]


def quiet_processes(timings: Mapping[int, Timing], floor: float) -> dict[int, list[int]]:
    """By sweep, the quiet rounds of each process that has enough of them."""
    least, most = floor / QUIET_FACTOR, floor * QUIET_FACTOR
    return _processes(timings, lambda low, high: least <= low and high <= most)


def busy_processes(timings: Mapping[int, Timing], floor: float) -> dict[int, list[int]]:
    return _processes(timings, lambda low, _: low > floor * BUSY_FACTOR)


def _processes(
    timings: Mapping[int, Timing], wanted: Callable[[float, float], bool]
) -> dict[int, list[int]]:
    processes = {}
    for sweep, timing in sorted(timings.items()):
        loads = _loads(timing.probes) if timing.probes else []
        rounds = [number for number, pair in enumerate(loads) if wanted(*pair)]
        if len(rounds) >= max(_LEAST_SHARE * len(loads), min(_LEAST_SLICES, len(timing.ns) / 2)):
            processes[sweep] = rounds
    return processes


def log_medians(timings: Mapping[int, Timing], rounds: Mapping[int, list[int]]) -> dict[int, float]:
    """By sweep, of the chosen rounds' times for one iteration."""
    return {
        sweep: median(math.log(timings[sweep].ns[number]) for number in chosen)
        for sweep, chosen in rounds.items()
    }


def log_means(timings: Mapping[int, Timing], rounds: Mapping[int, list[int]]) -> dict[int, float]:
    """The same for a runtime that collects garbage, where a median would leave collections out."""
    return {
        sweep: math.log(fmean(timings[sweep].ns[number] for number in chosen))
        for sweep, chosen in rounds.items()
    }


def by_placement(logs: Mapping[int, float], placements: int) -> dict[int, float]:
    """Averages the sweeps that ran one copy of the code: they share its luck, and count as one."""
    shared: defaultdict[int, list[float]] = defaultdict(list)
    for sweep, log in logs.items():
        shared[sweep % placements if placements > 1 else sweep].append(log)
    return {number: fmean(own) for number, own in sorted(shared.items())}


class ProbeTally:
    """The loads of a run's slices on its pinned core."""

    def __init__(self, architecture: str) -> None:
        self._is_x86 = architecture.lower() in ("x86_64", "amd64")
        self._bins = Counter[int]()

    @classmethod
    def of(cls, measurements: Measurements) -> "ProbeTally":
        tally = cls(measurements.run.catalogue.build.architecture)
        for group in measurements.groups.values():
            if not group.workload.threaded:
                tally.add(each for cell in group.cells.values() for each in cell.timings.values())
        return tally

    def add(self, timings: Iterable[Timing]) -> None:
        for probes in (timing.probes for timing in timings if timing.probes):
            self._bins.update(round(math.log(high) / _BIN) for _, high in _loads(probes))

    @property
    def slices(self) -> int:
        return self._bins.total()

    @property
    def histogram(self) -> dict[float, int]:
        """The number of slices by load, in ascending order, with the empty bins between."""
        numbers = range(min(self._bins, default=0), max(self._bins, default=-1) + 1)
        return {math.exp(number * _BIN): self._bins[number] for number in numbers}

    def floor(self) -> float | None:
        """The load of a core that is not shared, or None if the run cannot have met one.

        Alone, the probe takes the same cycles every time, where a neighbour's work varies. So the
        floor is the lowest sharp peak. The least load will not do: an interrupt can make it, and a
        core that is always shared has one too.
        """
        bins, total = self._bins, self.slices
        for number in sorted(bins):
            below = sum(count for other, count in bins.items() if other < number - _BINS_AROUND)
            if below > _MOST_SHARE_BELOW * total:
                break
            around = fmean(bins[number + step] for step in range(1, _BINS_AROUND + 1))
            # A steady neighbour can make a taller peak close by, beyond a deep valley.
            above = min(around, bins[number + 2] + bins[number + 3])
            # Beside a far taller peak it is a few slices of that one, whose chains were slowed.
            dwarfed = max(bins[number + step] for step in range(2 * _BINS_AROUND + 1)) / 20
            least = max(_LEAST_PEAK_SHARE * total, _LEAST_PEAK_SLICES, 2 * above, dwarfed)
            if bins[number] >= least:
                # A peak can straddle two bins.
                load = math.exp(
                    (number + bins[number + 1] / (bins[number] + bins[number + 1])) * _BIN
                )
                load = round(load, 3)
                return None if self._is_x86 and 1 / load < _LEAST_X86_WIDTH else load
        return None

    def quiet_share(self) -> float:
        """To the nearest bin, and by each slice's higher load."""
        floor = self.floor()
        if floor is None:
            return 0
        near = (
            n
            for load, n in self.histogram.items()
            if max(load / floor, floor / load) <= QUIET_FACTOR
        )
        return sum(near) / self.slices


def _loads(probes: Probes) -> list[tuple[float, float]]:
    """Each slice's lower and higher. Each side has its own chain, since the clock rate can move."""
    scale = CHAIN_OPERATIONS / WIDE_OPERATIONS
    sides = zip(
        map(truediv, probes.wide_before, probes.chain_before),
        map(truediv, probes.wide_after, probes.chain_after),
        strict=True,
    )
    return [(a * scale, b * scale) if a < b else (b * scale, a * scale) for a, b in sides]
