"""Writes the lines of the recording, for one observer at a time."""

from __future__ import annotations

import atexit
import os
import sys
from _thread import RLock
from io import BufferedWriter, FileIO

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

recording = False
_file: BufferedWriter
_operations_left = 0
_lock = RLock()
_busy = False
_muted = False


class Unrecordable(Exception):
    """The format cannot express this operation, so it is left out."""


def begin(descriptor: int, limit: int) -> None:
    global recording, _file, _operations_left
    os.set_inheritable(descriptor, False)
    _file = BufferedWriter(FileIO(descriptor, "w", closefd=False))
    _file.write(b"strbench-recording 1\nabout language python\n")
    _file.write(b"about runtime CPython %d.%d.%d\n" % sys.version_info[:3])
    recording, _operations_left = True, limit
    _flush()

    def leave_to_the_parent() -> None:
        global recording
        if recording:
            recording = False
            _file.raw.close()  # So that lines in the buffer are not written a second time.
            os.close(descriptor)

    os.register_at_fork(after_in_child=leave_to_the_parent)
    atexit.register(note, _finish)


def note(observer: Callable[..., object], /, *arguments: Any) -> None:
    """Runs an observer. Only observers may write lines or use `values`."""
    global _busy
    if not recording or _muted:
        return
    with _lock:
        # A signal handler or a destructor can run in the middle of an observer.
        if _busy:
            return
        try:
            _busy = True
            observer(*arguments)
        except (Unrecordable, RecursionError):
            pass
        finally:
            _busy = False


def would_note() -> bool:
    if not recording:  # In a child, the lock may belong to a thread that was not copied.
        return False
    with _lock:
        return not _busy


def unnoted(function: Callable[..., Any], /, *arguments: Any) -> Any:
    """Does the recorder's own work, which may call rewritten code."""
    global _busy
    if not recording:
        return function(*arguments)
    with _lock:
        was_busy = _busy
        try:
            _busy = True
            return function(*arguments)
        finally:
            _busy = was_busy


def muted(function: Callable[..., Any]) -> Callable[..., Any]:
    """While it runs, no thread is recorded. Unlike in `unnoted`, modules are still rewritten."""

    def run(*arguments: Any, **keywords: Any) -> Any:
        global _muted
        was_muted, _muted = _muted, True
        try:
            return function(*arguments, **keywords)
        finally:
            _muted = was_muted

    return run


def write(line: str) -> None:
    global recording, _operations_left
    if not recording:
        raise Unrecordable
    _operations_left -= 1
    try:
        _file.write(line.encode())
        # At once, since no code of ours runs after a crash, or a signal that has no handler.
        _file.flush()
        if _operations_left <= 0:
            _file.write(b"end limit\n")
            _finish()
    except OSError as error:
        _give_up(error)


def conceal(error: BaseException) -> None:
    """Takes the recorder's frames off the top of a traceback. A bare `raise` keeps them off."""
    entry = error.__traceback__
    while entry and entry.tb_frame.f_globals.get("__package__") == __package__:
        entry = entry.tb_next
    error.__traceback__ = entry


def concealed(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*arguments: Any, **keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except BaseException as error:
            conceal(error)
            raise

    return run


def _flush() -> None:
    try:
        _file.flush()
    except OSError as error:
        _give_up(error)


def _give_up(error: OSError) -> None:
    """The pipe is gone, and the program goes on. An error with no number is a signal handler's."""
    global recording
    if error.errno is None:
        raise error
    recording = False
    _file.raw.close()


def _finish() -> None:
    global recording
    recording = False
    _flush()
