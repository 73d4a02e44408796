"""Answers the runner's commands, one a line. docs/runtimes.md has the protocol."""

import base64
import platform
import sys
from pathlib import Path
from time import perf_counter_ns as now

from channels import Input, Sink, Work
from replay import Replay
from strings import WORKLOADS, ErbRequests


class Slot:
    """A workload with its input, and what its last iteration left."""

    def __init__(self, work: Work) -> None:
        self._work, self._sink = work, Sink()
        self._result: object = None

    def time(self, iterations: int) -> int:
        if not isinstance(self._work, Replay):
            return self._time(iterations)
        total = 0
        for _ in range(iterations):
            self._work.prepare()
            total += self._time(1)
        return total

    def _time(self, iterations: int) -> int:
        work, sink, start = self._work, self._sink, now()
        for _ in range(iterations):
            sink.clear()
            self._result = work.run(sink)
        return now() - start

    def bare(self, iterations: int) -> int:
        work, sink, start = self._work, self._sink, now()
        for _ in range(iterations):
            sink.clear()
            work.bare(sink)
        return now() - start

    def output(self) -> str:
        return self._sink.output()

    def weigh(self, _copies: int) -> object:
        """CPython knows each object's size, so one result is enough."""
        if sys.implementation.name != "cpython":
            return ""
        held = self._work.fullest() if isinstance(self._work, Replay) else self._result
        items = {id(each): each for each in held if each} if isinstance(held, list) else {}
        return sum(map(sys.getsizeof, [held, *items.values()]))

    def laps(self) -> str:
        assert isinstance(self._work, ErbRequests)
        self._sink.clear()
        laps = []
        for name in self._work.names:
            start = now()
            self._work.serve(name, self._sink)
            laps.append(now() - start)
        return " ".join(map(str, laps))


class Port:
    def __init__(self) -> None:
        self._input = Input()
        self._slots: dict[str, Slot] = {}
        self._prepared = 0

    def answer(self, command: str, *words: str) -> object:
        if hasattr(Slot, command):
            return getattr(self._slots[words[0]], command)(*map(int, words[1:]))
        return getattr(self, command)(*words) or ""

    def describe(self) -> str:
        version = platform.python_version()
        return f"{sys.implementation.name} {version} {platform.python_implementation()} {version}"

    def thread(self) -> Path:
        return Path("/proc/thread-self").readlink()

    def texts(self, name: str, *items: str) -> None:
        self._input.encoded[name] = [*map(base64.b64decode, items)]

    def numbers(self, name: str, *items: str) -> None:
        self._input.numbers[name] = [*map(int, items)]

    def prepare(self, workload: str, _output_bytes: str) -> str:
        kind = Replay if workload in ("program", "script") else WORKLOADS[workload]
        slot, self._prepared = str(self._prepared), self._prepared + 1
        self._slots[slot] = Slot(kind(self._input))
        return slot

    def drop(self, slot: str) -> None:
        del self._slots[slot]


if __name__ == "__main__":
    port = Port()
    for line in sys.stdin:
        sys.stdout.write(f"= {port.answer(*line.split())}\n")
        sys.stdout.flush()
