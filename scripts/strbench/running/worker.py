"""Starts worker processes and reads what they say. docs/worker.md has the protocol."""

import hashlib
import json
import math
import os
import select
import signal
import subprocess
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from strbench.errors import UsageError
from strbench.host import system
from strbench.host.interruption import STOP_SIGNALS, Interrupted
from strbench.host.system import without_folders
from strbench.results.catalogue import REGION_OVER, Catalogue
from strbench.results.codec import decode
from strbench.results.folder import blaming
from strbench.results.run import Source

T = TypeVar("T")
Message = dict[str, Any]

_QUESTION_SECONDS = 120.0
# They change the defaults of Google Benchmark or of an allocator, and no result would say so.
_TUNING = ("BENCHMARK_", "MALLOC_", "MIMALLOC_")
_LAST_WORDS_SECONDS = 1.0
# SIGKILL comes from outside. Only if it comes every time, as from a cgroup's limit on memory, is a
# cell to blame.
TRIES_WHEN_KILLED = 3
# The build writes it beside the worker.
_SOURCE_FILE = "strbench-source.json"


class OutOfTime(Exception):
    """A worker's deadline has passed."""


@dataclass(frozen=True)
class Transcript:
    messages: list[Message]
    status: int | None  # Negative for a signal. None if it fell silent and was killed.
    complaint: str  # The last line of its standard error.


@dataclass(frozen=True)
class Worker:
    path: Path
    preload: str = ""  # A library for the worker alone.
    modified_ns: int | None = None  # If set, a worker that has been rebuilt since is refused.
    libc_tunables: str = ""
    on_region: bool = False
    deadline: float = math.inf  # By time.monotonic. Then `serve` kills its process, and raises.

    @staticmethod
    def from_environment() -> "Worker":
        name = os.environ.get("STRBENCH_WORKER")
        if not name or not Path(name).is_file():
            raise UsageError(
                f"there is no worker{f' at {name}' if name else ''}. Run `make build`, or name one "
                "in STRBENCH_WORKER"
            )
        return Worker.at(Path(name))

    @staticmethod
    def at(path: Path) -> "Worker":
        return Worker(path.absolute(), modified_ns=path.stat().st_mtime_ns)

    @property
    def runtimes_folder(self) -> Path:
        """Where `make runtimes` puts what is not the system's."""
        return self.path.parent.parent / "runtimes"

    def catalogue(self) -> Catalogue:
        catalogue = self.ask(Catalogue, {"command": "catalogue"})
        build = replace(catalogue.build, flags=without_folders(catalogue.build.flags))
        if self.on_region:
            build = replace(build, allocator=REGION_OVER + build.allocator)
        return replace(catalogue, build=build)

    def source(self) -> Source:
        with self.path.open("rb") as program:
            checksum = hashlib.file_digest(program, "sha256").hexdigest()
        path = self.path.with_name(_SOURCE_FILE)
        with blaming(str(path)):
            stamp = json.loads(system.read_fact(path) or '{"version": "unknown"}')
            return replace(decode(Source, stamp), worker_sha256=checksum)

    def ask(self, schema: type[T], request: Message, seconds: float = _QUESTION_SECONDS) -> T:
        """For the commands that answer with one object."""
        transcript = self.serve(request, seconds)
        if transcript.status != 0 or len(transcript.messages) != 1:
            cause = transcript.complaint or f"status {transcript.status}"
            raise UsageError(f"{self.path} did not answer '{request['command']}': {cause}")
        if "error" in transcript.messages[0]:
            raise UsageError(transcript.messages[0]["error"])
        try:
            return decode(schema, transcript.messages[0])
        except ValueError as error:
            raise UsageError(f"{self.path} does not fit this strbench: {error}") from None

    def serve(self, request: Message, silence_seconds: float) -> Transcript:
        """The worker inherits any descriptors that the request lists under `pipes`.

        One that is killed is started again, unless it may have written to those.
        """
        for _ in range(1 if "pipes" in request else TRIES_WHEN_KILLED):
            transcript = self._serve_once(request, silence_seconds)
            if transcript.status != -signal.SIGKILL:
                break
        return transcript

    def _serve_once(self, request: Message, silence_seconds: float) -> Transcript:
        # Files, not pipes: a pipe would wake this process for every line while the worker times.
        with system.scratch_file() as question, system.scratch_file() as answer:
            question.write(json.dumps(request).encode())
            question.seek(0)
            with subprocess.Popen(
                [self.path, "--serve"],
                stdin=question,
                stdout=answer,
                stderr=subprocess.PIPE,
                # Out of the terminal's reach: Ctrl-Z would stop it, but not its alarm.
                start_new_session=True,
                env=self._environment(),
                pass_fds=request.get("pipes", ()),
            ) as process:
                try:
                    status, errors = _await(process, answer, silence_seconds, self.deadline)
                finally:
                    process.kill()
            # A batch scheduler signals every process of a job. That is no fault of a contender.
            if status is not None and -status in STOP_SIGNALS:
                raise Interrupted(-status)
            # If the whole job is being killed, this process goes too, before it blames a cell.
            if status == -signal.SIGKILL:
                time.sleep(_LAST_WORDS_SECONDS)
            if self.modified_ns not in (None, self.path.stat().st_mtime_ns):
                raise UsageError(f"{self.path} was rebuilt while it was in use")
            answer.seek(0)
            complaint = errors.decode(errors="replace").strip().rpartition("\n")[2].strip()
            return Transcript(_parse(answer), status, complaint)

    def _environment(self) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if not name.startswith(_TUNING)}
        if self.preload:
            kept["LD_PRELOAD"] = f"{self.preload} {kept.get('LD_PRELOAD', '')}".rstrip()
        if self.libc_tunables:
            tunables = (kept.get("GLIBC_TUNABLES"), self.libc_tunables)
            kept["GLIBC_TUNABLES"] = ":".join(filter(None, tunables))
        return kept


def _await(
    process: subprocess.Popen[bytes], answer: BinaryIO, silence_seconds: float, deadline: float
) -> tuple[int | None, bytes]:
    """Sleeps until the worker ends, or until it has written nothing for too long."""
    assert process.stderr is not None
    errors, written = b"", 0
    while (left := deadline - time.monotonic()) > 0:
        if select.select([process.stderr], [], [], min(silence_seconds, left))[0]:
            if not (chunk := os.read(process.stderr.fileno(), 4096)):
                return process.wait(), errors
            errors = (errors + chunk)[-4096:]
        elif left > silence_seconds and written == (written := os.fstat(answer.fileno()).st_size):
            return None, errors
    raise OutOfTime


def _parse(lines: BinaryIO) -> list[Message]:
    """A crash can cut a line short, and a contender can print. What is missing is noticed later."""
    messages = []
    for line in lines:
        try:
            message = json.loads(line)
        except ValueError:
            continue
        if isinstance(message, dict):
            messages.append(message)
    return messages
