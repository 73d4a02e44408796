"""Gets a checked recording of each program that a plan replays, where the worker can read it."""

import contextlib
import hashlib
import math
import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path

from strbench.errors import LACKS_MEMORY, UsageError, blaming_scratch
from strbench.host.system import without_folders
from strbench.recording.capture import NO_OPERATIONS, capture
from strbench.recording.launch import (
    INTERPRETERS,
    impersonal_environment,
    launch_of,
    users_environment,
)
from strbench.recording.offers import Offer
from strbench.recording.repacking import in_workers_form
from strbench.results.programs import ONE_WIDE, Program, Recording
from strbench.running.worker import Worker

_TEXT_CHARACTERS = 40_000
_LIBRARY_MISSING = 77
_SHIPPED_SECONDS = 120
_NOTICE_SECONDS = 10
_MOST_AT_ONCE = 8
# Checking the largest recording that the format allows takes minutes.
LOADING_SECONDS = 1800


class _Unrecordable(Exception):
    pass


@dataclass(frozen=True)
class _Inspection:
    about: dict[str, str]
    end: str
    timed_operations: int
    timed_counts: dict[str, int]
    unseen_share: float


@dataclass(frozen=True)
class _Text:
    text: str


@dataclass
class Studio:
    worker: Worker
    scratch: Path
    seed: int
    corpora: Mapping[str, str]  # As a request to the worker has them.
    ruby: str | None
    paths: dict[str, Path] = field(default_factory=dict)  # By the program's name.
    _stopping: threading.Event = field(default_factory=threading.Event)

    def prepare(self, offers: Sequence[Offer], kept: Mapping[str, bytes]) -> list[Program]:
        """`kept` has an earlier run's recordings. A fault in a user's own program is an error."""
        own = [offer for offer in offers if offer.program.is_own]
        ready = {offer: self._prepared(offer, kept) for offer in own}
        shipped = [offer for offer in offers if offer not in ready]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_AT_ONCE)) as pool:
            try:
                ready |= zip(
                    shipped, pool.map(lambda o: self._prepared(o, kept), shipped), strict=True
                )
            finally:
                self._stopping.set()
        return [ready[offer] for offer in offers]

    def _prepared(self, offer: Offer, kept: Mapping[str, bytes]) -> Program:
        with blaming_scratch(f"the recording of {offer.program.file}"):
            return self._obtained(offer, kept)

    def _obtained(self, offer: Offer, kept: Mapping[str, bytes]) -> Program:
        program = offer.program
        path = Path(tempfile.mkdtemp(dir=self.scratch), "recording")
        try:
            if program.name in kept:
                path.write_bytes(kept[program.name])
            elif not offer.path:
                raise _Unrecordable("this strbench does not ship it")
            elif not program.is_own:
                self._record_shipped(offer.path, program.text or "", path)
            elif offer.interpreter:
                _record_own(offer.path, path)
            else:
                # Checked first, so that a large file of another kind is refused and not copied.
                recording = self._inspected(given := in_workers_form(_regular(offer.path), path))
                if given != path:
                    shutil.copyfile(given, path)
                self.paths[program.name] = path
                return replace(program, recording=_with_checksum(recording, path))
            recording = _with_checksum(self._inspected(path), path)
        except _Unrecordable as fault:
            if program.is_own:
                raise UsageError(f"{offer.path or program.file}: {fault}") from None
            return replace(program, absent=without_folders(f"not recorded: {fault}"))
        self.paths[program.name] = path
        return replace(program, recording=recording)

    def _inspected(self, path: Path) -> Recording:
        request = {"command": "inspect_recording", "path": str(path.absolute())}
        try:
            found = self.worker.ask(_Inspection, request, LOADING_SECONDS)
        except UsageError as error:
            raise _Unrecordable(_explained(str(error))) from None
        if not found.timed_operations:
            raise _Unrecordable("it has no string operation after its set-up")
        runtime = found.about.get("runtime", "")[:80]
        counts, unseen = found.timed_counts, round(found.unseen_share, 4)
        return Recording("", runtime, found.end, found.timed_operations, counts, unseen)

    def _record_shipped(self, script: Path, text: str, path: Path) -> None:
        interpreter = self.ruby if script.suffix == ".rb" else sys.executable
        if not interpreter:
            raise _Unrecordable("ruby is not installed")
        deadline = time.monotonic() + _SHIPPED_SECONDS

        def watch(process: subprocess.Popen[bytes]) -> None:
            if self._stopping.is_set() or time.monotonic() > deadline:
                process.kill()

        launch = launch_of([interpreter, str(script)], impersonal_environment())
        with tempfile.TemporaryFile() as given, tempfile.TemporaryFile() as errors:
            given.write(self._text(text).encode())
            given.seek(0)
            streams = {"stdin": given, "stdout": subprocess.DEVNULL, "stderr": errors}
            status = capture(launch, path, watch, **streams).status
            errors.seek(0)
            complaint = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        if status == _LIBRARY_MISSING:
            raise _Unrecordable("its library is not installed")
        if status != 0:
            raise _Unrecordable(complaint[:200] or f"it ended with status {status}")

    def _text(self, name: str) -> str:
        request = {"command": "text", "size": _TEXT_CHARACTERS, "seed": self.seed}
        request |= {"text": "ascii" if name == ONE_WIDE else name, "corpora": self.corpora}
        text = self.worker.ask(_Text, request).text
        middle = len(text) // 2
        return f"{text[:middle]}\u2019{text[middle + 1 :]}" if name == ONE_WIDE else text


def _record_own(script: Path, path: Path) -> None:
    """Its output would be lost among the run's. Its errors are the user's to see."""
    launch = launch_of([str(_regular(script))], users_environment())
    due = time.monotonic() + _NOTICE_SECONDS

    def watch(_: subprocess.Popen[bytes]) -> None:
        nonlocal due
        if time.monotonic() > due:
            due = math.inf
            print(
                f"Still waiting for {script.name} to end. If it never does, stop this "
                "run, and use `strbench record`, which keeps what it has when you interrupt it",
                file=sys.stderr,
            )

    captured = capture(launch, path, watch, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    if captured.status != 0:
        raise _Unrecordable(
            f"it ended with status {captured.status}. To time it as far as it gets, or to give it "
            "arguments or input, use `strbench record`"
        )
    if not captured.has_operations:
        raise _Unrecordable(NO_OPERATIONS)


def _explained(complaint: str) -> str:
    if complaint.endswith("bad_alloc"):
        return f"it {LACKS_MEMORY}"
    if complaint.endswith("not a strbench recording"):
        return f"{complaint}. A script's name must end in {' or '.join(INTERPRETERS)}"
    return complaint


def _regular(path: Path) -> Path:
    with contextlib.suppress(OSError):
        if path.is_file():
            return path
    raise _Unrecordable("it is not a file" if path.exists() else "there is no such file")


def _with_checksum(recording: Recording, path: Path) -> Recording:
    with path.open("rb") as file:
        return replace(recording, sha256=hashlib.file_digest(file, "sha256").hexdigest())
