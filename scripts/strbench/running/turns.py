"""Times the cells of one real runtime's process in turns, between probes of the core.

A cell's turn opens with a slice that is not counted. That refills the caches, and pays for any
garbage of the cell before which the runtime sweeps lazily. A collection falls in the slice whose
allocation set it off, so over many slices each cell bears its own share.
"""

import contextlib
import math
import random
import signal
from collections import defaultdict
from dataclasses import dataclass
from pathlib import PurePath
from statistics import fmean

from strbench.host import system
from strbench.results.plan import Cell, Pace
from strbench.results.samples import Timing
from strbench.running.bench import Bench, probes_in, rounded
from strbench.running.worker import Message
from strbench.runtimes.process import Killed, PortProcess
from strbench.runtimes.trial import PATIENCE_SECONDS, Warm

_ROUNDS = 6
# With fewer, too much of the time would go to the slices that are not counted.
_LEAST_IN_TURN = 3
_LAST_WORDS_SECONDS = 1.0


@dataclass(frozen=True, eq=False)
class Entrant:
    cell: Cell
    warm: Warm
    pace: Pace

    @property
    def iterations(self) -> int:
        return math.ceil(self.pace.slice_ns / self.warm.iteration_ns)

    @property
    def slices(self) -> int:
        """Long iterations get more time than the pace asks for, but fewer slices."""
        fitting = round(self.pace.timed_ns / (self.iterations * self.warm.iteration_ns))
        return max(fitting, min(_ROUNDS, self.pace.timed_ns // self.pace.slice_ns))

    def turns(self, shuffler: random.Random) -> list[int]:
        """How many of its slices each round has."""
        turns = min(_ROUNDS, max(self.slices // _LEAST_IN_TURN, 1))
        counts = [len(range(number, self.slices, turns)) for number in range(turns)]
        return shuffler.sample(counts + [0] * (_ROUNDS - turns), _ROUNDS)


class Stopped(Exception):
    """The port ended or hung in this entrant's turn."""

    def __init__(self, entrant: Entrant, cause: BaseException) -> None:
        self.entrant, self.cause = entrant, cause


def take_turns(
    bench: Bench, port: PortProcess, entrants: list[Entrant], shuffler: random.Random
) -> dict[Entrant, Timing]:
    # Each slice's entrant, and its place in its round, or None if it is not counted.
    order: list[tuple[Entrant, int | None]] = []
    turns = {each: each.turns(shuffler) for each in entrants}
    for number in range(_ROUNDS):
        for place, each in enumerate(shuffler.sample(entrants, len(entrants))):
            if count := turns[each][number]:
                order += [(each, None), *[(each, place)] * count]

    limit = PATIENCE_SECONDS + bench.profile.limit_seconds
    request = bench.confinement() | {
        "command": "conduct",
        "pipes": port.pipes,
        "commands": [f"{each.warm.command} {each.iterations}" for each, _ in order],
        "limit_seconds": limit,
    }
    with _on_the_probed_core(bench, port):
        transcript = bench.worker.serve(request, 2 * limit)
    if transcript.status == -signal.SIGKILL:
        raise Killed("the worker that timed it was killed")
    if len(rows := transcript.messages) < len(order):
        raise Stopped(order[len(rows)][0], port.ending(_LAST_WORDS_SECONDS))

    counted: defaultdict[Entrant, list[Message]] = defaultdict(list)
    for (each, position), row in zip(order, rows, strict=True):
        if position is not None:
            counted[each].append(row | {"position": position})
    return {each: _timing(each, own) for each, own in counted.items()}


def _on_the_probed_core(bench: Bench, port: PortProcess) -> contextlib.AbstractContextManager[None]:
    """Only the thread that does the work. Compilers and collectors keep the other CPUs."""
    if bench.machine.pinned_cpu is None:
        return contextlib.nullcontext()
    thread = PurePath(port.ask("thread", seconds=PATIENCE_SECONDS)).name
    return system.pinning(int(thread), bench.machine.pinned_cpu)


def _timing(entrant: Entrant, rows: list[Message]) -> Timing:
    cell, iterations = entrant.cell, entrant.iterations
    ns = [rounded(max(int(row["answer"]), 1) / iterations) for row in rows]
    positions = [row["position"] for row in rows]
    return Timing(
        cell.impl, cell.isa, iterations, ns, rounded(fmean(ns)), positions, probes=probes_in(rows)
    )
