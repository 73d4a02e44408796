"""Reads a corpus: any text file, compressed or not."""

import re
from collections.abc import Iterator
from pathlib import Path

from strbench.errors import UsageError, blaming_memory
from strbench.inputs.decoding import text_pieces

MAX_BYTES = 256 << 20
_BLANK = re.compile(rb"[ \t]*")
_BLANK_LINES = re.compile(rb"\n[ \t\n]*\n")


def load_corpus(path: Path, encoding: str) -> bytes:
    """Its lines but the blank ones, each ending in \\n: how a file was saved changes no digest."""
    content = bytearray()
    with blaming_memory(path):
        # A piece at a time, since a substitution holds an object for each of its matches.
        for piece in _as_utf8(path, encoding):
            first, newline, rest = piece.partition(b"\n")
            content += first
            if newline:
                _end_line(content)
                content += _BLANK_LINES.sub(b"\n", newline + rest)[1:]
        _end_line(content)
        return bytes(content)


def _as_utf8(path: Path, encoding: str) -> Iterator[bytes]:
    length, has_text = 0, False
    for piece in text_pieces(path, encoding, MAX_BYTES, unpack=True):
        try:
            yield piece.encode()
        except UnicodeEncodeError as error:
            place = length + error.start
            raise UsageError(f"{path} has a lone surrogate at character {place}") from None
        length += len(piece)
        has_text = has_text or bool(piece.strip())
    if not has_text:
        raise UsageError(f"{path} holds no text")


def _end_line(content: bytearray) -> None:
    start = content.rfind(b"\n") + 1
    if _BLANK.fullmatch(content, start):
        del content[start:]
    else:
        content += b"\n"
