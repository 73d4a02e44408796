"""findings.py RESULTS PAGE: writes a page of the manual as an extract of a run's report."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from strbench.analysis.groups import Analysis
from strbench.analysis.summary import summary_csv
from strbench.report.charts.canvas import render_svg
from strbench.report.contents import document_of
from strbench.report.document import (
    Block,
    Document,
    Facts,
    Figure,
    Listing,
    Paragraph,
    Section,
    Table,
    slug,
)
from strbench.report.folder import SUMMARY_FILE
from strbench.report.markup import spans, to_markdown
from strbench.report.output import markdown_grid, write_text
from strbench.results.folder import read_folder

_OVERVIEWS = (
    *("Machine", "Noise", "Findings", "Regret", "Against the peers"),
    *("Published claims", "Models and runtimes", "Allocation"),
)
# Of these the page has only the question, the answers and the first figure.
_WORKLOADS = (
    *("erb.concat", "erb.append", "length", "footprint", "slice.retain", "edit.trace"),
    *("cache.budget", "ivar.read", "ivar.write", "ivar.race"),
)
_OPENING = """# Findings

`make findings` generates this page from [the reference run]({results}), and `strbench report` on
that folder rebuilds its whole report. The run was made on a shared virtual machine, so read it as
one CPU on one day. Brackets hold 95% intervals, and [the method](method.md) explains the rest."""


def extract(document: Document) -> list[Section]:
    sections = {section.title: section for section in _walk(document.body)}
    overviews = [Section(t, _unfolded(sections[t])) for t in _OVERVIEWS if t in sections]
    return [*overviews, *(Section(name, _gist(sections[name])) for name in _WORKLOADS)]


def page(document: Document, results: str) -> str:
    """`results` is the way from the page to the result folder."""
    parts = [_OPENING.format(results=results)]
    parts += [_markdown(block, results) for block in _unfolded(document.body)]
    for section in extract(document):
        title = "The best in each workload" if section.title == "Findings" else section.title
        parts += [f"## {title}", *(_markdown(block, results) for block in section.blocks)]
    return "\n\n".join(parts) + "\n"


def _walk(section: Section) -> Iterator[Section]:
    yield section
    for child in section.sections:
        yield from _walk(child)


def _unfolded(section: Section) -> list[Block]:
    return [block for block in section.blocks if not getattr(block, "folded", False)]


def _gist(section: Section) -> list[Block]:
    prose = (block for block in section.blocks if isinstance(block, Paragraph))
    figures = [block for block in section.blocks if isinstance(block, Figure)]
    return [*(each for each in prose if each.role != "aside"), *figures[:1]]


def _markdown(block: Block, results: str) -> str:
    match block:
        case Paragraph(text, "question"):
            return f"*{_prose(text)}*"
        case Paragraph(text):
            return _prose(text)
        case Facts(items):
            return "\n".join(f"- **{_prose(term)}:** {_prose(text)}" for term, text in items)
        case Figure(_, chart, caption):
            image = f"![{to_markdown(chart.title)}]({results}/{_file_of(block)})"
            return f"{image}\n\n{_prose(caption)}".rstrip()
        case Listing(source):
            return f"```\n{source.rstrip()}\n```"
        case Table():
            parts = (f"**{_prose(block.title)}**", markdown_grid(block), _prose(block.caption))
            return "\n\n".join(filter(None, parts))


def _prose(text: str) -> str:
    return "".join(f"`{span}`" if is_name else to_markdown(span) for span, is_name in spans(text))


def _file_of(figure: Figure) -> str:
    return f"figures/{slug(figure.name)}.svg"


def main(results: Path, target: Path) -> None:
    analysis = Analysis(read_folder(results))
    document = document_of(analysis)
    write_text(results / SUMMARY_FILE, summary_csv(analysis))
    for section in (document.body, *extract(document)):
        for figure in (block for block in section.blocks if isinstance(block, Figure)):
            write_text(results / _file_of(figure), render_svg(figure.chart, document.warning))
    write_text(target, page(document, os.path.relpath(results, target.parent)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
