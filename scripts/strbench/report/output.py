"""Writes a document: one self-contained page, and each figure and table as a file."""

import base64
from collections.abc import Container
from pathlib import Path

import jinja2

from strbench.host.files import write_whole
from strbench.report.charts.canvas import render_svg
from strbench.report.document import PAGE_FILE, Document, Table, slug
from strbench.report.drawing import render_figures
from strbench.report.markup import to_html, to_markdown, to_plain

# A comment in both SVG and Markdown. It tells our files from any that the user put beside them.
_MARK = "\n<!-- Written by strbench. -->\n"
# By folder: the form that carries the mark, and the forms for print that go with it.
_FORMS = {"figures": (".svg", ".pdf", ".png"), "tables": (".md", ".tex")}


def write_document(document: Document, folder: Path) -> Path:
    """Returns the page's path."""
    svgs = {name: svg + _MARK for name, svg in render_figures(document, render_svg).items()}
    files = {
        folder / "figures" / f"{stem}.svg": svgs[figure.name]
        for figure in document.figures
        for stem in figure.stems
    }
    for table in document.tables:
        text = markdown(table, document.warning)
        files[folder / "tables" / f"{slug(table.name)}.md"] = text + _MARK
    for path, text in files.items():
        write_text(path, text)
    _remove_stale(folder, files)
    write_text(folder / PAGE_FILE, _page(document, svgs))
    return folder / PAGE_FILE


def write_text(path: Path, text: str) -> None:
    """Whole or not at all: half a summary would pass for a smaller run's."""
    path.parent.mkdir(exist_ok=True)
    write_whole(path, text.encode(errors="replace"))


def markdown(table: Table, warning: str) -> str:
    parts = [
        f"# {to_markdown(table.title)}",
        warning and f"**{to_markdown(warning)}**",
        markdown_grid(table),
        to_markdown(table.caption),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def markdown_grid(table: Table) -> str:
    def line(cells: list[str]) -> str:
        return f"| {' | '.join(cells)} |"

    grid = [
        line([to_markdown(heading) for heading in table.headings]),
        line(["--:" if right else ":--" for right in table.flush_right]),
        *(line([to_markdown(cell) for cell in row]) for row in table.rows),
    ]
    return "\n".join(grid)


def _remove_stale(folder: Path, current: Container[Path]) -> None:
    """A figure or a table of an earlier report would pass for one of this."""
    for name, suffixes in _FORMS.items():
        for path in (folder / name).glob(f"*{suffixes[0]}"):
            if path not in current and path.read_bytes().endswith(_MARK.encode()):
                for suffix in suffixes:
                    path.with_suffix(suffix).unlink(missing_ok=True)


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
