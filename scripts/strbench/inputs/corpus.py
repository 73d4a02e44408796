"""Reads a corpus: any text file."""

import re
from pathlib import Path

from strbench.errors import UsageError
from strbench.inputs.decoding import read_text

MAX_BYTES = 256 << 20


def load_corpus(path: Path, encoding: str) -> bytes:
    """Its non-empty lines, each ending in \\n, so that how a file was saved changes no digest."""
    text = read_text(path, encoding, MAX_BYTES)
    if not text or text.isspace():
        raise UsageError(f"{path} holds no text")
    try:
        return re.sub(rb"\n\n+", b"\n", text.encode()).strip(b"\n") + b"\n"
    except UnicodeEncodeError as error:
        raise UsageError(f"{path} has a lone surrogate at character {error.start}") from None
