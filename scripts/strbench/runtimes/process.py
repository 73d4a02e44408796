"""A running port, which answers one command a line. docs/runtimes.md has the protocol."""

import contextlib
import os
import select
import signal
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

from strbench.host import system
from strbench.host.interruption import STOP_SIGNALS, Interrupted
from strbench.runtimes.languages import languages

# A runtime may print lines of its own, so an answer is marked.
_ANSWER = b"= "
_TOOL_SECONDS = 300


class PortError(Exception):
    """A port could not be built, or ended, or gave an answer that makes no sense."""


class Silence(PortError):
    """A port did not answer in time."""


class Killed(PortError):
    """Something else on the machine killed a port, or the worker that was timing it."""


def environment() -> dict[str, str]:
    """One for all languages, since an engine of one may run on another's, as JRuby does."""
    tuning = tuple(prefix for language in languages().values() for prefix in language.tuning)
    kept = {name: value for name, value in os.environ.items() if not name.startswith(tuning)}
    return kept | {k: v for each in languages().values() for k, v in each.environment.items()}


def complaint_in(errors: str) -> str:
    """A stack trace has the cause at its top, or in Node under the line of source."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    causes = [line for line in lines if "error" in line.lower() or "exception" in line.lower()]
    return [*causes, *lines, "it gave no reason"][0][:200]


def run_tool(*command: str | Path) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env=environment(),
            timeout=_TOOL_SECONDS,
        )
    except OSError as error:
        raise PortError(f"it cannot be started: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise PortError("it hung, and was killed") from None
    if done.returncode != 0:
        raise PortError(complaint_in(done.stderr + done.stdout))
    return done.stdout


class PortProcess:
    def __init__(self, command: Sequence[str]) -> None:
        self._errors = system.scratch_file()
        self._unread = bytearray()
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._errors,
                # A group of its own, so that `close` also ends whatever a wrapper script started.
                start_new_session=True,
                preexec_fn=system.bind_to_parent,
                env=environment(),
            )
        except OSError as error:
            self._errors.close()
            raise PortError(f"it cannot be started: {error.strerror}") from None

    def ask(self, *words: object, seconds: float) -> str:
        assert self._process.stdin is not None
        deadline = time.monotonic() + seconds
        # If it has ended, reading finds out why.
        with contextlib.suppress(BrokenPipeError):
            self._process.stdin.write(f"{' '.join(map(str, words))}\n".encode())
            self._process.stdin.flush()
        while not (line := self._read_line(deadline)).startswith(_ANSWER):
            pass
        return line.removeprefix(_ANSWER).decode(errors="replace")

    @property
    def pipes(self) -> list[int]:
        """Its input and its output, for another process to ask it in this one's place."""
        assert self._process.stdin and self._process.stdout
        return [self._process.stdin.fileno(), self._process.stdout.fileno()]

    def close(self) -> None:
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        with contextlib.suppress(BrokenPipeError):
            self._process.__exit__(None, None, None)
        self._process.wait()
        self._errors.close()

    def _read_line(self, deadline: float) -> bytearray:
        assert self._process.stdout is not None
        searched = 0
        while (end := self._unread.find(b"\n", searched)) < 0:
            searched = len(self._unread)
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._process.stdout], [], [], left)[0]:
                raise Silence("it hung, and was killed")
            if not (chunk := os.read(self._process.stdout.fileno(), 1 << 20)):
                raise self.ending(left)
            self._unread += chunk
        line, self._unread = self._unread[:end], self._unread[end + 1 :]
        return line

    def ending(self, seconds: float) -> BaseException:
        """Why it no longer answers, if it ends within this time."""
        try:
            status = self._process.wait(seconds)
        except subprocess.TimeoutExpired:
            return PortError("it hung or closed its output, and was killed")
        if -status in STOP_SIGNALS:
            return Interrupted(-status)
        self._errors.seek(0)
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        complaint = complaint_in(self._errors.read().decode(errors="replace"))
        kind = Killed if status == -signal.SIGKILL else PortError
        return kind(f"it ended ({cause}): {complaint}")
