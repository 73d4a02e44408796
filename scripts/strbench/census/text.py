"""Reads text with one string a line."""

from collections.abc import Iterator
from typing import TextIO

import numpy as np

from strbench.census.dump import DumpError, Heap
from strbench.census.tally import Tally
from strbench.inputs.decoding import BOM

_PIECE_LENGTH = 1 << 20


def read(file: TextIO, tally: Tally) -> Heap:
    for piece in _whole_lines(file):
        if "\0" in piece:
            raise DumpError(
                "holds NUL characters, so it is neither text nor a V8, Ruby or HPROF dump. "
                "If it is UTF-16 text, say so with --encoding"
            )
        lines = list(filter(None, piece.split("\n")))
        encoded = filter(None, piece.encode(errors="surrogatepass").split(b"\n"))
        tally.add_bare(lines, np.fromiter(map(len, encoded), np.int64, len(lines)))
    return Heap(notes=["Each non-empty line is a string, held as UTF-8 with no header."])


def _whole_lines(file: TextIO) -> Iterator[str]:
    yield file.readline().removeprefix(BOM)
    while piece := file.read(_PIECE_LENGTH):
        yield piece + file.readline()
