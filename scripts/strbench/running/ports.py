"""Times the ports that are due in a sweep: all of one runtime's in one fresh process."""

import contextlib
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from strbench.host.system import without_folders
from strbench.planning import forecast
from strbench.results.measurements import GroupResult, Measurements
from strbench.results.plan import Port
from strbench.results.samples import Dropped, PortSweep, PortTiming, Turns
from strbench.running.bench import Bench
from strbench.running.programs import LOADING_SECONDS
from strbench.running.progress import Progress
from strbench.running.turns import Entrant, Stopped, take_turns
from strbench.running.worker import TRIES_WHEN_KILLED
from strbench.runtimes.languages import languages
from strbench.runtimes.process import Killed, PortError
from strbench.runtimes.trial import Export, TooSlow, Trial, WrongOutput

# Work that makes no garbage has no collections to average, and needs only this share of the time.
_NO_GARBAGE_SHARE = 1 / 8
_LOOP_WARM_UP_SHARE = 1 / 4


@dataclass(frozen=True, eq=False)
class _Task:
    result: GroupResult
    port: Port
    export: Export


class _Lost(Exception):
    def __init__(self, task: _Task, dropped: Dropped, *, killed: bool = False) -> None:
        self.task, self.dropped, self.killed = task, dropped, killed


