"""Finds the strings in a V8 heap snapshot.

A node's name is its text, cut without a mark and with some characters lost. So the text counts as
recorded only if it explains the node's size. The node's map tells how V8 stores it.
"""

import functools
import statistics
from collections.abc import Iterator
from dataclasses import dataclass
from mmap import mmap

import numpy as np

from strbench.census.dump import Column, DumpError, Heap, count_slices, damaged
from strbench.census.tally import Tally
from strbench.census.v8_snapshot import STRING_TYPES, Snapshot, parse
from strbench.census.widths import Width, width_of, width_of_slice
from strbench.terminal import counted

_CUT_LENGTH = 1024
# What V8 writes for a lone surrogate.
_LOST = "???"
# The header and alignment of a sequential string: in node, with Chrome's 32-bit pointers, and in
# node 10 and older, where the hash and the length take a word each.
_LAYOUTS = ((16, 8), (12, 4), (24, 8))
_SAMPLE = 1000
_NONE = -1

_NOTES = [
    "V8 cuts text at 1,024 characters: a longer string is unpriced, unless the snapshot was taken "
    "with a larger --heap-snapshot-string-limit.",
    "V8 writes an astral character as one UTF-16 unit. A wide string is unpriced if its size shows "
    "that, but padding can hide up to three, which are then priced as one unit each.",
]


@dataclass(frozen=True)
class _Storage:
    """What the name of a map says. Old versions of V8 do not name their maps."""

    unit_bytes: tuple[int, ...] = (1, 2)
    is_external: bool = False

    @staticmethod
    def named(name: str) -> "_Storage":
        if "String" not in name:
            return _Storage()
        return _Storage((1,) if "OneByte" in name else (2,), "External" in name)


def read(data: mmap, tally: Tally) -> Heap:
    try:
        return _read(parse(data), tally)
    except (LookupError, TypeError, ValueError, AttributeError):
        raise damaged("its header, nodes, edges and strings do not agree") from None


def _read(snapshot: Snapshot, tally: Tally) -> Heap:
    plain, joined, sliced = (
        snapshot.node_type == snapshot.node_types.index(name) for name in STRING_TYPES
    )
    links = _links(snapshot, plain | joined | sliced)
    # V8 shows the value of a number or a flag as a string node that is no object.
    plain &= (links["map"] != _NONE) | (snapshot.node_size > 0)
    # A thin string is left behind when a string is interned, and points to the interned one.
    thin = plain & (links["actual"] != _NONE)
    widths = np.full(len(plain), Width.UNKNOWN, np.uint8)
    # A read-only string is shared between heaps, and has no size in any. Ropes still use it.
    read_only = np.flatnonzero(plain & ~thin & (snapshot.node_size == 0))
    texts = map(snapshot.name, snapshot.node_name[read_only].data)
    widths[read_only] = np.fromiter(map(width_of, texts), np.uint8)
    owners = np.flatnonzero(plain & ~thin & (snapshot.node_size > 0))
    widths[owners] = np.fromiter(_add_owners(snapshot, owners, links["map"], tally), np.uint8)

    borrowers = joined | sliced | thin
    first = np.select([joined, sliced], [links["first"], links["parent"]], links["actual"])
    _inherit_widths(widths, borrowers, sliced, first, np.where(joined, links["second"], first))
    tally.add_borrowers(widths[borrowers], snapshot.node_size[borrowers])

    parents = links["parent"][sliced & (links["parent"] != _NONE)]
    strong = snapshot.edge_target[snapshot.edge_type != snapshot.edge_types.index("weak")]
    holders = np.bincount(strong, minlength=len(plain)) - np.bincount(parents, minlength=len(plain))
    slices = count_slices(parents, snapshot.node_size, holders > 0)
    notes = list(_NOTES)
    if len(read_only):
        notes.append(
            f"Left out: {counted(len(read_only), 'read-only string')} of V8's own. All heaps share "
            "them, and the snapshot gives them no size."
        )
    return Heap(int(snapshot.node_size.sum()), slices, notes, read_only_strings=len(read_only))


def _links(snapshot: Snapshot, is_string: Column) -> dict[str, Column]:
    """For each name of a string's internal edges, the node that it leads to from each node."""
    from_string = np.repeat(is_string, np.diff(snapshot.edge_ends, prepend=0))
    internal = snapshot.edge_type == snapshot.edge_types.index("internal")
    edges = np.flatnonzero(from_string & internal)
    names = snapshot.edge_name[edges]
    links = {
        name: np.full(len(is_string), _NONE, np.int32)
        for name in ("map", "first", "second", "parent", "actual")
    }
    for index in np.unique(names).tolist():
        if (name := snapshot.name(index)) in links:
            chosen = edges[names == index]
            sources = np.searchsorted(snapshot.edge_ends, chosen, "right")
            links[name][sources] = snapshot.edge_target[chosen]
    return links


