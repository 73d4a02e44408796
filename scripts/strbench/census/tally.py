"""Adds up the strings that a reader finds. A string is of one of three sorts.

  priced     It has characters of its own, and the dump records them all.
  unpriced   It has characters of its own, and the dump records some or none.
  borrower   Its characters lie in other strings: a slice, a concatenation, a shared buffer.

Only priced strings enter the costs, lengths and duplicates, so no character is paid for twice.
"""

import itertools
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from strbench.census.dump import Column, Heap
from strbench.census.record import ByWidth, Census, Characters, Cost, Lengths, Source
from strbench.census.repeats import Repeats
from strbench.census.widths import Width, count_characters, width_of

# Every length below 32, where inline buffers end, and then four steps to each doubling.
_BUCKET_STARTS = np.array(
    [*range(32), *(step << shift for shift in range(3, 40) for step in (4, 5, 6, 7))]
)
_UTF8_BYTES = (1, 2, 2, 3, 4)
_UTF16_BYTES = (2, 2, 2, 2, 4)
# Texts wait until they hold this many bytes, because NumPy pays off only on many at once.
_BATCH_BYTES = 4 << 20
# What a waiting text takes besides its characters.
_TEXT_OVERHEAD = 64


class Tally:
    def __init__(self) -> None:
        self._strings = np.zeros(len(Width), np.int64)
        self._held = np.zeros(len(Width), np.int64)
        self._lengths = np.zeros((len(Width), len(_BUCKET_STARTS)), np.int64)
        self._characters = np.zeros((len(Width), len(_UTF8_BYTES)), np.int64)
        self._repeats = Repeats()
        self._stored = self._borrowers = self._borrower_bytes = 0
        self._unpriced = self._unpriced_bytes = self._unpriced_narrow_bytes = 0
        self._waiting: list[str] = []
        self._waiting_held: list[int] = []
        self._waiting_bytes = 0

    def add_priced(self, text: str, held: int, stored: int) -> Width:
        """`held` is all of its bytes, and `stored` those of its characters."""
        self._waiting.append(text)
        self._waiting_held.append(held)
        self._waiting_bytes += stored + _TEXT_OVERHEAD
        self._stored += stored
        if self._waiting_bytes > _BATCH_BYTES:
            self._flush()
        return width_of(text)

    def add_bare(self, texts: list[str], stored: Column) -> None:
        """Priced strings that have no headers."""
        self._stored += int(stored.sum())
        self._add_batch(texts, stored)

    def add_long(self, pieces: Iterable[str]) -> None:
        """One priced string, held as UTF-8 with no header, that is too long to keep whole."""
        characters, width, digest = np.zeros(len(_UTF8_BYTES), np.int64), Width.ASCII, 0
        for piece in pieces:
            characters += count_characters(piece)
            width = max(width, width_of(piece))
            digest = hash((digest, len(piece), piece))
        held = int(characters @ _UTF8_BYTES)
        self._stored += held
        self._strings[width] += 1
        self._held[width] += held
        self._characters[width] += characters
        self._lengths[width, np.searchsorted(_BUCKET_STARTS, characters.sum(), "right") - 1] += 1
        self._repeats.add_long(digest, held)

    def add_unpriced(self, width: Width, held: int, *, narrow: bool = False) -> Width:
        self._strings[width] += 1
        self._held[width] += held
        self._unpriced += 1
        self._unpriced_bytes += held
        self._unpriced_narrow_bytes += held if narrow else 0
        return width

    def add_borrowers(self, widths: Column, held: Column) -> None:
        self._borrowers += len(widths)
        self._borrower_bytes += int(held.sum())
        self._count(widths, held)

    def census(self, file: str, source: Source, heap: Heap) -> Census:
        self._flush()
        counts, held, sized = _by_width(self._strings), int(self._held.sum()), heap.has_string_sizes
        duplicates, cost, notes = self._repeats.total(), self._cost(), heap.notes
        if cost.is_of_a_minority:
            warning = (
                f"Only {cost.priced_share:.1%} of the strings are priced, by number or by bytes. "
                "The costs, lengths and duplicates describe that part, and not the heap."
            )
            notes = [warning, *notes]
        return Census(
            file=file,
            source=source,
            strings=int(self._strings.sum()),
            **vars(counts),
            borrowers=self._borrowers,
            bytes=_by_width(self._held) if sized else None,
            string_bytes=held if sized else None,
            heap_bytes=heap.bytes,
            heap_share=held / heap.bytes if heap.bytes else None,
            cost=cost,
            duplicates=duplicates if sized else replace(duplicates, bytes=None),
            slices=heap.slices,
            lengths=self._histogram(),
            latin1_characters=Characters(*self._characters[Width.LATIN1].tolist()),
            wide_characters=Characters(*self._characters[Width.WIDE].tolist()),
            notes=notes,
            read_only_strings=heap.read_only_strings,
            skipped_lines=heap.skipped_lines,
        )

    def _flush(self) -> None:
        self._add_batch(self._waiting, np.array(self._waiting_held, np.int64))
        self._waiting, self._waiting_held, self._waiting_bytes = [], [], 0

    def _add_batch(self, texts: list[str], held: Column) -> None:
        lengths = np.fromiter(map(len, texts), np.int64, len(texts))
        beyond_ascii = ~np.fromiter(map(str.isascii, texts), bool, len(texts))
        others = list(itertools.compress(texts, beyond_ascii.tolist()))
        widths = np.full(len(texts), Width.ASCII, np.uint8)
        widths[beyond_ascii] = np.fromiter(map(width_of, others), np.uint8, len(others))

        self._count(widths, held)
        self._repeats.add(texts, lengths, held)
        buckets = np.searchsorted(_BUCKET_STARTS, lengths, "right") - 1
        for width in Width:
            self._lengths[width] += np.bincount(
                buckets[widths == width], minlength=len(_BUCKET_STARTS)
            )
        self._characters[Width.ASCII, 0] += lengths[~beyond_ascii].sum()
        for width in (Width.LATIN1, Width.WIDE):
            chosen = itertools.compress(others, (widths[beyond_ascii] == width).tolist())
            self._characters[width] += count_characters("".join(chosen))

    def _count(self, widths: Column, held: Column) -> None:
        for width in Width:
            chosen = widths == width
            self._strings[width] += np.count_nonzero(chosen)
            self._held[width] += int(held[chosen].sum())

    def _cost(self) -> Cost:
        strings = int(self._lengths.sum())
        utf16 = _by_width(self._characters @ _UTF16_BYTES)
        owned_bytes = int(self._held.sum()) - self._borrower_bytes
        unpriced_share = max(
            self._unpriced / max(strings + self._unpriced, 1),
            self._unpriced_bytes / max(owned_bytes, 1),
        )
        return Cost(
            strings=strings,
            stored=self._stored,
            utf16=utf16.ascii + utf16.latin1 + utf16.wide,
            compact=(utf16.ascii + utf16.latin1) // 2 + utf16.wide + strings,
            utf8=int((self._characters @ _UTF8_BYTES).sum()),
            utf16_by_width=utf16,
            unpriced_strings=self._unpriced,
            unpriced_bytes=self._unpriced_bytes,
            unpriced_narrow_bytes=self._unpriced_narrow_bytes,
            priced_share=1 - unpriced_share,
        )

    def _histogram(self) -> list[Lengths]:
        buckets = itertools.pairwise(_BUCKET_STARTS.tolist())
        counts = self._lengths[[Width.ASCII, Width.LATIN1, Width.WIDE]].T.tolist()
        return [
            Lengths(start, stop - 1, *row)
            for (start, stop), row in zip(buckets, counts, strict=False)
            if any(row)
        ]


def _by_width(values: Column) -> ByWidth:
    return ByWidth(**{width.name.lower(): int(values[width]) for width in Width})
