"""How the commands print. A user's text stays text: it is never markup, nor an escape sequence."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

from rich import box
from rich.console import Console, ConsoleOptions, RenderableType
from rich.segment import Segment
from rich.table import Column, Table
from rich.text import Text

# For a character class. They reorder the text around them, or break its line, and show nothing.
LAYOUT_CHARACTERS = "\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069"
_UNSAFE = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f{LAYOUT_CHARACTERS}]")
# Off a terminal, rich would fold tables to 80 columns, which gets in the way of grep.
_PIPE_WIDTH = 1000


def visible(text: str) -> str:
    """Spells out what a terminal would obey, as JSON does. Tabs and line feeds stay."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@contextmanager
def guarded_output() -> Iterator[None]:
    """Whatever is printed within goes through `visible`."""
    out, errors = (cast(TextIO, s and _Guarded(s)) for s in (sys.stdout, sys.stderr))
    with redirect_stdout(out), redirect_stderr(errors):
        yield


class _Guarded:
    def __init__(self, stream: TextIO) -> None:
        self.unguarded = stream

    def write(self, text: str) -> int:
        self.unguarded.write(visible(text))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unguarded, name)


class _Console(Console):
    """Guards the text before it is styled, since rich's own escape sequences must get through."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterable[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=visible(segment.text))

    def render_str(self, text: str, **options: Any) -> Text:
        """Here as well, so that a column is measured as it will be shown."""
        return super().render_str(visible(text), **options)


def make_console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    file = stream.unguarded if isinstance(stream, _Guarded) else None
    console = _Console(file=file, stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    return console


def print_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    headings = (Column(name, overflow="fold") for name in columns)
    table = Table(*headings, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*row)
    make_console().print(table)


def format_duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 1), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def format_bytes(count: int) -> str:
    if count < 2**20:
        return f"{-(-count // 2**10)} KiB"
    return f"{count / 2**30:.1f} GiB" if count >= 2**30 else f"{count >> 20} MiB"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
