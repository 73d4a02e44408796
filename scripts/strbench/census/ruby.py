"""Reads the output of Ruby's ObjectSpace.dump_all: one JSON object a line, roots first.

A string's line has its text only if that is pure ASCII. A shared string's line has neither text nor
size, only a reference to the string that owns the buffer.
"""

from array import array
from typing import IO, Any

import numpy as np

from strbench.census.dump import (
    MAX_OBJECT_BYTES,
    DumpError,
    Heap,
    count_slices,
    damaged,
    positions,
    truncated,
)
from strbench.census.ruby_lines import address_in, decode, lines_of
from strbench.census.tally import Tally
from strbench.census.widths import Width, width_of_slice
from strbench.terminal import counted

# Other threads run while a dump is written, so a whole one can lack a few objects.
_MISSING_SHARE_ALLOWED = 0.001
# The lines skipped have sizes and references too. Past this share, the heap's figures are unknown.
_SKIPPED_SHARE_IGNORED = 0.01

_NOTE = (
    "Ruby records the text of ASCII strings only. Every other string is unpriced, so the costs "
    "and lengths describe ASCII strings alone."
)
_PARTIAL = (
    "It is a part of a heap, as from dump_all(since:), so the heap's size is unknown, and a cut "
    "between two lines would not show."
)
_WHY_SKIPPED = "With allocation tracing on, Ruby writes the names of source files unescaped"


class _Objects:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.addresses, self.sizes, self.widths = array("Q"), array("q"), array("B")
        self.references = array("Q")  # But for those of shared strings to their owners.
        self.sharers, self.owner_addresses = array("q"), array("Q")
        self.has_roots = self.has_untraced = False

    def add(self, entry: dict[str, Any], references: "array[int]") -> None:
        """An entry that makes no sense raises an error, and adds nothing."""
        kind = entry["type"]
        if kind == "ROOT":
            self.has_roots = True
        elif kind != "SHAPE":
            address, size = int(entry["address"], 16), entry.get("memsize", 0)
            if address >> 64 or type(size) is not int or not 0 <= size <= MAX_OBJECT_BYTES:
                raise ValueError
            width = Width.UNKNOWN
            if kind == "STRING" and entry.get("shared"):
                self.owner_addresses.append(references.pop())
                self.sharers.append(len(self.addresses))
            elif kind == "STRING":
                width = self._add_string(entry, size)
            self.addresses.append(address)
            self.sizes.append(size)
            self.widths.append(width)
            self.has_untraced |= "generation" not in entry
        self.references.extend(references)

    def _add_string(self, entry: dict[str, Any], size: int) -> Width:
        text = entry.get("value", "")
        if text.isascii() and len(text) == entry["bytesize"]:
            return self.tally.add_priced(text, size, len(text))
        if entry.get("encoding") == "ISO-8859-1":
            return self.tally.add_unpriced(Width.LATIN1, size, narrow=True)
        return self.tally.add_unpriced(Width.UNKNOWN, size)


class _Skipped:
    """The lines that cannot be read."""

    def __init__(self) -> None:
        self.lines = self.bytes = self.first = 0
        self.addresses = array("Q")
        self.share = 0.0  # Of the dump's lines or of its bytes, whichever is more.

    def add(self, number: int, line: bytes) -> None:
        self.lines += 1
        self.bytes += len(line)
        self.first = self.first or number
        self.addresses.extend(address_in(line))

    def __str__(self) -> str:
        return f"{counted(self.lines, 'line')} that cannot be read, from line {self.first:,} on"


def read(file: IO[bytes], tally: Tally) -> Heap:
    objects, skipped, lines = _Objects(tally), _Skipped(), 0
    for number, line in enumerate(lines_of(file), 1):
        if line.isspace():
            continue
        lines += 1
        try:
            objects.add(*decode(line))
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError):
            if not line.endswith(b"\n"):
                raise truncated(f"it ends in the middle of line {number}") from None
            skipped.add(number, line)
    skipped.share = max(skipped.lines / lines, skipped.bytes / file.tell())
    if skipped.share > 0.5:
        raise damaged(f"{skipped.share:.0%} of it is in {skipped}. {_WHY_SKIPPED}")
    if not objects.addresses:
        raise DumpError(
            "lists no objects. It is truncated, or is from dump_all(since:) without allocation "
            "tracing"
        )
    return _link(objects, skipped)


def _link(objects: _Objects, skipped: _Skipped) -> Heap:
    addresses, sizes = np.asarray(objects.addresses), np.asarray(objects.sizes)
    owners = positions(addresses, np.asarray(objects.owner_addresses))
    owner_widths = np.append(objects.widths, Width.UNKNOWN)[owners]
    widths = np.fromiter(map(width_of_slice, owner_widths.tolist()), np.uint8)
    objects.tally.add_borrowers(widths, sizes[np.asarray(objects.sharers)])

    notes = [_NOTE]
    if skipped.lines:
        notes.append(f"Skipped {skipped}: {skipped.share:.1%} of the dump. {_WHY_SKIPPED}.")
    # `since: 0` lists the roots, but like any `since:` only objects whose allocation was traced.
    if not (objects.has_roots and objects.has_untraced):
        return Heap(notes=[*notes, _PARTIAL], skipped_lines=skipped.lines)

    # The format has no end mark: a cut between two lines shows only in what is missing.
    referred_to = np.unique(objects.references)
    found = positions(addresses, referred_to)
    missing = np.count_nonzero(positions(np.asarray(skipped.addresses), referred_to[found < 0]) < 0)
    absence = f"{missing:,} of the objects that it refers to are not in it"
    if missing > _MISSING_SHARE_ALLOWED * len(addresses):
        raise damaged(f"{absence}, and it has {skipped}") if skipped.lines else truncated(absence)
    if missing:
        notes.append(f"{absence}: it lacks its last lines, or another thread was running.")
    if skipped.share > _SKIPPED_SHARE_IGNORED:
        return Heap(notes=notes, skipped_lines=skipped.lines)
    kept_otherwise = np.zeros(len(addresses), bool)
    kept_otherwise[found[found >= 0]] = True
    slices = count_slices(owners[owners >= 0], sizes, kept_otherwise)
    return Heap(int(sizes.sum()), slices, notes, skipped_lines=skipped.lines)