class PortSweeper:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._exports: dict[tuple[str, bool], Export] = {}  # By group, and by `counts_utf16`.

    def sweep(
        self, measurements: Measurements, number: int, progress: Progress
    ) -> Iterator[PortSweep]:
        """The caller adds each to `measurements`, which keeps a dropped cell out of the next."""
        profile = self._bench.profile
        shuffler = random.Random(f"{self._bench.seed} {number}")
        tasks = [
            _Task(result, port, self._export(result, port))
            for result in measurements.groups.values()
            for port in (result.ports[cell].port for cell in result.ports_due(number))
        ]
        outcomes: dict[_Task, PortTiming | Dropped] = {}
        for batch in _batches(tasks, shuffler):
            stage = f"sweep {number % profile.sweeps + 1}/{profile.sweeps}"
            progress.show(stage, batch[0].port.impl)
            outcomes |= self._time_batch(batch, shuffler)
            progress.advance(sum(forecast.port_seconds(profile, task.port) for task in batch))

        for name in dict.fromkeys(task.result.group.name for task in tasks):
            own = [each for task, each in outcomes.items() if task.result.group.name == name]
            yield PortSweep(
                group=name,
                sweep=number,
                cells=[each for each in own if isinstance(each, PortTiming)],
                dropped=[each for each in own if isinstance(each, Dropped)],
            )

    def _export(self, result: GroupResult, port: Port) -> Export:
        if not result.input:
            return Export([], unsupported=result.cells[result.group.baseline].note)
        utf16 = languages()[self._bench.launchers[port.impl].runtime.language].counts_utf16
        if (key := (result.group.name, utf16)) not in self._exports:
            request = self._bench.files | {
                "command": "export",
                "workload": result.group.workload,
                "params": result.group.params,
                "seed": self._bench.seed,
                "utf16": utf16,
            }
            self._exports[key] = self._bench.worker.ask(Export, request, LOADING_SECONDS)
        return self._exports[key]

    def _time_batch(
        self, batch: list[_Task], shuffler: random.Random
    ) -> dict[_Task, PortTiming | Dropped]:
        """After a fault it starts again without that cell, since ratios are paired by process."""
        outcomes: dict[_Task, PortTiming | Dropped] = {
            task: Dropped.of(task.port.cell, "skipped", task.export.unsupported)
            for task in batch
            if task.export.unsupported
        }
        kills = 0
        while live := [task for task in batch if task not in outcomes]:
            try:
                outcomes |= self._time_in_one_process(live, shuffler)
            except _Lost as lost:
                kills += lost.killed
                if not lost.killed or kills >= TRIES_WHEN_KILLED:
                    outcomes[lost.task] = lost.dropped
        return outcomes

    def _time_in_one_process(
        self, tasks: list[_Task], shuffler: random.Random
    ) -> dict[_Task, PortTiming]:
        launcher, profile = self._bench.launchers[tasks[0].port.impl], self._bench.profile
        # Each replay keeps its instructions, where other work is done with when its turn ends.
        needed = max(
            sum(task.export.memory_bytes for task in tasks if task.result.workload.replays),
            *(task.export.memory_bytes for task in tasks),
        )
        heap = tasks[0].port.heap_mib or launcher.heap_for(needed)
        with self._blaming(tasks[0]):
            port = launcher.start(heap, citable=profile.citable)
        with contextlib.closing(port):
            language, limit = launcher.runtime.language, profile.limit_seconds
            trials = {
                task: Trial(port, task.port.cell, language, heap, task.result.workload, limit)
                for task in tasks
            }
            sliced = {task: trial for task, trial in trials.items() if task.port.pace.slice_ns}
            timings = self._time_in_turns(sliced, shuffler) if sliced else {}
            # These come last, since weighing and large inputs leave the heap in another state.
            for task in (each for each in tasks if each not in sliced):
                with self._blaming(task):
                    timings[task] = trials[task].run(task.export.inputs, task.port.pace)
            return timings

    def _time_in_turns(
        self, trials: dict[_Task, Trial], shuffler: random.Random
    ) -> dict[_Task, PortTiming]:
        slots: defaultdict[_Task, list[str]] = defaultdict(list)
        # Where data lands depends on the order, so a work and its control must not keep one.
        for task in shuffler.sample([*trials, *trials], 2 * len(trials)):
            with self._blaming(task):
                slots[task].append(trials[task].prepare(task.export.inputs[0]))
            shuffler.shuffle(slots[task])

        entrants: dict[_Task, list[Entrant]] = {}
        for task, trial in trials.items():
            with self._blaming(task):
                entrants[task] = _warmed(trial, task, *slots[task])
        everyone = {each: task for task, own in entrants.items() for each in own}
        try:
            with self._blaming(next(iter(trials))):
                port = next(iter(trials.values())).port
                slices = take_turns(self._bench, port, list(everyone), shuffler)
        except Stopped as stop:
            with self._blaming(everyone[stop.entrant]):
                raise stop.cause from None

        timings = {}
        for task, trial in trials.items():
            turns, inputs = Turns(*(slices[each] for each in entrants[task])), task.export.inputs
            (slot, control), warm = slots[task], entrants[task][0].warm
            iterations = turns.work.iterations * len(turns.work.ns)
            with self._blaming(task):
                timing = trial.finish(slot, inputs, warm, iterations, turns.work.cpu_ns)
                trial.check_once(control, inputs[0])
            timings[task] = replace(timing, turns=turns)
        return timings

    @contextlib.contextmanager
    def _blaming(self, task: _Task) -> Iterator[None]:
        cell, limit = task.port.cell, self._bench.profile.limit_seconds
        try:
            yield
            return
        except TooSlow:
            note = f"one iteration takes over {limit:g} s; --time-limit allows more"
            dropped = replace(Dropped.of(cell, "timeout", note), at_least_ns=limit * 1e9)
        except WrongOutput as error:
            dropped = replace(Dropped.of(cell, "failed", str(error)), digest=error.digest)
        except PortError as error:
            dropped = Dropped.of(cell, "failed", without_folders(str(error)))
            raise _Lost(task, dropped, killed=isinstance(error, Killed)) from None
        except ValueError:
            dropped = Dropped.of(cell, "failed", "it gave an answer that makes no sense")
        raise _Lost(task, dropped)


def _batches(tasks: list[_Task], shuffler: random.Random) -> list[list[_Task]]:
    """A cell that asks about the collector has its heap to itself."""
    batches: defaultdict[object, list[_Task]] = defaultdict(list)
    for task in shuffler.sample(tasks, len(tasks)):
        batches[task if task.port.heap_mib else task.port.impl].append(task)
    return list(batches.values())


def _warmed(trial: Trial, task: _Task, slot: str, control: str) -> list[Entrant]:
    """The work, its control and its loop. The loop runs in the control's slot, and writes there."""
    cell, pace = task.port.cell, task.port.pace
    brief = replace(pace, timed_ns=max(int(pace.timed_ns * _NO_GARBAGE_SHARE), pace.slice_ns))
    counts = task.result.cells[task.result.group.baseline].calibrated
    own = brief if counts and counts.allocations == 0 else pace
    work = trial.warm_up(f"time {slot}", pace.warm_up_ns)
    loop = trial.warm_up(f"bare {control}", pace.warm_up_ns * _LOOP_WARM_UP_SHARE)
    return [
        Entrant(cell, work, own),
        Entrant(cell, replace(work, command=f"time {control}"), own),
        Entrant(cell, loop, brief),
    ]
