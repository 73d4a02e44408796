"""What a report is made of. Sections build these; the page and the files are written from them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from strbench.report.charts.canvas import Chart

PAGE_FILE = "report.html"


@dataclass(frozen=True)
class Paragraph:
    text: str
    role: Literal["body", "question", "answer", "aside", "warning"] = "body"


@dataclass(frozen=True)
class Facts:
    items: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Figure:
    name: str
    chart: "Chart"
    caption: str
    alias: str = ""  # A second name, under which its files are written too.

    @property
    def stems(self) -> list[str]:
        return [slug(name) for name in dict.fromkeys([self.name, self.alias]) if name]


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    # A heading that starts with `>` is of a column of numbers, set flush right.
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    caption: str = ""
    folded: bool = False
    # Whether the first column names sections, and links to them.
    links: bool = False

    @property
    def headings(self) -> list[str]:
        return [column.removeprefix(">") for column in self.columns]

    @property
    def flush_right(self) -> list[bool]:
        return [column.startswith(">") for column in self.columns]

    def without_empty_columns(self) -> "Table":
        kept = [i for i in range(len(self.columns)) if any(row[i] for row in self.rows)]
        columns = [self.columns[i] for i in kept]
        rows = [[row[i] for i in kept] for row in self.rows]
        return replace(self, columns=columns, rows=rows)


@dataclass(frozen=True)
class Listing:
    source: str


Block = Paragraph | Facts | Figure | Table | Listing


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]
    sections: Sequence["Section"] = field(default_factory=list)
    folded: bool = False

    def on_demand(self) -> "Section":
        """It and each section within it show only their titles until they are opened."""
        return replace(self, folded=True, sections=[each.on_demand() for each in self.sections])

    def all_blocks(self) -> Iterator[Block]:
        yield from self.blocks
        for section in self.sections:
            yield from section.all_blocks()


@dataclass(frozen=True)
class Document:
    subtitle: str
    # Goes on the page and on every figure and table, since each may be passed on alone.
    warning: str
    body: Section

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.body.all_blocks() if isinstance(block, Figure)]

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.body.all_blocks() if isinstance(block, Table)]


def citation_warning(reasons: Iterable[str]) -> str:
    """Empty if there is no reason."""
    listed = ", ".join(reasons)
    return listed and f"Not citable: {listed}"


def slug(name: str) -> str:
    """For a file or an anchor."""
    return re.sub(r"[^\w.]+", "-", name).strip("-.")
