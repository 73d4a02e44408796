"""Reads one process's events, and pins whatever went wrong on the cell that caused it."""

import signal
from collections import defaultdict
from typing import Literal

from strbench.errors import UsageError
from strbench.host.system import without_folders
from strbench.results.plan import Cell
from strbench.results.samples import Dropped
from strbench.running.worker import Message, Transcript

_STEPS = {
    "prepare": "while preparing",
    "iterate": "in its first iteration",
    "measure": "while measured",
}


class Outcome:
    def __init__(
        self, transcript: Transcript, cells: list[Cell], limit_seconds: float, reference: str | None
    ) -> None:
        """Without a `reference`, the right digest comes from the process's own `input` event."""
        self.input: Message | None = None
        self.rows: dict[Cell, list[Message]] = defaultdict(list)
        self.dropped: dict[Cell, Dropped] = {}
        self.finished = transcript.status == 0

        known = set(cells)
        running: Message | None = None
        for message in transcript.messages:
            cell = Cell(message.get("impl", ""), message.get("isa", ""))
            event = message.get("event")
            if event == "input":
                self.input, reference = message, message["reference"]
            elif cell not in known:
                continue
            elif event == "start":
                running = message
            elif event in ("skipped", "failed"):
                self.drop(cell, event, message["note"])
            elif message["digest"] != reference:
                note = f"wrong output: digest {message['digest']}, expected {reference}"
                self.drop(cell, "failed", note, digest=message["digest"])
            else:
                self.rows[cell].append(message)

        if self.finished:
            return
        if running:
            cell = Cell(running["impl"], running["isa"])
            self._blame(cell, transcript, running["step"], limit_seconds)
        elif transcript.status == 2:
            raise UsageError(f"the worker refused a request: {transcript.complaint}")
        else:
            for cell in cells:
                self._blame(cell, transcript, None, limit_seconds)

    def drop(
        self,
        cell: Cell,
        status: Literal["failed", "timeout", "skipped"],
        note: str,
        *,
        at_least_ns: float | None = None,
        digest: str | None = None,
    ) -> None:
        """A cell's first trouble is the one that is kept."""
        dropped = Dropped(cell.impl, cell.isa, status, without_folders(note), at_least_ns, digest)
        self.dropped.setdefault(cell, dropped)

    def _blame(self, cell: Cell, ending: Transcript, step: str | None, limit: float) -> None:
        when = _STEPS.get(step or "", "while the input was made")
        if ending.status is None:
            self.drop(cell, "failed", f"hung {when}, and was killed")
        elif ending.status == -signal.SIGALRM:
            if step == "iterate":
                note = f"one iteration takes over {limit:g} s; --time-limit allows more"
                self.drop(cell, "timeout", note, at_least_ns=limit * 1e9)
            else:
                self.drop(cell, "timeout", f"ran out of time {when}; --time-limit allows more")
        else:
            status = ending.status
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            detail = f": {ending.complaint}" if ending.complaint else ""
            self.drop(cell, "failed", f"crashed {when} ({cause}){detail}")
