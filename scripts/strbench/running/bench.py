"""The two kinds of process: one that calibrates a group, and one that times it."""

import random
from dataclasses import dataclass, field, replace
from itertools import groupby
from statistics import fmean, median

from strbench.results.catalogue import REGION_OVER, Catalogue
from strbench.results.codec import decode
from strbench.results.plan import Cell, Group, Profile
from strbench.results.run import Machine
from strbench.results.samples import Calibrated, Calibration, Dropped, Input, Probes, Sweep, Timing
from strbench.running.outcome import Outcome
from strbench.running.worker import Message, Worker
from strbench.runtimes.discovery import Launcher

# A cell that passed calibration is not to time out later because the machine is busy.
_SWEEP_LIMIT_FACTOR = 10
# The worker's own alarm gives some steps four times the limit. The backstop waits for longer.
_BACKSTOP_FACTOR = 5
_BACKSTOP_MARGIN_SECONDS = 60

_COUNTERS = ("cycles", "instructions")
_NO_RESULT = "the worker gave no complete result for it"


@dataclass(frozen=True)
class Bench:
    worker: Worker
    catalogue: Catalogue
    machine: Machine
    profile: Profile
    seed: int
    memory_bytes: int
    files: dict[str, dict[str, str]]
    launchers: dict[str, Launcher] = field(default_factory=dict)  # By the real runtime's name.

    def calibrate(self, group: Group, dropped: list[Dropped]) -> Calibration:
        """Calibrates the cells but for the `dropped`. After a crash it goes on with the rest."""
        lost = {entry.cell: entry for entry in dropped}
        done: dict[Cell, Calibrated] = {}
        found: Input | None = None
        while cells := [cell for cell in group.cells if cell not in done and cell not in lost]:
            request = {
                "command": "calibrate",
                "cells": [vars(cell) for cell in cells],
                "slice_ns": self.profile.slice_ns,
            }
            outcome = self._serve(group, request, cells, self.profile.limit_seconds, None)
            found = decode(Input, outcome.input) if outcome.input else found
            for cell in cells:
                if cell in outcome.dropped:
                    continue
                if rows := outcome.rows[cell]:
                    done[cell] = decode(Calibrated, rows[0])
                elif outcome.finished:
                    outcome.drop(cell, "failed", _NO_RESULT)
            lost |= outcome.dropped
        return Calibration(
            group=group.name, input=found, cells=list(done.values()), dropped=list(lost.values())
        )

    def sweep(self, group: Group, number: int, cells: list[Calibrated], reference: str) -> Sweep:
        """Each ISA gets a process of its own.

        In a shared one, a contender's calls to its kernels would have a target for each ISA, which
        some CPUs predict more slowly, and those of a contender on one ISA would not.
        """
        shuffler = random.Random(f"{self.seed} {number} {group.name}")
        layout_seed = shuffler.getrandbits(31)
        sweep = Sweep(group=group.name, sweep=number, layout_seed=layout_seed, cells=[])
        request = {"command": "time", "layout_seed": layout_seed, "placement": number}
        for isa in dict.fromkeys(cell.isa for cell in cells):
            slices = self._shuffled_slices([cell for cell in cells if cell.isa == isa], shuffler)
            live = [cell.cell for cell in cells if cell.isa == isa]
            timings, lost = self._time(group, live, request | {"slices": slices}, reference)
            sweep.cells.extend(timings)
            sweep.dropped.extend(map(_as_fault, lost))
        return sweep

    def confinement(self, threaded: bool = False) -> Message:
        """The keys of a request that keep the worker to its CPUs and its memory."""
        pinned = self.machine.pinned_cpu
        # A sanitizer maps terabytes of shadow memory.
        sanitized = "-fsanitize" in self.catalogue.build.flags
        return {
            "cpus": self.machine.allowed_cpus if pinned is None or threaded else [pinned],
            "memory_limit_bytes": None if sanitized else self.memory_bytes,
        }

    def _time(
        self, group: Group, cells: list[Cell], request: Message, reference: str
    ) -> tuple[list[Timing], list[Dropped]]:
        """After a crash it starts again without that cell, since ratios are paired by process."""
        limit = self.profile.limit_seconds * _SWEEP_LIMIT_FACTOR
        lost: dict[Cell, Dropped] = {}
        while live := [cell for cell in cells if cell not in lost]:
            slices = [each for each in request["slices"] if Cell(each["impl"], each["isa"]) in live]
            outcome = self._serve(group, request | {"slices": slices}, live, limit, reference)
            timings = _timings(outcome, live, slices) if outcome.finished else []
            lost |= outcome.dropped
            if outcome.finished:
                return timings, list(lost.values())
        return [], list(lost.values())

    def _shuffled_slices(self, cells: list[Calibrated], shuffler: random.Random) -> list[Message]:
        slices = []
        for number in range(self.profile.rounds):
            entrants = [c for c in cells if number < self.profile.rounds_for(c.iteration_ns)]
            shuffler.shuffle(entrants)
            slices += [
                {"impl": cell.impl, "isa": cell.isa, "iterations": cell.iterations, "round": number}
                for cell in entrants
            ]
        return slices

    def _serve(
        self, group: Group, request: Message, cells: list[Cell], limit: float, reference: str | None
    ) -> Outcome:
        setting = self.confinement(self.catalogue.workload(group.workload).threaded) | {
            "workload": group.workload,
            "params": group.params,
            "seed": self.seed,
            "allocator": self.catalogue.build.allocator.removeprefix(REGION_OVER),
            "region": self.catalogue.build.on_region,
            "limit_seconds": limit,
        }
        backstop = limit * _BACKSTOP_FACTOR + _BACKSTOP_MARGIN_SECONDS
        transcript = self._worker_for(group, cells).serve(request | setting | self.files, backstop)
        return Outcome(transcript, cells, limit, reference)

    def _worker_for(self, group: Group, cells: list[Cell]) -> Worker:
        isa, *others = {cell.isa for cell in cells}
        tunables = self.catalogue.isa(isa).libc_tunables
        if others or not tunables or not self.catalogue.workload(group.workload).holds_libc:
            return self.worker
        return replace(self.worker, libc_tunables=tunables)


