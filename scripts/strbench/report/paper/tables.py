"""A table as a booktabs `tabular`, which the author puts in a float and gives a caption."""

import math
from collections.abc import Sequence
from dataclasses import replace

from strbench.report.document import Table
from strbench.report.markup import to_plain
from strbench.report.paper.latex import latex_file, to_latex

# Characters in a line of small type across a page of two columns, and between two columns.
_LINE, _GAP = 125, 3
_NARROWEST_WRAPPED = 18
# In ems, of a character in a column that wraps.
_CHARACTER_WIDTH = 0.48
_TYPEWRITER_WIDENING = 1.1
# Of small type on a page, with room for a caption.
_MOST_LINES = 48
# Only TeX knows the width, so it is TeX that reduces a table that is too wide, if it has graphicx.
_FITTED = (
    r"\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{\usebox0}}\fi\fi"
    r"\usebox0\endgroup"
)


def page_parts(table: Table) -> list[Table]:
    """Empty if it fits on a page."""
    wraps = _wrapped_widths(table)
    pages: list[list[Sequence[str]]] = [[]]
    lines = 0
    for row in table.rows:
        height = max([1, *(math.ceil(len(to_plain(row[i])) / width) for i, width in wraps.items())])
        if lines and lines + height > _MOST_LINES:
            pages.append([])
            lines = 0
        pages[-1].append(row)
        lines += height
    return [replace(table, rows=rows) for rows in pages] if len(pages) > 1 else []


def table_tex(table: Table, warning: str) -> str:
    wraps = _wrapped_widths(table)

    def column(index: int) -> str:
        if index in wraps:
            return f"p{{{wraps[index] * _CHARACTER_WIDTH:.1f}em}}"
        return "r" if table.flush_right[index] else "l"

    def row(cells: Sequence[str]) -> str:
        ragged = (rf"\raggedright {cell}" if i in wraps else cell for i, cell in enumerate(cells))
        # \raggedright takes \\ for its own.
        return " & ".join(ragged) + (r" \tabularnewline" if wraps else r" \\")

    count = len(table.columns)
    warning_row = rf"\multicolumn{{{count}}}{{@{{}}l}}{{\textbf{{{to_latex(warning)}}}}}"
    lines = [
        r"\begingroup\sbox0{%",
        rf"\begin{{tabular}}{{@{{}}{''.join(map(column, range(count)))}@{{}}}}",
        r"\toprule",
        row([to_latex(heading) for heading in table.headings]),
        r"\midrule",
        *(row([to_latex(cell) for cell in cells]) for cells in table.rows),
        r"\bottomrule",
        *([warning_row] if warning else []),
        r"\end{tabular}}%",
        _FITTED,
    ]
    return latex_file([table.title, table.caption], lines)


def _wrapped_widths(table: Table) -> dict[int, int]:
    """By column, in characters: the longest columns of text are cut alike until a line fits."""
    lengths = [
        max(len(to_plain(cell)) for cell in cells)
        for cells in zip(table.headings, *table.rows, strict=True)
    ]
    texts = [index for index, right in enumerate(table.flush_right) if not right]

    def line(limit: int) -> int:
        return sum((min(n, limit) if i in texts else n) + _GAP for i, n in enumerate(lengths))

    limits = range(_LINE, _NARROWEST_WRAPPED, -1)
    limit = next((each for each in limits if line(each) <= _LINE), _NARROWEST_WRAPPED)
    return {i: max(limit, _longest_word(table, i)) for i in texts if lengths[i] > limit}


def _longest_word(table: Table, index: int) -> int:
    """With room to spare, since typewriter letters are wider than the average."""
    words = (word for row in table.rows for word in to_plain(row[index]).split())
    return round(max(map(len, words), default=0) * _TYPEWRITER_WIDENING)
