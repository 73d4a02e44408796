"""Walks the records of an HPROF file, as HotSpot's heapDumper.cpp and ART's hprof.cc write them.

It notes the classes, counts the objects, and remembers where the strings and their arrays lie.
"""

import functools
import re
import struct
from array import array
from collections import defaultdict
from dataclasses import dataclass
from mmap import mmap

from strbench.census.dump import DumpError, damaged, truncated

OBJECT, CHAR, BYTE = 2, 5, 8
# For each primitive type's code: its name in Unsafe's constants, and its size.
PRIMITIVES = {
    4: ("BOOLEAN", 1),
    CHAR: ("CHAR", 2),
    6: ("FLOAT", 4),
    7: ("DOUBLE", 8),
    BYTE: ("BYTE", 1),
    9: ("SHORT", 2),
    10: ("INT", 4),
    11: ("LONG", 8),
}

_VERSIONS = (b"JAVA PROFILE 1.0.1\0", b"JAVA PROFILE 1.0.2\0", b"JAVA PROFILE 1.0.3\0")
_FILE_HEADER = struct.Struct(">19sI8x")
_RECORD_HEADER = struct.Struct(">B4xI")
_NAME, _LOAD_CLASS, _HEAP, _HEAP_SEGMENT, _HEAP_END = 0x01, 0x02, 0x0C, 0x1C, 0x2C
_CLASS, _INSTANCE, _OBJECT_ARRAY, _PRIMITIVE_ARRAY = 0x20, 0x21, 0x22, 0x23
# Android's, for an array whose elements are left out.
_HOLLOW_ARRAY = 0xC3
# For each kind of root or mark: how many identifiers it has, and how many other bytes.
_MARKS = {
    **dict.fromkeys((0xFF, 0x05, 0x07), (1, 0)),
    **dict.fromkeys((0x04, 0x06), (1, 4)),
    **dict.fromkeys((0x02, 0x03, 0x08), (1, 8)),
    0x01: (2, 0),
    # Android's own roots, and its mark for a change between the app's, zygote and image heaps.
    **dict.fromkeys((0x89, 0x8A, 0x8B, 0x8C, 0x8D, 0x90), (1, 0)),
    0x8E: (1, 8),
    0xFE: (1, 4),
}
# Only these are kept, since a table of all names takes many times their size in the file.
_USEFUL_NAME = re.compile(
    rb"java.lang.String(UTF16)?|(sun|jdk.internal).misc.Unsafe"
    rb"|value|coder|count|offset|HI_BYTE_SHIFT|ARRAY_[A-Z]{3,7}_(BASE_OFFSET|INDEX_SCALE)"
)


@dataclass(frozen=True, slots=True)
class JavaClass:
    parent: int
    statics: dict[str, int]
    fields: list[tuple[str, int]]  # Names and types, without the inherited ones.
    declared_bytes: int = 0  # Of an instance. Only Android's figure is its size in the heap.


@functools.lru_cache
def _name(raw: bytes) -> str:
    """Android writes dots in a class's name, and HotSpot slashes."""
    return raw.decode(errors="replace").replace(".", "/")


@functools.cache
def _field(name: str, kind: int) -> tuple[str, int]:
    """One tuple serves all equal fields."""
    return name, kind


