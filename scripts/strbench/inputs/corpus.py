"""Reads a corpus: any text file, gzipped or not."""

import re
from pathlib import Path

from strbench.errors import UsageError
from strbench.inputs.decoding import read_text

MAX_BYTES = 256 << 20
_BLANK_LINES = re.compile(rb"\n[ \t\n]*\n")


def load_corpus(path: Path, encoding: str) -> bytes:
    """Its lines but the blank ones, each ending in \\n: how a file was saved changes no digest."""
    text = read_text(path, encoding, MAX_BYTES, unpack=True)
    if not text or text.isspace():
        raise UsageError(f"{path} holds no text")
    try:
        content = text.encode()
    except UnicodeEncodeError as error:
        raise UsageError(f"{path} has a lone surrogate at character {error.start}") from None
    return _BLANK_LINES.sub(b"\n", b"\n%b\n" % content)[1:]
