"""How wide a string is, and which classes of character it is made of."""

import re
from enum import IntEnum

import numpy as np

from strbench.census.dump import Column

# The first code point of each class in record.Characters.
_CLASS_STARTS = (0, 0x80, 0x100, 0x800, 0x10000)
_PIECE_LENGTH = 1 << 20
_BEYOND_LATIN1 = re.compile(r"[^\x00-\xff]")


class Width(IntEnum):
    """In this order, a concatenation has the greatest width of its parts."""

    ASCII = 0
    LATIN1 = 1
    UNKNOWN = 2
    WIDE = 3


def width_of(text: str) -> Width:
    if text.isascii():
        return Width.ASCII
    return Width.WIDE if _BEYOND_LATIN1.search(text) else Width.LATIN1


def width_of_slice(parent: int) -> Width:
    """No dump says where in its parent a slice starts."""
    return Width.ASCII if parent == Width.ASCII else Width.UNKNOWN


def count_characters(text: str) -> Column:
    at_least = np.zeros(len(_CLASS_STARTS) + 1, np.int64)
    for start in range(0, len(text), _PIECE_LENGTH):
        piece = text[start : start + _PIECE_LENGTH].encode("utf-32-le", "surrogatepass")
        points = np.frombuffer(piece, "<u4")
        at_least[:-1] += [np.count_nonzero(points >= first) for first in _CLASS_STARTS]
    return -np.diff(at_least)
