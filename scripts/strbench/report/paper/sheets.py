"""The form of numbers.tex: for each run, a set of sheets with named rows and columns.

A macro for each figure would overflow TeX's memory on a large run, so a row is one macro and a
column is a place in it.
"""

import hashlib
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from strbench.report.document import Table
from strbench.report.markup import to_plain
from strbench.report.paper.latex import latex_file, to_latex

_MACROS = Path(__file__).with_name("macros.tex")
_DIGEST_LENGTH = 10
# What TeX acts on even in a name, and the sign that stands before their codes.
_UNSAFE_IN_A_NAME = re.compile(r"[\\{}%#^~$&+]")
_EMPTY_TAIL = re.compile(r"(?<=\})(\{\})+$")
_FIGURE_AND_INTERVAL = re.compile(r"(.*?\d.*?) (\([^()]*\))")


@dataclass(frozen=True)
class Sheet:
    name: str
    # By row, and then by column. What is not known is empty.
    rows: dict[str, dict[str, str]]


def sheets_tex(runs: Mapping[str, Sequence[Sheet]], warning: str, about: list[str]) -> str:
    """`runs` is by name. A lone run needs none, and of several none can be used without it."""
    lines = _MACROS.read_text(encoding="utf-8").splitlines()
    lines += [rf"\PackageWarningNoLine{{strbench}}{{{to_latex(warning)}}}"] if warning else []
    for name, sheets in runs.items():
        own = [line for sheet in sheets for line in _definitions(sheet)]
        digest = hashlib.sha256("".join(own).encode()).hexdigest()[:_DIGEST_LENGTH]
        lines += [rf"\strbenchfrom{{{digest}}}", *own]
        lines += [rf"\strbenchname{{{_name(name)}}}"] if name else []
    lines += [r"\strbenchfrom{}"] if len(runs) > 1 else []
    return latex_file(about, lines)


def table_sheet(table: Table) -> Sheet:
    """A row is named by its cells before the first column of numbers, or else by its first.

    Whatever follows a colon there is a description, and no part of the name.
    """
    lead = max(1, table.flush_right.index(True)) if any(table.flush_right) else 1
    names = [
        " ".join(to_plain(cell).partition(": ")[0] for cell in row[:lead] if cell)
        for row in table.rows
    ]
    rows = {
        name: dict(zip(table.headings[lead:], row[lead:], strict=True))
        for name, row in zip(names, table.rows, strict=True)
        if names.count(name) == 1
    }
    return Sheet(table.name, rows)


def _definitions(sheet: Sheet) -> Iterator[str]:
    known = (column for row in sheet.rows.values() for column, text in row.items() if text)
    if not (columns := list(dict.fromkeys(known))):
        return
    yield rf"\strbenchsheet{{{_name(sheet.name)}}}{{{_braced(map(_name, columns))}}}"
    for name, row in sheet.rows.items():
        pairs = (_split(row.get(column, "")) for column in columns)
        items = _braced(map(to_latex, itertools.chain.from_iterable(pairs)))
        yield rf"  \strbenchrow{{{_name(name)}}}{{{_EMPTY_TAIL.sub('', items)}}}"


def _split(text: str) -> tuple[str, str]:
    found = _FIGURE_AND_INTERVAL.fullmatch(text)
    return (found[1], found[2]) if found else (text, "")


def _name(text: str) -> str:
    return _UNSAFE_IN_A_NAME.sub(lambda found: f"+{ord(found[0]):02X}", to_plain(text))


def _braced(items: Iterator[str]) -> str:
    return "".join(f"{{{item}}}" for item in items)
