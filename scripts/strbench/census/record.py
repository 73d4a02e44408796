"""What a census found. These classes are the schema of its JSON; None stands for unknown."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from strbench.errors import UsageError
from strbench.inputs.decoding import read_text
from strbench.results import codec

# A census has a fixed number of counts, whatever the heap: a larger file is something else.
_MAX_BYTES = 1 << 20

Source = Literal["v8", "ruby", "hprof", "text"]


@dataclass(frozen=True)
class ByWidth:
    ascii: int
    latin1: int
    wide: int
    unknown: int = 0


@dataclass(frozen=True)
class Cost:
    """Bytes of characters, without headers, of the strings whose text the dump records in full."""

    strings: int
    stored: int  # As the runtime holds them.
    utf16: int
    compact: int  # With a byte for each string's flag.
    utf8: int
    utf16_by_width: ByWidth
    unpriced_strings: int  # These have characters of their own, which the dump does not record.
    unpriced_bytes: int  # What they hold now, with headers.
    unpriced_narrow_bytes: int  # The part of that which is known to be ASCII or Latin-1.
    # Of the strings with characters of their own: by number or by bytes, whichever is less.
    priced_share: float | None = None

    @property
    def is_of_a_minority(self) -> bool:
        """If so, these costs say little about the heap."""
        return self.priced_share is not None and self.priced_share < 0.5


@dataclass(frozen=True)
class Lengths:
    """How many priced strings of each width have from `shortest` to `longest` code points."""

    shortest: int
    longest: int
    ascii: int
    latin1: int
    wide: int


@dataclass(frozen=True)
class Characters:
    """Code points, by the narrowest form that holds them."""

    ascii: int
    latin1: int
    two_byte: int  # In UTF-8, as is the next.
    three_byte: int
    astral: int


@dataclass(frozen=True)
class Duplicates:
    """Priced strings that repeat another one's text."""

    strings: int
    bytes: int | None


@dataclass(frozen=True)
class Slices:
    strings: int
    parents: int
    parent_bytes: int
    pinned_bytes: int  # Of the parents that nothing but slices refers to.


@dataclass(frozen=True, kw_only=True)
class Census:
    file: str  # Without its folder.
    source: Source
    strings: int
    ascii: int
    latin1: int
    wide: int
    unknown: int
    borrowers: int  # Strings whose characters lie in other strings.
    bytes: ByWidth | None  # What the strings hold, with headers.
    string_bytes: int | None
    heap_bytes: int | None
    heap_share: float | None
    cost: Cost
    duplicates: Duplicates
    slices: Slices | None
    lengths: list[Lengths]
    latin1_characters: Characters
    wide_characters: Characters
    notes: list[str]
    read_only_strings: int = 0  # V8's own, which no other figure includes.
    skipped_lines: int = 0  # Of a Ruby dump.


def load_census(path: Path) -> Census:
    advice = "Make one with `strbench census DUMP --json`"
    try:
        return codec.decode(Census, json.loads(read_text(path, "utf-8", _MAX_BYTES)))
    except UsageError as error:
        if not path.is_file():
            raise
        raise UsageError(f"{path} is not a census. {advice}") from error
    except (ValueError, RecursionError) as error:
        raise UsageError(f"{path} is not a census: {error}. {advice}") from None
