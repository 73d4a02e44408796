"""Gives the worker, which has only zlib, a recording that was compressed in another way."""

import gzip
import shutil
from pathlib import Path

from strbench.compression import PIECE_BYTES, check_unpacked_size, compression_of, open_contents
from strbench.recording.saving import MOST_BYTES


def in_workers_form(path: Path, spare: Path) -> Path:
    """The file itself, or else a gzipped copy at `spare`."""
    with open_contents(path, None, unpack=False) as file:
        if compression_of(file) in (None, "gzip"):
            return path
    check_unpacked_size(path, MOST_BYTES)
    # With no name or time in it, so that the same file always has the same checksum.
    with (
        open_contents(path, MOST_BYTES) as contents,
        spare.open("wb") as copy,
        gzip.GzipFile("", "wb", 1, copy, mtime=0) as packed,
    ):
        shutil.copyfileobj(contents, packed, PIECE_BYTES)
    return spare
