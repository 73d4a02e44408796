"""Splits a Ruby dump into lines, and decodes each in a few times its size, however long it is."""

import codecs
import json
import re
from array import array
from collections.abc import Iterator
from typing import IO, Any

from strbench.census.dump import damaged

# Only a string's text or a list of references makes a line longer than this.
_LONG_LINE = 1 << 20
_TEXT = re.compile(rb'"value":\s*"[^"\\]*+(?:\\.[^"\\]*+)*+"')
_REFERENCES = re.compile(rb'"references":\s*\[([^\]]*+)\]')
_ADDRESS = re.compile(rb'"0x([0-9a-f]{1,16})"')
_OWN_ADDRESS = re.compile(rb'\{"address":\s*' + _ADDRESS.pattern)
# Ruby does not escape every control character.
_DECODER = json.JSONDecoder(strict=False)


def lines_of(file: IO[bytes]) -> Iterator[bytes]:
    pieces: list[bytes] = []
    piece = file.readline(_LONG_LINE).removeprefix(codecs.BOM_UTF8)
    while piece:
        if 0 in piece:
            raise damaged(f"it has a NUL at byte {file.tell() - len(piece) + piece.index(0):,}")
        pieces.append(piece)
        following = file.readline(_LONG_LINE)
        if piece.endswith(b"\n") or not following:
            line, pieces = b"".join(pieces), []
            yield line
        piece = following


def decode(line: bytes) -> tuple[dict[str, Any], "array[int]"]:
    """The line's object, and the addresses that it refers to."""
    references = array("Q")
    if len(line) > _LONG_LINE:
        # As Python objects, JSON's lists take up to thirty times their size.
        if found := _REFERENCES.search(line):
            start, stop = found.span(1)
            references.extend(int(each[1], 16) for each in _ADDRESS.finditer(line, start, stop))
            line = line[:start] + line[stop:]
        text = _TEXT.search(line)
        if len(line) - (text.end() - text.start() if text else 0) > _LONG_LINE:
            raise ValueError
    # Only ASCII matters here, and Latin-1 keeps any line at a byte a character.
    entry = _DECODER.decode(line.decode("latin-1"))
    references.extend([int(address, 16) for address in entry.get("references", ())])
    return entry, references


def address_in(line: bytes) -> list[int]:
    """That of the object of a line that cannot be decoded, if its start is whole."""
    found = _OWN_ADDRESS.match(line)
    return [int(found[1], 16)] if found else []
