"""The sizes of the objects of a JVM, or of Android's runtime, ART.

HPROF records neither headers nor the width of references. But it records static fields, and those
of Unsafe say where an array's elements start and how far apart they are. ART has one layout.
"""

from dataclasses import dataclass

import numpy as np

from strbench.census.dump import damaged
from strbench.census.hprof_records import BYTE, OBJECT, PRIMITIVES, Records

_UNSAFE = ("jdk/internal/misc/Unsafe", "sun/misc/Unsafe")
_ARRAY_LENGTH_BYTES = 4
# A mark word and a whole class pointer. What an array's header has beyond them is padding.
_LARGEST_HEADER = 16
# Constants outside this range are no JVM's.
_ARRAY_HEADERS = range(8, 33)


@dataclass(frozen=True)
class Layout:
    header: int
    alignment: int
    array_headers: dict[int, int]  # This and the next are by type.
    type_bytes: dict[int, int]

    def array_size(self, kind: int, length: int) -> int:
        return self._aligned(self.array_headers[kind] + length * self.type_bytes[kind])

    def instance_size(self, records: Records, class_id: int) -> int:
        size, seen = self.header, set()
        while class_id:
            if class_id in seen or class_id not in records.classes:
                raise damaged("it does not describe the class of every object")
            seen.add(class_id)
            size += sum(self.type_bytes[kind] for _, kind in records.classes[class_id].fields)
            class_id = records.classes[class_id].parent
        return self._aligned(size)

    def string_size(self, shell: int, stored: int) -> int:
        """With its characters. `shell` is the size of an instance of String."""
        return shell + self.array_size(BYTE, stored)

    def heap_size(self, records: Records) -> int:
        instances = records.instance_counts.items()
        return sum(count * self.instance_size(records, owner) for owner, count in instances) + sum(
            count * self.array_size(*shape) for shape, count in records.array_counts.items()
        )

    def _aligned(self, size: int) -> int:
        return -(-size // self.alignment) * self.alignment


class ArtLayout(Layout):
    def instance_size(self, records: Records, class_id: int) -> int:
        return self._aligned(records.classes[class_id].declared_bytes)

    def string_size(self, shell: int, stored: int) -> int:
        """The characters lie in the String itself. Their array exists only in the dump."""
        return self._aligned(shell + stored)


def art_layout(records: Records) -> Layout:
    type_bytes = records.type_bytes | {OBJECT: 4}
    # An array's elements follow its length, and are aligned to their own size.
    headers = {kind: 16 if size == 8 else 12 for kind, size in type_bytes.items()}
    return ArtLayout(header=8, alignment=8, array_headers=headers, type_bytes=type_bytes)


def statics_of(records: Records, class_name: str) -> dict[str, int]:
    found = records.classes.get(records.class_ids.get(class_name, 0))
    return found.statics if found else {}


def find_layout(records: Records) -> Layout | None:
    names = {OBJECT: "OBJECT"} | {kind: name for kind, (name, _) in PRIMITIVES.items()}
    # An object's identifier is its address.
    address_bits = int(np.bitwise_or.reduce(np.asarray(records.array_ids)))
    for statics in (statics_of(records, name) for name in _UNSAFE):
        headers = {
            kind: statics.get(f"ARRAY_{name}_BASE_OFFSET", 0) for kind, name in names.items()
        }
        reference = statics.get("ARRAY_OBJECT_INDEX_SCALE", 0)
        plausible = all(header in _ARRAY_HEADERS for header in headers.values())
        if address_bits and reference in (4, 8) and plausible:
            return Layout(
                header=min(headers[BYTE] - _ARRAY_LENGTH_BYTES, _LARGEST_HEADER),
                alignment=address_bits & -address_bits,
                array_headers=headers,
                type_bytes=records.type_bytes | {OBJECT: reference},
            )
    return None
