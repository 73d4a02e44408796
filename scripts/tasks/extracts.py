"""Which parts of a report the manual quotes, and how they are written in Markdown."""

from collections.abc import Iterator
from dataclasses import replace

from strbench.analysis.groups import Analysis
from strbench.claims.evidence import Evidence
from strbench.claims.validation import pairings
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
from strbench.report.markup import spans, to_markdown
from strbench.report.output import markdown_grid
from strbench.report.sections.agreements import tally

# Of each section, the tables that are kept and their columns; None for all of them.
_REGRET = ("contender", "geometric mean", "worst", "where", "groups left out")
_TABLES: dict[str, dict[str, tuple[str, ...] | None]] = {
    "Common questions": {},
    "Regret on real programs": {"regret-programs-time": _REGRET},
    "Regret on micro-workloads": {"regret-time": _REGRET},
    "Against the peers": {"kernels-peers": None},
    "Published claims": {
        "claims": ("claim", "published", "measured", "verdict", "bear in mind"),
        "claims-changes": None,
    },
    "Models and runtimes": {"models-and-runtimes": None},
    "Allocation": {},
    "Machine": {},
}


def extract(report: Document) -> list[Section]:
    sections = {section.title: section for section in _walk(report.body)}
    chosen = [Section("", [b for b in report.body.blocks if not isinstance(b, Table)])]
    said = set[Block]()
    for title, tables in _TABLES.items():
        blocks: list[Block] = []
        for block in sections[title].blocks:
            if isinstance(block, Table):
                blocks += [_with_columns(block, tables[block.name])] if block.name in tables else []
            elif not isinstance(block, Paragraph):
                blocks.append(block)
            elif block not in said:
                blocks.append(block)
                said.add(block)
        chosen.append(Section(title, blocks))
    return chosen


def across_cpus(comparison: Document) -> Section:
    about = Paragraph(
        "The runs differ in their commits too, so only the groups that did the same work are "
        "compared, and a contender's code may have changed between them."
    )
    findings = next(each for each in comparison.body.sections if each.title == "Findings")
    heat_map = next(each for each in comparison.figures if each.name.endswith("strings-time"))
    return Section("Across CPUs", [*comparison.body.blocks, about, *findings.blocks, heat_map])


def headlines(analysis: Analysis, report: Document) -> list[Block]:
    """The run's short answer with its picture, and a line on the claims and on the models."""
    claims = next(each for each in _walk(report.body) if each.title == "Published claims")
    lines = [
        ("Published claims", " ".join(each.text for each in _answers(claims))),
        ("Against the real runtimes", " ".join(tally(pairings(Evidence(analysis))))),
    ]
    return [
        Paragraph(f"This is the answer on one shared {analysis.run.machine.full_name}:"),
        *_answers(report.body),
        *(each for each in report.body.blocks if isinstance(each, Figure)),
        *(b for b in report.body.blocks if isinstance(b, Paragraph) and b.role == "warning"),
        Facts(lines),
    ]


def _answers(section: Section) -> list[Paragraph]:
    return [b for b in section.blocks if isinstance(b, Paragraph) and b.role == "answer"]


def _walk(section: Section) -> Iterator[Section]:
    yield section
    for child in section.sections:
        yield from _walk(child)


def _with_columns(table: Table, headings: tuple[str, ...] | None) -> Table:
    kept = [table.headings.index(heading) for heading in headings or table.headings]
    rows = [[row[i] for i in kept] for row in table.rows]
    return replace(table, columns=[table.columns[i] for i in kept], rows=rows)


def markdown(block: Block, results: str) -> str:
    """`results` is the way from the page to the folder that has the figures."""
    match block:
        case Paragraph(text, "question"):
            return f"*{_prose(text)}*"
        case Paragraph(text):
            return _prose(text)
        case Facts(items):
            return "\n".join(f"- **{_prose(term)}:** {_prose(text)}" for term, text in items)
        case Figure(_, chart, caption):
            image = f"![{to_markdown(chart.title)}]({results}/{figure_file(block)})"
            return f"{image}\n\n{_prose(caption)}".rstrip()
        case Listing(source):
            return f"```\n{source.rstrip()}\n```"
        case Table():
            parts = (f"**{_prose(block.title)}**", markdown_grid(block), _prose(block.caption))
            return "\n\n".join(filter(None, parts))


def _prose(text: str) -> str:
    return "".join(f"`{span}`" if is_name else to_markdown(span) for span, is_name in spans(text))


def figure_file(figure: Figure) -> str:
    return f"figures/{slug(figure.name)}.svg"
