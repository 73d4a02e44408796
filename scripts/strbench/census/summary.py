"""Prints a census for people."""

import itertools
import textwrap
from collections.abc import Sequence

from strbench.census.record import Census, Lengths
from strbench.terminal import counted, print_table

_SOURCES = {
    "v8": "a V8 heap snapshot",
    "ruby": "a Ruby heap dump",
    "hprof": "a JVM or Android heap dump",
    "text": "text with one string a line",
}
_WIDTHS = {"ascii": "ASCII", "latin1": "Latin-1", "wide": "Wider", "unknown": "Unknown"}
_LINE_LENGTH = 100


def print_summary(census: Census) -> None:
    name = "".join(c if c.isprintable() else "?" for c in census.file)
    print(f"{name}: {_SOURCES[census.source]}")
    share = "Their share of the heap is unknown"
    if census.heap_bytes and census.heap_share is not None:
        share = f"That is {census.heap_share:.1%} of a heap of {census.heap_bytes:,} bytes"
    print(f"{counted(census.strings, 'string')} in {_bytes(census.string_bytes)}. {share}.\n")
    _print_widths(census)
    _print_sharing(census)
    if census.cost.utf16:
        _print_costs(census)
        _print_lengths(census.lengths, census.cost.strings)
    for note in census.notes:
        _print_paragraph(f"Note: {note}")


def _print_widths(census: Census) -> None:
    rows = []
    for key, label in _WIDTHS.items():
        count, held = getattr(census, key), ("unknown", "")
        if census.bytes and census.string_bytes:
            held = _with_share(getattr(census.bytes, key), census.string_bytes)
        rows.append((label, *_with_share(count, census.strings), *held))
    _print_numbers(("Width", "Strings", "Share", "Bytes held", "Share"), rows)


def _print_sharing(census: Census) -> None:
    repeats, slices = census.duplicates, census.slices
    print(f"Duplicates: {counted(repeats.strings, 'string')} in {_bytes(repeats.bytes)}")
    if slices is None:
        print("Slices: unknown")
    elif slices.strings == 0:
        print("Slices: none")
    else:
        print(
            f"Slices: {slices.strings:,}, of {counted(slices.parents, 'parent')} in "
            f"{_bytes(slices.parent_bytes)}. Slices alone keep {_bytes(slices.pinned_bytes)} alive"
        )
    print()


def _print_costs(census: Census) -> None:
    cost = census.cost
    heading = f"The characters of {counted(cost.strings, 'string')}, without headers."
    if census.borrowers:
        heading += f" {census.borrowers:,} more use other strings' characters."
    if cost.unpriced_strings:
        heading += (
            f" {cost.unpriced_strings:,} in {_bytes(cost.unpriced_bytes)} are left unpriced, as "
            "the dump does not record all of their text."
        )
    _print_paragraph(heading)
    forms = {
        "Now": cost.stored,
        "UTF-16": cost.utf16,
        "Compact, with a flag byte": cost.compact,
        "UTF-8": cost.utf8,
    }
    heap = None if cost.is_of_a_minority else census.heap_bytes
    rows = [
        (
            name,
            *_with_share(size, cost.utf16),
            f"{(size - cost.stored) / heap:+.1%}" if heap else "unknown",
        )
        for name, size in forms.items()
    ]
    _print_numbers(("Stored as", "Bytes", "Of UTF-16", "Change of heap"), rows)


def _print_lengths(lengths: list[Lengths], strings: int) -> None:
    rows: list[tuple[str, ...]] = []
    so_far = 0
    for bits, group in itertools.groupby(lengths, lambda bucket: bucket.shortest.bit_length()):
        columns = zip(
            *((bucket.ascii, bucket.latin1, bucket.wide) for bucket in group), strict=True
        )
        counts = list(map(sum, columns))
        so_far += sum(counts)
        label = f"{1 << bits - 1:,}-{(1 << bits) - 1:,}" if bits > 1 else str(bits)
        rows.append((label, *(f"{count:,}" for count in counts), f"{so_far / strings:.1%}"))
    _print_numbers(("Length", "ASCII", "Latin-1", "Wider", "Cumulative"), rows)


def _bytes(count: int | None) -> str:
    return "an unknown number of bytes" if count is None else counted(count, "byte")


def _with_share(part: int, whole: int) -> tuple[str, str]:
    return f"{part:,}", f"{part / whole:.1%}"


def _print_numbers(columns: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> None:
    widths = [max(map(len, column)) for column in zip(columns, *rows, strict=True)]
    headings, *cells = ([row[0], *map(str.rjust, row[1:], widths[1:])] for row in (columns, *rows))
    print_table(headings, cells)
    print()


def _print_paragraph(text: str) -> None:
    print(textwrap.fill(text, _LINE_LENGTH, break_on_hyphens=False))