class Records:
    def __init__(self, data: mmap) -> None:
        if len(data) < _FILE_HEADER.size:
            raise truncated("it ends inside its header")
        version, id_bytes = _FILE_HEADER.unpack_from(data)
        if version not in _VERSIONS or id_bytes not in (4, 8):
            raise DumpError("is not HPROF 1.0.1, 1.0.2 or 1.0.3, with identifiers of 4 or 8 bytes")
        self.data = data
        self.id_code = "Q" if id_bytes == 8 else "I"
        self.type_bytes = {OBJECT: id_bytes} | {k: size for k, (_, size) in PRIMITIVES.items()}
        self.class_ids: dict[str, int] = {}
        self.classes: dict[int, JavaClass] = {}
        self.instance_counts: dict[int, int] = defaultdict(int)
        self.array_counts: dict[tuple[int, int], int] = defaultdict(int)  # By type and length.
        self.string_offsets = array("q")
        # Of the arrays that can hold a string's characters.
        self.array_ids, self.array_offsets, self.array_bytes = array("Q"), array("q"), array("q")
        self.array_kinds = bytearray()

        self._names: dict[int, str] = {}
        self._at = 0
        try:
            for start, stop in zip(*self._read_outline(), strict=True):
                self._read_heap(start, stop)
        except (struct.error, LookupError):
            raise damaged(f"the record near byte {self._at:,} cannot be read") from None

    def _read_outline(self) -> tuple["array[int]", "array[int]"]:
        """Reads the names, and returns where the parts that hold the heap start and stop."""
        starts, stops, is_whole, stop = array("q"), array("q"), False, _FILE_HEADER.size
        while stop < len(self.data):
            start, self._at = stop, stop + _RECORD_HEADER.size
            tag, length = (0, 0)
            if self._at <= len(self.data):
                tag, length = _RECORD_HEADER.unpack_from(self.data, start)
            stop = self._at + length
            if stop > len(self.data):
                raise truncated(f"it ends inside the record that starts at byte {start:,}")
            if tag == 0:
                raise damaged(f"it has zeros where a record should start, at byte {start:,}")
            if tag == _NAME:
                (name_id,) = self._take("@")
                if name := _USEFUL_NAME.fullmatch(self.data, self._at, stop):
                    self._names[name_id] = _name(name[0])
            elif tag == _LOAD_CLASS:
                class_id, name_id = self._take("4x@4x@")
                self.class_ids[self._names.get(name_id, "")] = class_id
            elif tag in (_HEAP, _HEAP_SEGMENT):
                starts.append(self._at)
                stops.append(stop)
            if tag in (_HEAP, _HEAP_SEGMENT, _HEAP_END):
                is_whole = tag != _HEAP_SEGMENT
        if not is_whole:
            raise truncated("it lacks the record that ends a heap dump")
        return starts, stops

    def _format(self, fields: str) -> struct.Struct:
        """As in `struct`, with @ for an identifier."""
        return struct.Struct(">" + fields.replace("@", self.id_code))

    def _take(self, fields: str) -> tuple[int, ...]:
        layout = self._format(fields)
        self._at += layout.size
        return layout.unpack_from(self.data, self._at - layout.size)

    def _take_value(self) -> int:
        (kind,) = self._take("B")
        start, self._at = self._at, self._at + self.type_bytes[kind]
        return int.from_bytes(self.data[start : self._at])

    def _read_heap(self, at: int, stop: int) -> None:
        data, type_bytes, id_bytes = self.data, self.type_bytes, self.type_bytes[OBJECT]
        instance = self._format(f"x{id_bytes}x4x@I")
        object_array = self._format(f"x{id_bytes}x4xI{id_bytes}x")
        primitive_array = self._format("x@4xIB")
        string_class = self.class_ids.get("java/lang/String")
        while at < stop:
            self._at, tag = at, data[at]
            if tag == _INSTANCE:
                class_id, size = instance.unpack_from(data, at)
                self.instance_counts[class_id] += 1
                if class_id == string_class:
                    self.string_offsets.append(at + instance.size)
                at += instance.size + size
            elif tag == _PRIMITIVE_ARRAY:
                array_id, length, kind = primitive_array.unpack_from(data, at)
                self.array_counts[kind, length] += 1
                at, size = at + primitive_array.size, length * type_bytes[kind]
                if kind in (BYTE, CHAR):
                    self.array_ids.append(array_id)
                    self.array_offsets.append(at)
                    self.array_bytes.append(size)
                    self.array_kinds.append(kind)
                at += size
            elif tag == _OBJECT_ARRAY:
                (length,) = object_array.unpack_from(data, at)
                self.array_counts[OBJECT, length] += 1
                at += object_array.size + length * id_bytes
            elif tag == _HOLLOW_ARRAY:
                _, length, kind = primitive_array.unpack_from(data, at)
                self.array_counts[kind, length] += 1
                at += primitive_array.size
            elif tag == _CLASS:
                self._read_class()
                at = self._at
            else:
                identifiers, others = _MARKS[tag]
                at += 1 + identifiers * id_bytes + others
        if at > stop:
            raise damaged(f"an object runs past the end of its record, at byte {stop:,}")

    def _read_class(self) -> None:
        class_id, parent, *_, declared_bytes, constants = self._take("x@4x@@@@@@IH")
        for _index in range(constants):
            self._take("H")
            self._take_value()
        statics = {}
        for _index in range(*self._take("H")):
            name, value = self._take_name(), self._take_value()
            if name:
                statics[name] = value
        fields = [_field(self._take_name(), *self._take("B")) for _ in range(*self._take("H"))]
        self.classes[class_id] = JavaClass(parent, statics, fields, declared_bytes)

    def _take_name(self) -> str:
        return self._names.get(self._take("@")[0], "")
