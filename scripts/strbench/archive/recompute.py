"""Compares an archive's summary with one that is computed afresh from its samples."""

import csv
import io
import math
from collections.abc import Iterator

_Row = dict[str, str]
_KEY = ("workload", "params", "impl", "isa")
# A later release may word a note differently.
_UNCHECKED = ("note",)
_ESTIMATES = ("ns", "ratio", "cycles", "busy_ratio", "region_ns", "net_ns")
_ROUNDED = (
    *(f"{name}{end}" for name in _ESTIMATES for end in ("", "_low", "_high")),
    *("fast_mode_cycles", "slow_mode_cycles"),
)
# One in the sixth digit, which another version of scipy or libm may round the other way.
_TOLERANCE = 1.1e-5


def summary_faults(stored: str, fresh: str) -> Iterator[str]:
    try:
        old, new = _rows(stored), _rows(fresh)
    except (csv.Error, KeyError, ValueError):
        yield "the summary is not a table with one row for each cell"
        return
    yield from (f"the summary lacks {cell}" for cell in new if cell not in old)
    for cell, row in old.items():
        if cell not in new:
            yield f"the summary has {cell}, and the samples do not"
            continue
        for column, value in row.items():
            # A later release may have more columns, but never fewer.
            right = new[cell].get(column, "")
            if column not in _UNCHECKED and not _agree(column, value, right):
                yield f"{column} of {cell} is '{value}' in the summary, but works out as '{right}'"


def _rows(text: str) -> dict[str, _Row]:
    header, *lines = csv.reader(io.StringIO(text))
    rows = [dict(zip(header, line, strict=True)) for line in lines]
    by_cell = {" ".join(filter(None, (row[key] for key in _KEY))): row for row in rows}
    if len(by_cell) != len(rows):
        raise ValueError("a cell is there twice")
    return by_cell


def _agree(column: str, stored: str, fresh: str) -> bool:
    if stored == fresh:
        return True
    try:
        return column in _ROUNDED and math.isclose(float(stored), float(fresh), rel_tol=_TOLERANCE)
    except ValueError:
        return False
