"""Reads JSON a part at a time. As Python objects, a whole trace takes ten times its size."""

import json
import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

# What fits in so many characters is left to the json module. A longer list or object is walked.
WINDOW = 1 << 16

_SPACE = re.compile(r"[ \t\n\r]*")
_DECODER = json.JSONDecoder()
# The json module blames the start of an escape that is cut short, and a pair takes so much.
_LONGEST_ESCAPE = len(r"\ud83d\ude00")


class NotJsonError(ValueError):
    pass


@dataclass(frozen=True)
class LongList:
    """Can be read once, and only until the next value is asked of what holds it."""

    rest: Iterator[object]

    def __iter__(self) -> Iterator[object]:
        return self.rest


@dataclass(frozen=True)
class _LongObject:
    rest: Iterator[tuple[object, object]]


def members_of(value: object) -> Iterable[tuple[object, object]]:
    """None, unless it is an object."""
    if isinstance(value, dict):
        return value.items()
    return value.rest if isinstance(value, _LongObject) else ()


class JsonStream:
    def __init__(self, pieces: Iterator[str]) -> None:
        self._pieces = (part for piece in pieces for part in _windows(piece))
        self._unread: deque[str] = deque()
        self._text = ""
        self._at = 0
        self._lines_before = self._columns_before = 0
        self._open: list[Iterator[object]] = []  # The long values being read, outermost first.

    def value(self) -> object:
        first = self._peek()
        while True:
            try:
                value, self._at = _DECODER.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if first in ("[", "{"):
                    return self._long_value(first)
                is_cut = error.pos == self._at or error.pos + _LONGEST_ESCAPE >= len(self._text)
                cause, self._at, start = error.msg, error.pos, self._at
                if first != '"' or not is_cut or not self._read_more(start):
                    raise self._fault(cause) from None
            else:
                if len(self._text) > 4 * WINDOW:
                    self._shrink()
                return value

    def finish(self) -> None:
        self._skip_to_depth(0)
        if self._peek():
            raise self._fault("Extra data")

    def _long_value(self, opening: str) -> LongList | _LongObject:
        self._at += 1
        depth = len(self._open) + 1
        value: LongList | _LongObject
        if opening == "[":
            value = LongList(self.value() for _ in self._entries("]", depth))
        else:
            value = _LongObject((self._key(), self.value()) for _ in self._entries("}", depth))
        self._open.append(value.rest)
        return value

    def _entries(self, closing: str, depth: int) -> Iterator[None]:
        more = self._peek() != closing
        while more:
            yield
            self._skip_to_depth(depth)
            if more := self._peek() != closing:
                self._expect(",")
        self._at += 1
        self._open.pop()

    def _skip_to_depth(self, depth: int) -> None:
        while len(self._open) > depth:
            deque(self._open[-1], maxlen=0)

    def _key(self) -> object:
        if self._peek() != '"':
            raise self._fault("Expecting property name enclosed in double quotes")
        key = self.value()
        self._expect(":")
        return key

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._fault(f"Expecting '{mark}' delimiter")
        self._at += 1

    def _peek(self) -> str:
        """The next character but white space, with a window's worth at hand. Empty at the end."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if len(self._text) - self._at >= WINDOW or not self._read_more(self._at):
                return self._text[self._at : self._at + 1]

    def _read_more(self, start: int) -> bool:
        """Drops what is before `start`, and goes there. Doubling reads a string in linear time."""
        wanted, parts = max(WINDOW, len(self._text) - start), []
        while wanted > 0 and (
            part := self._unread.popleft() if self._unread else next(self._pieces, "")
        ):
            parts.append(part)
            wanted -= len(part)
        if not parts:
            return False
        self._lines_before, self._columns_before = self._place(start)
        self._text, self._at = "".join([self._text[start:], *parts]), 0
        return True

    def _shrink(self) -> None:
        """Gives back what was read ahead for a long string, which may be a list as long."""
        self._unread.extendleft(reversed(_windows(self._text[self._at :])))
        self._lines_before, self._columns_before = self._place(self._at)
        self._text, self._at = "", 0

    def _place(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        column = at - self._text.rfind("\n", 0, at) - 1 if lines else self._columns_before + at
        return self._lines_before + lines, column

    def _fault(self, cause: str) -> NotJsonError:
        line, column = self._place(self._at)
        return NotJsonError(f"{cause}: line {line + 1} column {column + 1}")


def _windows(text: str) -> list[str]:
    return [text[at : at + WINDOW] for at in range(0, len(text), WINDOW)]
