"""Reads the output of Ruby's ObjectSpace.dump_all: one JSON object a line, roots first.

A string's line has its text only if that is pure ASCII. A shared string's line has neither text nor
size, only a reference to the string that owns the buffer.
"""

import codecs
import json
from array import array
from typing import IO, Any

import numpy as np

from strbench.census.dump import Heap, count_slices, damaged, positions, truncated
from strbench.census.tally import Tally
from strbench.census.widths import Width, width_of_slice

# Other threads run while a dump is written, so a whole one can lack a few objects.
_MISSING_SHARE_ALLOWED = 0.001
# Ruby does not escape every control character.
_DECODER = json.JSONDecoder(strict=False)

_NOTE = (
    "Ruby records the text of ASCII strings only. Every other string is unpriced, so the costs "
    "and lengths describe ASCII strings alone."
)


class _Objects:
    def __init__(self, tally: Tally) -> None:
        self.tally = tally
        self.addresses, self.sizes, self.widths = array("Q"), array("q"), array("B")
        self.references = array("Q")  # But for those of shared strings to their owners.
        self.sharers, self.owner_addresses = array("q"), array("Q")
        self.has_roots = False

    def add(self, entry: dict[str, Any]) -> None:
        kind = entry["type"]
        references = [int(address, 16) for address in entry.get("references", ())]
        if kind == "ROOT":
            self.has_roots = True
        elif kind != "SHAPE":
            size, width = entry.get("memsize", 0), Width.UNKNOWN
            if kind == "STRING" and entry.get("shared"):
                self.sharers.append(len(self.addresses))
                self.owner_addresses.append(references.pop())
            elif kind == "STRING":
                width = self._add_string(entry, size)
            self.addresses.append(int(entry["address"], 16))
            self.sizes.append(size)
            self.widths.append(width)
        self.references.extend(references)

    def _add_string(self, entry: dict[str, Any], size: int) -> Width:
        text = entry.get("value", "")
        if text.isascii() and len(text) == entry["bytesize"]:
            return self.tally.add_priced(text, size, len(text))
        if entry.get("encoding") == "ISO-8859-1":
            return self.tally.add_unpriced(Width.LATIN1, size, narrow=True)
        return self.tally.add_unpriced(Width.UNKNOWN, size)


def read(file: IO[bytes], tally: Tally) -> Heap:
    objects = _Objects(tally)
    for number, line in enumerate(file, 1):
        if text := line.removeprefix(codecs.BOM_UTF8).decode(errors="replace").strip():
            try:
                objects.add(_DECODER.decode(text))
            except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
                if isinstance(error, json.JSONDecodeError) and not file.read(1):
                    raise truncated(f"it ends in the middle of line {number}") from None
                raise damaged(f"line {number} is not an object of ObjectSpace.dump_all") from None
    return _link(objects)


def _link(objects: _Objects) -> Heap:
    addresses, sizes = np.asarray(objects.addresses), np.asarray(objects.sizes)
    referred_to = np.unique(objects.references)
    found = positions(addresses, referred_to)
    owners = positions(addresses, np.asarray(objects.owner_addresses))

    owner_widths = np.append(objects.widths, Width.UNKNOWN)[owners]
    widths = np.fromiter(map(width_of_slice, owner_widths.tolist()), np.uint8)
    objects.tally.add_borrowers(widths, sizes[np.asarray(objects.sharers)])
    if not objects.has_roots:
        partial = "It lists no roots, so it is a part of a heap, as from dump_all(since:)."
        return Heap(notes=[_NOTE, partial])

    # The format has no end mark: a cut between two lines shows only in what is missing.
    missing = np.count_nonzero(found < 0)
    absence = f"{missing:,} of the objects that it refers to are not in it"
    if missing > _MISSING_SHARE_ALLOWED * len(addresses):
        raise truncated(absence)
    kept_otherwise = np.zeros(len(addresses), bool)
    kept_otherwise[found[found >= 0]] = True
    slices = count_slices(owners[owners >= 0], sizes, kept_otherwise)
    notes = [_NOTE, f"{absence}: it lacks its last lines, or another thread was running."]
    return Heap(int(sizes.sum()), slices, notes if missing else [_NOTE])
