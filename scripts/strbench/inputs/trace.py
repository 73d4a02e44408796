"""Reads an editing trace in the format of Joseph Gentle's editing-traces collection."""

import io
import json
import os
from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from strbench.errors import UsageError, blaming_memory
from strbench.inputs.decoding import text_pieces
from strbench.inputs.document import Document
from strbench.inputs.json_stream import JsonStream, LongList, NotJsonError, members_of

MAX_BYTES = 1 << 30


class _BadPatchError(ValueError):
    pass


def load_trace(path: Path, encoding: str) -> bytes:
    """Checks every patch and the final text, and returns the patches in the worker's form."""
    try:
        with blaming_memory(path):
            return _replayed(_parse(text_pieces(path, encoding, MAX_BYTES, unpack=True)))
    except (NotJsonError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON: {error}") from None
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None


@dataclass
class _Trace:
    """Its members may come in any order, so no patch is applied until all have been read."""

    start: str | None = None
    end: str | None = None
    patches: io.BytesIO = field(default_factory=io.BytesIO)  # In the worker's form.
    # For each transaction, how many patches it and those before it have.
    totals: "array[int] | None" = None


def _parse(pieces: Iterator[str]) -> _Trace:
    trace = _Trace()
    stream = JsonStream(pieces)
    for key, value in members_of(stream.value()):
        if key == "kind" and value == "concurrent":
            raise ValueError(
                "the trace is concurrent: its edits are of several versions of the text. "
                "A sequential one is needed, with a startContent"
            )
        if key == "startContent" and isinstance(value, str):
            trace.start = value
        elif key == "endContent" and isinstance(value, str):
            trace.end = value
        elif key == "txns" and isinstance(value, list | LongList):
            trace.patches = io.BytesIO()
            trace.totals = array("I", _write_patches(value, trace.patches))
    stream.finish()
    return trace


def _write_patches(transactions: Iterable[object], out: io.BytesIO) -> Iterator[int]:
    count = 0
    for number, transaction in enumerate(transactions):
        found = False
        for key, value in members_of(transaction):
            if key == "patches" and isinstance(value, list | LongList):
                found = True
                for index, patch in enumerate(value):
                    count += 1
                    try:
                        out.write(_encoded(patch))
                    except _BadPatchError as error:
                        raise ValueError(f"{_place(count, number, index)} {error}") from None
        if not found:
            raise ValueError(f"txns[{number}] has no list 'patches'")
        yield count


def _encoded(patch: object) -> bytes:
    if isinstance(patch, LongList):
        patch = list(islice(patch, 4))
    if not isinstance(patch, list) or list(map(type, patch)) != [int, int, str]:
        found = json.dumps(patch, default=lambda _: "...")[:60]
        raise _BadPatchError(f"is not [position, count deleted, inserted text]: {found}")
    position, deleted, text = patch
    try:
        inserted = text.encode()
    except UnicodeEncodeError as error:
        raise _BadPatchError(f"has a lone surrogate at character {error.start}") from None
    return b"%d %d %d\n%b" % (position, deleted, len(inserted), inserted)


def _replayed(trace: _Trace) -> bytes:
    if trace.start is None or trace.end is None:
        key = "startContent" if trace.start is None else "endContent"
        raise ValueError(f"the trace has no string '{key}'")
    if trace.totals is None:
        raise ValueError("the trace has no list 'txns'")
    try:
        first = _encoded([0, 0, trace.start])
    except _BadPatchError as error:
        raise ValueError(f"startContent {error}") from None

    document, count = Document(), 0
    document.replace(0, 0, trace.start)
    trace.patches.seek(0)
    for count, line in enumerate(trace.patches, 1):
        position, deleted, size = map(int, line.split())
        if not 0 <= position <= position + deleted <= len(document):
            number = bisect_left(trace.totals, count)
            index = count - 1 - (trace.totals[number - 1] if number else 0)
            raise ValueError(
                f"{_place(count, number, index)} is out of bounds: it deletes {deleted} at "
                f"{position} in a text of {len(document)} code points"
            )
        document.replace(position, position + deleted, trace.patches.read(size).decode())

    if count == 0:
        raise ValueError("the trace has no patches")
    if (replayed := str(document)) != trace.end:
        same = len(os.path.commonprefix([replayed, trace.end]))
        raise ValueError(
            f"the text after the last patch ({count}) differs from endContent at character {same}"
        )
    return first + trace.patches.getvalue()


def _place(count: int, transaction: int, index: int) -> str:
    return f"patch {count} (txns[{transaction}].patches[{index}])"
