"""What `report --paper` adds to a result folder. docs/publishing.md says how to use it."""

from pathlib import Path

from strbench.analysis.groups import Analysis
from strbench.report.charts.printing import render_for_print
from strbench.report.document import Document, slug
from strbench.report.drawing import render_figures
from strbench.report.output import write_text
from strbench.report.paper.methods import bibtex, methods_tex
from strbench.report.paper.numbers import numbers_tex
from strbench.report.paper.tables import table_tex

NUMBERS_FILE, METHODS_FILE, BIBTEX_FILE = "numbers.tex", "methods.tex", "strbench.bib"


def write_paper(analysis: Analysis, document: Document, folder: Path) -> None:
    (folder / "figures").mkdir(exist_ok=True)
    for name, files in render_figures(document, render_for_print).items():
        for suffix, content in files.items():
            (folder / "figures" / f"{slug(name)}.{suffix}").write_bytes(content)

    for table in document.tables:
        text = table_tex(table, document.warning)
        write_text(folder / "tables" / f"{slug(table.name)}.tex", text)
    write_text(folder / NUMBERS_FILE, numbers_tex(analysis, document.tables, document.warning))
    write_text(folder / METHODS_FILE, methods_tex(analysis, document.warning))
    write_text(folder / BIBTEX_FILE, bibtex(analysis.run, document.warning))
