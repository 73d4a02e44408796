"""Finds duplicates among strings that are not kept, by a 64-bit hash of each."""

import numpy as np

from strbench.census.dump import Column
from strbench.census.record import Duplicates

# Each shelf is sorted alone, so that sorting needs little memory beyond the hashes.
_SHELVES = 16
_ENTRY = np.dtype([("hash", np.int64), ("bytes", np.uint32)])


class Repeats:
    def __init__(self) -> None:
        self._shelves: list[list[Column]] = [[] for _ in range(_SHELVES)]
        self._long_hashes: set[int] = set()
        self._strings = 0
        self._bytes = 0

    def add(self, texts: list[str], lengths: Column, held: Column) -> None:
        entries = np.empty(len(texts), _ENTRY)
        # Python hashes a string's buffer, which is the same for "ab" and for U+6261.
        entries["hash"] = np.fromiter(map(hash, texts), np.int64, len(texts)) ^ lengths
        entries["bytes"] = held
        entries = self._drop_repeats(entries)
        shelf_of_each = entries["hash"] % _SHELVES
        for number, shelf in enumerate(self._shelves):
            shelf.append(entries[shelf_of_each == number])

    def add_long(self, digest: int, held: int) -> None:
        """A string that was hashed in pieces, as every string with its text must be."""
        if digest in self._long_hashes:
            self._strings += 1
            self._bytes += held
        self._long_hashes.add(digest)

    def total(self) -> Duplicates:
        for shelf in filter(None, self._shelves):
            shelf[:] = [self._drop_repeats(np.concatenate(shelf))]
        return Duplicates(self._strings, self._bytes)

    def _drop_repeats(self, entries: Column) -> Column:
        _, firsts = np.unique(entries["hash"], return_index=True)
        kept: Column = entries[firsts]
        self._strings += len(entries) - len(kept)
        self._bytes += int(entries["bytes"].sum()) - int(kept["bytes"].sum())
        return kept
