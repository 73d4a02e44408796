"""Turns the signals that ask a program to stop into an exception, so that clean-up runs."""

import contextlib
import os
import signal
import sys
import threading
from collections.abc import Iterator
from types import FrameType

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
_RESEND_SECONDS = 0.01

_received: list[int] = []


class Interrupted(KeyboardInterrupt):
    def __init__(self, signal_number: int) -> None:
        super().__init__()
        self.status = 128 + signal_number


def raise_on_stop_signals() -> None:
    def stop(signal_number: int, _frame: FrameType | None) -> None:
        _received.append(signal_number)
        raise Interrupted(signal_number)

    for number in STOP_SIGNALS:
        # Under nohup, a signal stays ignored.
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, stop)


@contextlib.contextmanager
def stoppable() -> Iterator[None]:
    """Raises Interrupted for a stop signal, wherever in the block it lands."""
    handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    usual_hook = sys.unraisablehook

    def resend(lost: "sys.UnraisableHookArgs") -> None:
        """Python drops an exception that is raised in a finaliser, and an import runs many."""
        if isinstance(lost.exc_value, Interrupted):
            threading.Timer(_RESEND_SECONDS, os.kill, (os.getpid(), _received[-1])).start()
        else:
            usual_hook(lost)

    _received.clear()
    try:
        sys.unraisablehook = resend
        raise_on_stop_signals()
        yield
    except Exception:
        # A library that was being imported turns it into an error of its own.
        if _received:
            raise Interrupted(_received[0]) from None
        raise
    finally:
        sys.unraisablehook = usual_hook
        for number, handler in handlers.items():
            signal.signal(number, handler)
