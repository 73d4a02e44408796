"""What `--paper` adds to a folder. docs/publishing.md says how to use it."""

from contextlib import closing
from itertools import product
from pathlib import Path

from strbench.analysis.groups import Analysis
from strbench.report.charts.printing import render_for_print
from strbench.report.document import Document, slug
from strbench.report.drawing import drawn_figures
from strbench.report.output import write_text
from strbench.report.paper.methods import bibtex, methods_tex
from strbench.report.paper.numbers import numbers_tex
from strbench.report.paper.tables import page_parts, table_tex
from strbench.running.progress import progress_on
from strbench.terminal import make_console

NUMBERS_FILE, METHODS_FILE, BIBTEX_FILE = "numbers.tex", "methods.tex", "strbench.bib"
# A first guess, which the pace soon corrects.
_SECONDS_A_FIGURE = 0.3


def write_paper(analysis: Analysis, document: Document, folder: Path) -> None:
    write_for_print(document, folder)
    write_text(folder / NUMBERS_FILE, numbers_tex(analysis, document.tables, document.warning))
    write_text(folder / METHODS_FILE, methods_tex(analysis, document.warning))
    write_text(folder / BIBTEX_FILE, bibtex(analysis.run, document.warning))


def write_for_print(document: Document, folder: Path) -> None:
    """Its figures and its tables."""
    (folder / "figures").mkdir(exist_ok=True)
    stems = {figure.name: figure.stems for figure in document.figures}
    drawn = drawn_figures(document, render_for_print)
    with progress_on(make_console(stderr=True)) as progress, closing(drawn):
        progress.begin(len(stems) * _SECONDS_A_FIGURE, later=0)
        for name, files in drawn:
            progress.show("drawing", name)
            progress.advance(_SECONDS_A_FIGURE)
            for stem, (suffix, content) in product(stems[name], files.items()):
                (folder / "figures" / f"{stem}.{suffix}").write_bytes(content)

    for earlier in folder.glob("tables/*.part[1-9]*.tex"):
        earlier.unlink()
    for table in document.tables:
        parts = {f".part{number}": part for number, part in enumerate(page_parts(table), 1)}
        for suffix, part in ({"": table} | parts).items():
            path = folder / "tables" / f"{slug(table.name)}{suffix}.tex"
            write_text(path, table_tex(part, document.warning))
