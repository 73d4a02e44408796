"""One cell in one process of a real runtime: warm up, time, check the output, and weigh."""

import base64
import math
import time
import zlib
from dataclasses import dataclass
from statistics import median

from strbench.results.catalogue import Workload
from strbench.results.plan import Cell, Pace
from strbench.results.samples import PortTiming
from strbench.runtimes.languages import languages
from strbench.runtimes.process import PortProcess, Silence

# Warming up is watched in windows: this many to the least warm-up, which may be stretched so far.
_WINDOWS = 10
_MOST_WARM_UP_FACTOR = 10
_STILL_IMPROVING = 0.95
# Beyond the limit itself, a command may have to wait for the runtime to start, or to compile.
PATIENCE_SECONDS = 30
# Where the heap is weighed whole, so many results are held that its noise is under a byte each.
_WEIGHED_BYTES = 16 << 20
_MOST_WEIGHED = 1 << 15
_LAP_PASSES = 15
_MOST_COUNTED = 100


@dataclass(frozen=True)
class PortInput:
    texts: dict[str, list[str]]
    numbers: dict[str, list[int]]
    output_bytes: int
    reference: str


@dataclass(frozen=True)
class Export:
    """The worker's answer to `export`."""

    inputs: list[PortInput]
    memory_bytes: int = 0
    unsupported: str = ""


@dataclass(frozen=True)
class Warm:
    command: str  # The number of iterations completes it.
    spent_ns: int
    iteration_ns: float


class TooSlow(Exception):
    """An iteration takes longer than the limit."""


class WrongOutput(Exception):
    def __init__(self, digest: str, reference: str) -> None:
        super().__init__(f"wrong output: digest {digest}, expected {reference}")
        self.digest = digest


@dataclass(frozen=True)
class Trial:
    port: PortProcess
    cell: Cell
    language: str
    heap_mib: int | None
    workload: Workload
    limit_seconds: float

    def run(self, inputs: list[PortInput], pace: Pace) -> PortTiming:
        """Times the first input in one stretch. The others give other answers, and are checked."""
        slot = self.prepare(inputs[0])
        warm = self.warm_up(f"time {slot}", pace.warm_up_ns)
        iterations = math.ceil(pace.timed_ns / warm.iteration_ns)
        ns = self._time(warm.command, iterations, pace.timed_ns) / iterations
        return self.finish(slot, inputs, warm, iterations, ns)

    def prepare(self, source: PortInput) -> str:
        """Returns the slot in which the port keeps the work."""
        for name, texts in source.texts.items():
            self._ask("texts", name, *(base64.b64encode(text.encode()).decode() for text in texts))
        for name, numbers in source.numbers.items():
            self._ask("numbers", name, *numbers)
        return self._ask("prepare", self.workload.name, source.output_bytes)

    def warm_up(self, command: str, least_ns: float) -> Warm:
        """Goes on while the code gets faster."""
        try:
            # The first iteration may also load code, so the limit is for the second.
            self._time(command, 1)
            spent = self._lasting(command, 1)
        except Silence:
            raise TooSlow from None
        if spent > self.limit_seconds * 1e9:
            raise TooSlow

        window_ns = least_ns / _WINDOWS
        paces = [float(spent)]
        while spent < least_ns or (_improving(paces) and spent < least_ns * _MOST_WARM_UP_FACTOR):
            iterations = math.ceil(window_ns / paces[-1])
            ns = self._lasting(command, iterations, window_ns)
            spent += ns
            paces.append(ns / iterations)
        return Warm(command, spent, median(paces[-3:]))

    def finish(
        self, slot: str, inputs: list[PortInput], warm: Warm, iterations: int, ns: float
    ) -> PortTiming:
        """Checks and weighs what has been timed, and frees its slot."""
        timed, *checked = inputs
        self._check(slot, timed)
        timing = PortTiming(
            self.cell.impl,
            self.cell.isa,
            iterations,
            float(f"{ns:.7g}"),
            warm.spent_ns,
            timed.reference,
            self._allocated_bytes(slot, min(iterations // _WINDOWS + 1, _MOST_COUNTED)),
            self._retained_bytes(slot, timed),
            self._metrics(slot),
        )
        self._ask("drop", slot)
        # Last, since other inputs would change what the compiler knows of the code.
        for other in checked:
            self.check_once(self.prepare(other), other)
        return timing

    def check_once(self, slot: str, source: PortInput) -> None:
        """Runs an iteration, checks it, and frees the slot."""
        self._time(f"time {slot}", 1)
        self._check(slot, source)
        self._ask("drop", slot)

    def _ask(self, *words: object, expected_ns: float = 0) -> str:
        seconds = PATIENCE_SECONDS + self.limit_seconds + expected_ns / 1e9
        return self.port.ask(*words, seconds=seconds)

    def _time(self, command: str, iterations: int, expected_ns: float = 0) -> int:
        return max(int(self._ask(command, iterations, expected_ns=expected_ns)), 1)

    def _lasting(self, command: str, iterations: int, expected_ns: float = 0) -> int:
        """With a replay's set-up, which is redone for each iteration outside the port's timer."""
        started = time.monotonic_ns()
        ns = self._time(command, iterations, expected_ns)
        return time.monotonic_ns() - started if self.workload.replays else ns

    def _check(self, slot: str, source: PortInput) -> None:
        text, _, numbers = self._ask("output", slot).partition(" ")
        digest = f"{zlib.crc32(base64.b64decode(text) + numbers.encode()):08x}"
        if digest != source.reference:
            raise WrongOutput(digest, source.reference)

    def _allocated_bytes(self, slot: str, iterations: int) -> int | None:
        if not languages()[self.language].counts_allocations:
            return None
        return round(int(self._ask("allocated", slot, iterations)) / iterations)

    def _retained_bytes(self, slot: str, source: PortInput) -> int | None:
        if self.workload.focus != "memory" and not self.workload.replays:
            return None
        characters = sum(len(text) for texts in source.texts.values() for text in texts)
        copies = min(_WEIGHED_BYTES // (2 * characters) + 1, _MOST_WEIGHED)
        answer = self._ask("weigh", slot, 1 if self.workload.replays else copies)
        return max(round(float(answer)), 0) if answer else None

    def _metrics(self, slot: str) -> dict[str, float]:
        metrics: dict[str, float] = {}
        if self.heap_mib:
            metrics["heap_mib"] = self.heap_mib
        if self.workload.focus not in ("time", "memory"):
            metrics[self.workload.focus] = float(self._ask("metric", slot))
        if self.workload.laps:
            # As the worker does: each operation's median over several passes, by nearest rank.
            passes = [map(int, self._ask("laps", slot).split()) for _ in range(_LAP_PASSES)]
            laps = sorted(map(median, zip(*passes, strict=True)))
            for percent in (50, 99):
                metrics[f"p{percent}_ns"] = laps[math.ceil(len(laps) * percent / 100) - 1]
        return metrics


def _improving(paces: list[float]) -> bool:
    """Whether the last three windows hold one that is clearly faster than all before them."""
    return len(paces) > 3 and min(paces[-3:]) < _STILL_IMPROVING * min(paces[:-3])
