"""Finds the strings in the heap dump of a JVM, or of Android's runtime, ART.

A String's `value` is a byte[], of Latin-1 or UTF-16 as its `coder` says, or before Java 9 a char[].
ART has no `coder`: it dumps an ASCII string with a byte[], and any other with a char[].
"""

import struct
from mmap import mmap

import numpy as np

from strbench.census.dump import Column, DumpError, Heap, damaged, positions
from strbench.census.hprof_layout import ArtLayout, Layout, art_layout, find_layout, statics_of
from strbench.census.hprof_records import BYTE, CHAR, OBJECT, Records
from strbench.census.record import Slices
from strbench.census.tally import Tally
from strbench.census.widths import Width

_UNSEEN = len(Width)
# What tools that strip a dump of its users' data write over each character.
_BLANKS = "\0?"
_FEWEST_OF_A_RUNTIME = 500


def read(data: mmap, tally: Tally) -> Heap:
    records = Records(data)
    try:
        string_class = records.class_ids["java/lang/String"]
        offsets = _field_offsets(records, string_class)
        # HotSpot's String lost its `count` together with its `offset`.
        layout = art_layout(records) if "count" in offsets else find_layout(records)
        shell = layout.instance_size(records, string_class) if layout else 0
        counted_twice = _add_strings(records, offsets, layout, shell, tally)
        heap_bytes = layout.heap_size(records) - counted_twice if layout else None
    except (LookupError, UnicodeError, struct.error):
        raise damaged("its strings and classes do not agree") from None
    # Without an `offset`, `substring` copies.
    return Heap(heap_bytes, Slices(0, 0, 0, 0), [_note(layout)], has_string_sizes=bool(layout))


def _note(layout: Layout | None) -> str:
    if layout is None:
        return "HPROF records no sizes, and this dump lacks the constants of Unsafe that give them."
    if isinstance(layout, ArtLayout):
        return (
            "This dump is Android's. Sizes follow from ART's layout, and the heap's is an "
            "estimate. The zygote and image heaps, which all apps share, are included unless "
            "`hprof-conv -z` has removed them."
        )
    return (
        f"Sizes follow from the JVM's own constants in the dump: {layout.header}-byte headers, "
        f"{layout.type_bytes[OBJECT]}-byte references, alignment to {layout.alignment}. The "
        "heap's size leaves out Class objects and the fields that the JVM hides."
    )


def _field_offsets(records: Records, string_class: int) -> dict[str, int]:
    offsets, at = {}, 0
    for name, kind in records.classes[string_class].fields:
        offsets[name], at = at, at + records.type_bytes[kind]
    if "offset" in offsets:
        raise DumpError(
            "is from a JVM older than 7u6 or an Android older than 6, whose strings this command "
            "cannot read"
        )
    return offsets


def _add_strings(
    records: Records, offsets: dict[str, int], layout: Layout | None, shell: int, tally: Tally
) -> int:
    """Returns how much larger the dump's objects are than the strings that they stand for."""
    values = _field(records, offsets["value"], records.id_code)
    arrays = positions(np.asarray(records.array_ids), values)
    coders = np.zeros(len(arrays), np.uint64)
    if "coder" in offsets:
        coders = _field(records, offsets["coder"], "B")
    # The dump's own numbers are big-endian, but a byte[] is as it lay in memory.
    big_endian = statics_of(records, "java/lang/StringUTF16").get("HI_BYTE_SHIFT")
    encodings = {
        (CHAR, 0): "utf-16-be",
        (BYTE, 0): "latin-1",
        (BYTE, 1): "utf-16-be" if big_endian else "utf-16-le",
    }

    width_of_array = bytearray([_UNSEEN]) * len(records.array_ids)
    sharers = bytearray()
    absent = blank = excess = 0
    for index, coder in zip(arrays.data, coders.data, strict=True):
        if index < 0:
            # Its constructor had not finished, or its array was stripped.
            tally.add_unpriced(Width.UNKNOWN, shell)
            absent += 1
        elif width_of_array[index] != _UNSEEN:
            sharers.append(width_of_array[index])
        else:
            start, size = records.array_offsets[index], records.array_bytes[index]
            encoding = encodings[records.array_kinds[index], coder]
            text = records.data[start : start + size].decode(encoding, "surrogatepass")
            blank += size > 0 and text[0] in _BLANKS and text.count(text[0]) == len(text)
            held = layout.string_size(shell, size) if layout else size
            excess += shell + layout.array_size(BYTE, size) - held if layout else 0
            width_of_array[index] = tally.add_priced(text, held, size)
    owners = len(arrays) - len(sharers)
    # A program's own data may be mostly "?", but a whole dump also has the runtime's strings.
    stripped = owners - absent - blank < min(_FEWEST_OF_A_RUNTIME, blank)
    if (textless := absent + blank * stripped) * 2 > owners:
        raise DumpError(
            f"lacks the text of {textless:,} of its {len(arrays):,} strings: their arrays are "
            "absent or blanked. Use a dump that has not been stripped"
        )
    tally.add_borrowers(np.asarray(sharers), np.full(len(sharers), shell))
    return excess


def _field(records: Records, offset: int, code: str) -> Column:
    """One field of every String."""
    unpack, data = struct.Struct(f">{offset}x{code}").unpack_from, records.data
    return np.fromiter((unpack(data, at)[0] for at in records.string_offsets), np.uint64)
