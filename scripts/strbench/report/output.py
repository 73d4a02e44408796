"""Writes a document: one self-contained page, and each figure and table as a file."""

import base64
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import TypeVar

import jinja2

from strbench.report.charts.canvas import Chart, render_svg
from strbench.report.document import PAGE_FILE, Document, Figure, Table, slug
from strbench.report.markup import to_html, to_markdown, to_plain

T = TypeVar("T")

# Beyond this, starting a process costs more than its share of the figures.
_MOST_PROCESSES = 8


def write_document(document: Document, folder: Path) -> Path:
    """Returns the page's path."""
    svgs = render_figures(document, render_svg)
    for name, svg in svgs.items():
        write_text(folder / "figures" / f"{slug(name)}.svg", svg)
    for block in document.body.all_blocks():
        if isinstance(block, Table):
            text = markdown(block, document.warning)
            write_text(folder / "tables" / f"{slug(block.name)}.md", text)
    write_text(folder / PAGE_FILE, _page(document, svgs))
    return folder / PAGE_FILE


def render_figures(document: Document, render: Callable[[Chart, str], T]) -> dict[str, T]:
    """By name. `render` is given each chart and the document's warning."""
    figures = [block for block in document.body.all_blocks() if isinstance(block, Figure)]
    with ProcessPoolExecutor(min(os.cpu_count() or 1, _MOST_PROCESSES)) as pool:
        drawn = pool.map(render, [figure.chart for figure in figures], repeat(document.warning))
        return {figure.name: result for figure, result in zip(figures, drawn, strict=True)}


def write_text(path: Path, text: str) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def markdown(table: Table, warning: str) -> str:
    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    grid = [
        line([to_markdown(heading) for heading in table.headings]),
        line(["--:" if right else ":--" for right in table.flush_right]),
        *(line([to_markdown(cell) for cell in row]) for row in table.rows),
    ]
    parts = [
        f"# {to_markdown(table.title)}",
        warning and f"**{to_markdown(warning)}**",
        "\n".join(grid),
        to_markdown(table.caption),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _page(document: Document, svgs: dict[str, str]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        prose=to_html, plain=to_plain, slug=slug, kind=lambda block: type(block).__name__
    )
    # As images, the figures cannot clash over the ids and styles inside them.
    images = {name: base64.b64encode(svg.encode()).decode() for name, svg in svgs.items()}
    return environment.get_template("page.html").render(document=document, images=images)
