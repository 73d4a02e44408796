"""Reads an editing trace in the format of Joseph Gentle's editing-traces collection."""

import json
import os
from pathlib import Path
from typing import Any

from strbench.errors import UsageError
from strbench.inputs.decoding import read_text
from strbench.inputs.document import Document

MAX_BYTES = 1 << 30


def load_trace(path: Path, encoding: str) -> bytes:
    """Checks every patch and the final text, and returns the patches in the worker's form."""
    try:
        return _convert(json.loads(read_text(path, encoding, MAX_BYTES, unpack=True)))
    except (json.JSONDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not JSON: {error}") from None
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None


def _convert(trace: object) -> bytes:
    start = _member(trace, "the trace", "startContent", str)
    end = _member(trace, "the trace", "endContent", str)
    document, converted = Document(), bytearray()
    try:
        converted += _apply(document, [0, 0, start])
    except ValueError as error:
        raise ValueError(f"startContent {error}") from None

    count = 0
    for number, transaction in enumerate(_member(trace, "the trace", "txns", list)):
        for index, patch in enumerate(_member(transaction, f"txns[{number}]", "patches", list)):
            count += 1
            try:
                converted += _apply(document, patch)
            except ValueError as error:
                place = f"patch {count} (txns[{number}].patches[{index}])"
                raise ValueError(f"{place} {error}") from None

    if count == 0:
        raise ValueError("the trace has no patches")
    if (replayed := str(document)) != end:
        same = len(os.path.commonprefix([replayed, end]))
        raise ValueError(
            f"the text after the last patch ({count}) differs from endContent at character {same}"
        )
    return bytes(converted)


def _member(owner: object, owner_name: str, key: str, kind: type) -> Any:
    value = owner.get(key) if isinstance(owner, dict) else None
    if not isinstance(value, kind):
        raise ValueError(f"{owner_name} has no {'string' if kind is str else 'list'} '{key}'")
    return value


def _apply(document: Document, patch: object) -> bytes:
    if not isinstance(patch, list) or list(map(type, patch)) != [int, int, str]:
        found = json.dumps(patch)[:60]
        raise ValueError(f"is not [position, count deleted, inserted text]: {found}")
    position, deleted, text = patch
    if not 0 <= position <= position + deleted <= len(document):
        raise ValueError(
            f"is out of bounds: it deletes {deleted} at {position} in a text of {len(document)} "
            "code points"
        )
    try:
        inserted = text.encode()
    except UnicodeEncodeError as error:
        raise ValueError(f"has a lone surrogate at character {error.start}") from None
    document.replace(position, position + deleted, text)
    return b"%d %d %d\n%b" % (position, deleted, len(inserted), inserted)
