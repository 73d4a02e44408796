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

import numpy as np

from strbench.census.dump import Column, DumpError, damaged, truncated

_HEADER_BYTES = 1 << 16
_PIECE_BYTES = 8 << 20
_TABLE_ENTRY = re.compile(rb'\s*"([^"\\]*+(?:\\.[^"\\]*+)*+)"\s*([,\]])')
_DECODER = json.JSONDecoder(strict=False)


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
        raw = self.data[self.table_starts[index] : self.table_stops[index]]
        text = raw.decode(errors="replace")
        return str(_DECODER.decode(f'"{text}"')) if "\\" in text else text


def parse(data: mmap) -> Snapshot:
    try:
        head = data[:_HEADER_BYTES].decode(errors="replace")
        header, _ = _DECODER.raw_decode(head, head.index("{", head.index('"snapshot"')))
    except ValueError:
        raise _unfinished(data, "its header") from None
    meta = header["meta"]
    node_type, node_name, node_size, edge_count = _columns(
        data,
        "nodes",
        header["node_count"],
        meta["node_fields"],
        {"type": np.uint8, "name": np.uint32, "self_size": np.int64, "edge_count": np.uint32},
    )
    edge_type, edge_name, edge_target = _columns(
        data,
        "edges",
        header["edge_count"],
        meta["edge_fields"],
        {"type": np.uint8, "name_or_index": np.uint32, "to_node": np.uint32},
    )
    if edge_count.sum() != len(edge_type):
        raise damaged("its nodes do not own the edges that it lists")
    edge_target //= len(meta["node_fields"])
    return Snapshot(
        *(meta["node_types"][0], meta["edge_types"][0]),
        *(node_type, node_name, node_size, np.cumsum(edge_count, dtype=np.int64)),
        *(edge_type, edge_name, edge_target),
        data,
        *_string_table(data),
    )


def _unfinished(data: mmap, part: str) -> DumpError:
    if re.search(rb'"\s*]\s*}\s*\Z', data[-64:]):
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
    pieces: dict[str, list[Column]] = {field: [] for field in wanted}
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
    starts, stops = array("q"), array("q")
    at = _list_start(data, "strings")
    while entry := _TABLE_ENTRY.match(data, at):
        start, stop = entry.span(1)
        starts.append(start)
        stops.append(stop)
        at = entry.end()
        if entry[2] == b"]" and data.find(b"}", at) >= 0:
            return starts, stops
    raise _unfinished(data, "its list of strings")
