"""Draws a document's figures, in several processes if there are enough of them."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from itertools import repeat
from typing import TypeVar

from strbench.errors import UsageError
from strbench.report.charts.canvas import Chart
from strbench.report.document import Document

T = TypeVar("T")

# Beyond the first or below the second, starting a process costs more than its share of the figures.
_MOST_PROCESSES, _LEAST_FIGURES_EACH = 8, 8


def render_figures(document: Document, render: Callable[[Chart, str], T]) -> dict[str, T]:
    """By name. `render` is given each chart and the document's warning."""
    return dict(drawn_figures(document, render))


def drawn_figures(
    document: Document, render: Callable[[Chart, str], T]
) -> Generator[tuple[str, T], None, None]:
    charts = {figure.name: figure.chart for figure in document.figures}
    processes = min(os.cpu_count() or 1, _MOST_PROCESSES, len(charts) // _LEAST_FIGURES_EACH)
    if processes < 2:
        yield from ((name, render(chart, document.warning)) for name, chart in charts.items())
        return
    pool = ProcessPoolExecutor(processes, initializer=_follow_parent)
    try:
        drawn = pool.map(render, charts.values(), repeat(document.warning))
        yield from zip(charts, drawn, strict=True)
    except BrokenExecutor:
        raise UsageError("a process that drew figures was killed. Is memory short?") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A signal to the whole process group is the parent's to handle, and its end is ours too."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pool ends its processes by SIGTERM, so that one is not ignored.
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
