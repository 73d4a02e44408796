"""Parses a V8 .heapsnapshot into columns.

It is one JSON object: a header that names the fields, `nodes` and `edges` as flat lists of numbers,
and a table of `strings`. As Python objects those lists would take ten times the file's size.
"""

import json
import re
import warnings
from array import array
from dataclasses import dataclass
from mmap import mmap
from typing import Any

import numpy as np

from strbench.census.dump import MAX_OBJECT_BYTES, Column, DumpError, damaged, truncated

_HEADER_BYTES = 1 << 16
_PIECE_BYTES = 8 << 20
_TABLE_ENTRY = re.compile(rb'\s*"([^"\\]*+(?:\\.[^"\\]*+)*+)"\s*([,\]])')
_DECODER = json.JSONDecoder(strict=False)

STRING_TYPES = ("string", "concatenated string", "sliced string")
_NODE_COLUMNS: dict[str, type] = {
    "type": np.uint8,
    "name": np.uint32,
    "self_size": np.int64,
    "edge_count": np.uint32,
}
_EDGE_COLUMNS: dict[str, type] = {
    "type": np.uint8,
    "name_or_index": np.uint32,
    "to_node": np.uint32,
}


@dataclass(frozen=True)
class Snapshot:
    node_types: list[str]
    edge_types: list[str]
    node_type: Column
    node_name: Column
    node_size: Column
    edge_ends: Column  # A node's edges follow those of the node before it, and end here.
    edge_type: Column
    edge_name: Column
    edge_target: Column
    data: mmap
    table_starts: "array[int]"
    table_stops: "array[int]"

    def name(self, index: int) -> str:
        quoted = self.data[self.table_starts[index] - 1 : self.table_stops[index] + 1]
        text = quoted.decode(errors="replace")
        del quoted  # One string can be most of the file.
        return str(_DECODER.decode(text)) if "\\" in text else text[1:-1]


def parse(data: mmap) -> Snapshot:
    header = _header(data)
    meta = header["meta"]
    known = [*meta.get("node_fields", ()), *meta.get("node_types", [()])[0]]
    if lacking := [name for name in (*_NODE_COLUMNS, *STRING_TYPES) if name not in known]:
        raise DumpError(
            "has the layout of a V8 that this command cannot read: "
            f"its header does not list {', '.join(map(repr, lacking))}"
        )
    node_type, node_name, node_size, edge_count = _columns(
        data, "nodes", header["node_count"], meta["node_fields"], _NODE_COLUMNS
    )
    edge_type, edge_name, edge_target = _columns(
        data, "edges", header["edge_count"], meta["edge_fields"], _EDGE_COLUMNS
    )
    if ((node_size < 0) | (node_size > MAX_OBJECT_BYTES)).any():
        raise damaged("a node has an impossible size")
    if edge_count.sum() != len(edge_type):
        raise damaged("its nodes do not own the edges that it lists")
    edge_target //= len(meta["node_fields"])
    if (edge_target >= len(node_type)).any():
        raise damaged("an edge leads to a node that it does not list")
    return Snapshot(
        *(meta["node_types"][0], meta["edge_types"][0]),
        *(node_type, node_name, node_size, np.cumsum(edge_count, dtype=np.int64)),
        *(edge_type, edge_name, edge_target),
        data,
        *_string_table(data),
    )


def _header(data: mmap) -> Any:
    """V8 writes it first, but a tool that sorts keys does not."""
    found = re.search(rb'"snapshot"\s*:\s*', data)
    if not found:
        raise DumpError(
            "is JSON that starts like a V8 heap snapshot with its keys in another order, but it "
            "has no key 'snapshot'. It is truncated, or is something else. To count its lines as "
            "strings, add --text"
        )
    text = data[found.end() : found.end() + _HEADER_BYTES].decode(errors="replace")
    try:
        return _DECODER.raw_decode(text)[0]
    except (ValueError, RecursionError):
        raise _unfinished(data, "its header") from None


def _unfinished(data: mmap, part: str) -> DumpError:
    if re.search(rb"]\s*}\s*\Z", data[-64:]):
        return damaged(f"{part} cannot be read")
    return truncated(f"it ends after {len(data):,} bytes, before the end of {part}")


def _list_start(data: mmap, key: str) -> int:
    found = re.search(rb'"%b"\s*:\s*\[' % key.encode(), data)
    if not found:
        raise _unfinished(data, f"its list of {key}")
    return found.end()


def _columns(
    data: mmap, key: str, rows: int, fields: list[str], wanted: dict[str, type]
) -> list[Column]:
    start = _list_start(data, key)
    end = data.find(b"]", start)
    if end < 0:
        raise _unfinished(data, f"its list of {key}")
    pieces: dict[str, list[Column]] = {field: [np.empty(0, wanted[field])] for field in wanted}
    count = 0
    while start < end:
        comma = data.find(b",", start + _PIECE_BYTES, end)
        stop = end if comma < 0 else comma
        numbers = _numbers(data[start:stop], key)
        for field, kind in wanted.items():
            first = (fields.index(field) - count) % len(fields)
            pieces[field].append(numbers[first :: len(fields)].astype(kind))
        start, count = stop + 1, count + len(numbers)
    if count != rows * len(fields):
        raise damaged(f"its header promises {rows:,} {key}, but it has {count // len(fields):,}")
    return [np.concatenate(pieces.pop(field)) for field in wanted]


def _numbers(text: bytes, key: str) -> Column:
    # On meeting something else than a number, NumPy 1 only warns.
    with warnings.catch_warnings(action="error"):
        try:
            return np.fromstring(text, np.int64, sep=",")
        except (ValueError, DeprecationWarning):
            raise damaged(f"its list of {key} holds something that is not a number") from None


def _string_table(data: mmap) -> tuple["array[int]", "array[int]"]:
    offset = "Q" if len(data) >> 32 else "I"
    starts, stops = array(offset), array(offset)
    at = _list_start(data, "strings")
    while entry := _TABLE_ENTRY.match(data, at):
        start, stop = entry.span(1)
        starts.append(start)
        stops.append(stop)
        at = entry.end()
        if entry[2] == b"]" and data.find(b"}", at) >= 0:
            return starts, stops
    raise _unfinished(data, "its list of strings")