def _timings(outcome: Outcome, cells: list[Cell], slices: list[Message]) -> list[Timing]:
    """Drops each cell whose rows are not exactly the slices that were asked for."""
    positions: dict[Cell, list[int]] = {cell: [] for cell in cells}
    asked: dict[Cell, list[tuple[int, int]]] = {cell: [] for cell in cells}
    for number, entries in groupby(slices, lambda entry: entry["round"]):
        for position, entry in enumerate(entries):
            cell = Cell(entry["impl"], entry["isa"])
            positions[cell].append(position)
            asked[cell].append((number, entry["iterations"]))

    timings = []
    for cell in cells:
        rows = outcome.rows[cell]
        if [(row["round"], row["iterations"]) for row in rows if row["ns"]] != asked[cell]:
            outcome.drop(cell, "failed", _NO_RESULT)
        if cell not in outcome.dropped:
            ns = [rounded(row["ns"]) for row in rows]
            cpu_ns = rounded(fmean(row["cpu_ns"] for row in rows))
            iterations = rows[0]["iterations"]
            timing = Timing(cell.impl, cell.isa, iterations, ns, cpu_ns, positions[cell])
            timings.append(replace(timing, counters=_counters(rows), probes=probes_in(rows)))
    return timings


def probes_in(rows: list[Message]) -> Probes | None:
    """A worker of an earlier release sends none."""
    if not all("probes" in row for row in rows):
        return None
    return Probes(*map(list, zip(*(row["probes"] for row in rows), strict=True)))


def _counters(rows: list[Message]) -> dict[str, float]:
    counts = {name: [row[name] for row in rows if name in row] for name in _COUNTERS}
    return {name: rounded(median(found)) for name, found in counts.items() if found}


def rounded(ns: float) -> float:
    """No two slices agree to more digits than these, and more would not compress."""
    return float(f"{ns:.4g}")


def _as_fault(dropped: Dropped) -> Dropped:
    if dropped.status != "timeout":
        return dropped
    return replace(
        dropped, status="failed", note="hung, though it had passed calibration", at_least_ns=None
    )
