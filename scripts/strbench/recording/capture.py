"""Runs a program under its recorder, and saves the lines that come down the pipe."""

import os
import select
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from strbench.errors import UsageError
from strbench.recording.launch import Launch
from strbench.recording.saving import MOST_OPERATIONS, Saver

NO_OPERATIONS = (
    "the program did no string operation, or Python's -I, -E or -S kept the recorder from loading"
)
# How soon a program's end is noticed if a child holds the pipe.
_PAUSE_SECONDS = 0.5
# `kill -9` of this process loses the lines that it has not saved. But each save packs the last
# member again, so saving gets only this share of the time.
_SAVING_SHARE = 0.1
_CHUNK_BYTES = 1 << 16
# Lets lines gather in the pipe. Waking this process for each one would slow the program.
_GATHER_SECONDS = 0.001


@dataclass(frozen=True)
class Captured:
    status: int  # Negative for a signal.
    has_operations: bool  # If not, there is no file.
    at_limit: bool


def capture(
    launch: Launch,
    path: Path,
    watch: Callable[[subprocess.Popen[bytes]], None] = lambda _: None,
    **options: Any,
) -> Captured:
    """`watch` is called as the program starts, and now and then after. `options` are Popen's."""
    try:
        file = path.open("xb")
    except FileExistsError:
        raise UsageError(f"{path} exists, and a recording never overwrites anything") from None
    saver = Saver(file)
    try:
        with file:
            status = _run(launch, saver, watch, options)
            saver.save(status)
    except OSError as error:
        raise OSError(error.errno, error.strerror, error.filename or str(path)) from None
    finally:
        if not saver.has_operations:
            path.unlink()
    return Captured(status, saver.has_operations, saver.at_limit)


def _run(
    launch: Launch,
    saver: Saver,
    watch: Callable[[subprocess.Popen[bytes]], None],
    options: dict[str, Any],
) -> int:
    reading, writing = os.pipe()
    environment = launch.environment | {
        "STRBENCH_RECORDING_FD": str(writing),
        "STRBENCH_RECORDING_LIMIT": str(MOST_OPERATIONS),
    }
    if options.get("close_fds", True):
        options = options | {"pass_fds": [writing]}
    else:
        os.set_inheritable(writing, True)
    with os.fdopen(reading, "rb", buffering=0) as pipe:
        try:
            process: subprocess.Popen[Any] = subprocess.Popen(
                launch.command, env=environment, **options
            )
        finally:
            os.close(writing)
        try:
            watch(process)
            watch_due = time.monotonic() + _PAUSE_SECONDS
            save_due, unsaved = 0.0, False
            while True:
                # Asked first, so that nothing can be written between an empty pipe and the end.
                ended = process.poll() is not None
                wait = max(save_due - time.monotonic(), 0) if unsaved else _PAUSE_SECONDS
                if select.select([pipe], [], [], 0 if ended else wait)[0]:
                    if not (chunk := pipe.read(_CHUNK_BYTES)):
                        break
                    saver.add(chunk)
                    unsaved = True
                    if len(chunk) < _CHUNK_BYTES // 4:
                        time.sleep(_GATHER_SECONDS)
                elif ended:
                    break
                if unsaved and (began := time.monotonic()) >= save_due:
                    saver.save()
                    save_due, unsaved = began + (time.monotonic() - began) / _SAVING_SHARE, False
                if time.monotonic() > watch_due:
                    watch(process)
                    watch_due = time.monotonic() + _PAUSE_SECONDS
            saver.save()
        except KeyboardInterrupt:
            process.kill()
            raise
        finally:
            # If the disk is full, the program finds the pipe closed and goes on unrecorded.
            pipe.close()
            status = process.wait()
    return status