def _add_owners(snapshot: Snapshot, owners: Column, maps: Column, tally: Tally) -> Iterator[Width]:
    @functools.cache
    def storage_of(node: int) -> _Storage:
        return _Storage.named("" if node == _NONE else snapshot.name(snapshot.node_name[node]))

    names, sizes = snapshot.node_name[owners], snapshot.node_size[owners]
    sample = owners[:: len(owners) // _SAMPLE + 1]
    layout = _layout(
        [
            (len(text), int(snapshot.node_size[node]), storage.unit_bytes)
            for node in sample
            if not (storage := storage_of(maps[node])).is_external
            and (text := snapshot.name(snapshot.node_name[node])).isascii()
        ]
    )
    for name, size, map_node in zip(names.data, sizes.data, maps[owners].data, strict=True):
        text, storage = snapshot.name(name), storage_of(map_node)
        if (stored := _stored_bytes(text, size, storage, layout)) is not None:
            yield tally.add_priced(text, size, stored)
        else:
            narrow, shown = storage.unit_bytes == (1,), width_of(text)
            settled = shown == (Width.LATIN1 if narrow else Width.WIDE)
            yield tally.add_unpriced(shown if settled else Width.UNKNOWN, size, narrow=narrow)


def _size(stored: int, layout: tuple[int, int]) -> int:
    header, alignment = layout
    return -(-(header + stored) // alignment) * alignment


def _layout(sample: list[tuple[int, int, tuple[int, ...]]]) -> tuple[int, int]:
    """The one that explains most of the sizes, given each string's length, size and unit bytes."""
    # The longest may have been cut, at a limit that the snapshot does not state.
    longest = max((length for length, _, _ in sample), default=0)
    whole = [each for each in sample if each[0] < longest]

    def explained(strings: list[tuple[int, int, tuple[int, ...]]], layout: tuple[int, int]) -> int:
        return sum(
            any(_size(unit * length, layout) == size for unit in units)
            for length, size, units in strings
        )

    best = max(_LAYOUTS, key=lambda layout: (explained(whole, layout), explained(sample, layout)))
    if 2 * explained(whole, best) < len(whole):
        extra = statistics.median_low(size - units[0] * length for length, size, units in whole)
        known = ", ".join(str(header) for header, _ in sorted(_LAYOUTS))
        raise DumpError(
            f"has the layout of a V8 that this command cannot read: a typical string has {extra:,} "
            f"bytes of header and padding, and the known headers have {known}"
        )
    return best


def _stored_bytes(text: str, size: int, storage: _Storage, layout: tuple[int, int]) -> int | None:
    """The bytes of the string's characters, or None if `text` may not be all of them."""
    narrow = text.isascii() or width_of(text) != Width.WIDE
    if storage.is_external:
        return len(text) if storage.unit_bytes == (1,) and len(text) < _CUT_LENGTH else None
    for unit in storage.unit_bytes:
        stored = unit * (len(text) if narrow else len(text.encode("utf-16-le", "replace")) // 2)
        if _size(stored, layout) != size or (unit == 1 and not narrow):
            continue
        # Without a map, the start of a one-byte string twice as long looks the same.
        ambiguous = len(text) == _CUT_LENGTH and len(storage.unit_bytes) > 1
        return None if unit == 2 and narrow and (ambiguous or _LOST in text) else stored
    return None


def _inherit_widths(
    widths: Column, borrowers: Column, sliced: Column, first: Column, second: Column
) -> None:
    """Parts before wholes, with a stack of its own: a rope can be millions of nodes deep."""
    width, unvisited = widths.data, borrowers.copy().data
    is_slice, left_of, right_of = sliced.data, first.data, second.data
    for start in np.flatnonzero(borrowers).data:
        stack = [start] if unvisited[start] else []
        while stack:
            node = stack[-1]
            left, right = left_of[node], right_of[node]
            unvisited[node] = False
            if _NONE in (left, right):
                stack.pop()
            elif unvisited[left] or unvisited[right]:
                stack.append(left if unvisited[left] else right)
            else:
                widest = max(width[left], width[right])
                width[stack.pop()] = width_of_slice(widest) if is_slice[node] else widest
