"""What the readers of every format share: their errors, their result, and look-up by address."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strbench.census.record import Slices

Column = NDArray[Any]

# No runtime has a larger object, and sums of such sizes stay within 64 bits.
MAX_OBJECT_BYTES = 1 << 40


class DumpError(Exception):
    """The message goes after the file's name."""


def truncated(cause: str) -> DumpError:
    return DumpError(f"is truncated: {cause}")


def damaged(cause: str) -> DumpError:
    return DumpError(f"is damaged: {cause}")


@dataclass(frozen=True)
class Heap:
    """What a reader learns besides the strings themselves. None stands for unknown."""

    bytes: int | None = None
    slices: Slices | None = None
    notes: list[str] = field(default_factory=list)
    has_string_sizes: bool = True
    read_only_strings: int = 0
    skipped_lines: int = 0


def positions(addresses: Column, wanted: Column) -> Column:
    """Where each wanted address is among `addresses`, or -1. A dict would be ten times the size."""
    if len(addresses) == 0:
        return np.full(len(wanted), -1)
    order = np.argsort(addresses)
    found = order[np.searchsorted(addresses[order], wanted).clip(max=len(order) - 1)]
    return np.where(addresses[found] == wanted, found, -1)


def count_slices(parent_of_each: Column, sizes: Column, kept_otherwise: Column) -> Slices:
    """The first argument indexes the other two."""
    parents = np.unique(parent_of_each)
    pinned = parents[~kept_otherwise[parents]]
    return Slices(
        len(parent_of_each), len(parents), int(sizes[parents].sum()), int(sizes[pinned].sum())
    )
