"""Reads text with one string a line."""

from collections.abc import Iterator
from typing import TextIO

import numpy as np

from strbench.census.dump import DumpError, Heap
from strbench.census.tally import Tally
from strbench.inputs.decoding import BOM

_PIECE_LENGTH = 1 << 20


def read(file: TextIO, tally: Tally) -> Heap:
    piece = file.read(_PIECE_LENGTH).removeprefix(BOM)
    while piece:
        whole, _, last = refuse_nuls(piece).rpartition("\n")
        last += refuse_nuls(file.readline(_PIECE_LENGTH - len(last)))
        if len(last) == _PIECE_LENGTH and not last.endswith("\n"):
            tally.add_long(_pieces_of_line(last, file))
            last = ""
        _add_lines(f"{whole}\n{last}", tally)
        piece = file.read(_PIECE_LENGTH)
    return Heap(notes=["Each non-empty line is a string, held as UTF-8 with no header."])


def refuse_nuls(text: str) -> str:
    if "\0" in text:
        raise DumpError(
            "holds NUL characters, so it is neither text nor a V8, Ruby or HPROF dump. "
            "If it is UTF-16 text, say so with --encoding"
        )
    return text


def _add_lines(text: str, tally: Tally) -> None:
    lines = list(filter(None, text.split("\n")))
    encoded = filter(None, text.encode(errors="surrogatepass").split(b"\n"))
    tally.add_bare(lines, np.fromiter(map(len, encoded), np.int64, len(lines)))


def _pieces_of_line(piece: str, file: TextIO) -> Iterator[str]:
    """Equal lines are cut at the same places, so they get the same hash."""
    while piece not in ("", "\n"):
        yield piece.removesuffix("\n")
        piece = "" if piece.endswith("\n") else refuse_nuls(file.readline(_PIECE_LENGTH))
