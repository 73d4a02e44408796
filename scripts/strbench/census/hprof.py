"""Finds the strings in a JVM's heap dump.

A String's `value` is a byte[], of Latin-1 or UTF-16 as its `coder` says, or before Java 9 a char[].
"""

import struct
from mmap import mmap

import numpy as np

from strbench.census.dump import Column, DumpError, Heap, damaged, positions
from strbench.census.hprof_layout import Layout, find_layout, statics_of
from strbench.census.hprof_records import BYTE, OBJECT, Records
from strbench.census.record import Slices
from strbench.census.tally import Tally
from strbench.census.widths import Width

_UNSEEN = len(Width)


def read(data: mmap, tally: Tally) -> Heap:
    records = Records(data)
    layout = find_layout(records)
    try:
        _add_strings(records, layout, tally)
        heap_bytes = layout.heap_size(records) if layout else None
    except (LookupError, UnicodeError, struct.error):
        raise damaged("its strings and classes do not agree") from None
    note = "HPROF records no sizes, and this dump lacks the constants of Unsafe that give them."
    if layout:
        note = (
            f"Sizes follow from the JVM's own constants in the dump: {layout.header}-byte headers, "
            f"{layout.type_bytes[OBJECT]}-byte references, alignment to {layout.alignment}. The "
            "heap's size leaves out Class objects and the fields that the JVM hides."
        )
    # Since Java 7, `substring` copies.
    return Heap(heap_bytes, Slices(0, 0, 0, 0), [note], has_string_sizes=layout is not None)


def _add_strings(records: Records, layout: Layout | None, tally: Tally) -> None:
    string_class = records.class_ids["java/lang/String"]
    offsets, at = {}, 0
    for name, kind in records.classes[string_class].fields:
        offsets[name], at = at, at + records.type_bytes[kind]
    if "offset" in offsets:
        raise DumpError("is from a JVM older than 7u6, whose strings this command cannot read")

    values = _field(records, offsets["value"], records.id_code)
    arrays = positions(np.asarray(records.array_ids), values)
    # The dump's own numbers are big-endian, but a byte[] is as it lay in memory.
    if "coder" in offsets:
        coders = _field(records, offsets["coder"], "B")
        big_endian = statics_of(records, "java/lang/StringUTF16").get("HI_BYTE_SHIFT")
        encodings = ("latin-1", "utf-16-be" if big_endian else "utf-16-le")
    else:
        coders, encodings = np.zeros(len(arrays), np.uint64), ("utf-16-be", "")

    shell = layout.instance_size(records, string_class) if layout else 0
    width_of_array = bytearray([_UNSEEN]) * len(records.array_ids)
    sharers = bytearray()
    for index, coder in zip(arrays.data, coders.data, strict=True):
        if index < 0:
            # Its constructor had not finished.
            tally.add_unpriced(Width.UNKNOWN, shell)
        elif width_of_array[index] != _UNSEEN:
            sharers.append(width_of_array[index])
        else:
            start, size = records.array_offsets[index], records.array_bytes[index]
            text = records.data[start : start + size].decode(encodings[coder], "surrogatepass")
            held = shell + layout.array_size(BYTE, size) if layout else size
            width_of_array[index] = tally.add_priced(text, held, size)
    tally.add_borrowers(np.asarray(sharers), np.full(len(sharers), shell))


def _field(records: Records, offset: int, code: str) -> Column:
    """One field of every String."""
    unpack, data = struct.Struct(f">{offset}x{code}").unpack_from, records.data
    return np.fromiter((unpack(data, at)[0] for at in records.string_offsets), np.uint64)
