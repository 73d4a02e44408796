"""Writes a comparison's folder, and prints its findings."""

from dataclasses import replace
from pathlib import Path

from strbench.comparison.contents import document_of, findings_of
from strbench.comparison.contrast import Comparison
from strbench.comparison.gate import Gate
from strbench.comparison.paper import write_paper
from strbench.comparison.sections.differences import differing_facts
from strbench.comparison.sections.naming import against
from strbench.comparison.sections.opening import short_answer
from strbench.comparison.sections.regressions import (
    USUAL_WORKER,
    gate_sentence,
    gate_tables,
    profiling_command,
)
from strbench.comparison.sections.trust import warnings_of
from strbench.comparison.table import comparison_csv
from strbench.errors import UsageError
from strbench.report.document import Table
from strbench.report.markup import to_markdown, to_plain
from strbench.report.output import markdown_grid, write_document, write_text
from strbench.report.paper import NUMBERS_FILE
from strbench.results.folder import RUN_FILE
from strbench.terminal import print_table

CSV_FILE = "comparison.csv"
_MOST_PRINTED = 20


def check_destination(folder: Path) -> None:
    """Only an earlier comparison may be written over."""
    if (folder / RUN_FILE).exists():
        raise UsageError(f"{folder} is a result folder, whose report would be overwritten")
    if folder.exists() and any(folder.iterdir()) and not (folder / CSV_FILE).is_file():
        raise UsageError(f"{folder} is not empty, and holds no earlier comparison to replace")


def write_comparison(
    comparison: Comparison,
    gate: Gate | None,
    folder: Path,
    *,
    strict: bool = False,
    paper: bool = False,
) -> Path:
    """Returns the page's path."""
    document = document_of(comparison, gate, strict=strict)
    folder.mkdir(parents=True, exist_ok=True)
    write_text(folder / CSV_FILE, comparison_csv(comparison))
    page = write_document(document, folder)
    # Those of an earlier comparison would pass for this one's.
    if paper or (folder / NUMBERS_FILE).exists():
        write_paper(comparison, document, folder)
        print(f"For a paper: numbers.tex, methods.tex, strbench.bib, figures/, tables/ in {folder}")
    return page


def print_findings(comparison: Comparison, gate: Gate | None, *, strict: bool = False) -> None:
    facts = differing_facts(comparison)
    lines = ["What differs:" if facts.rows else "What differs: nothing that the runs record."]
    for term, *texts in facts.rows:
        lines.append(f"  {term}")
        lines += [f"    {s.name}: {text}" for s, text in zip(comparison.sides, texts, strict=True)]
    lines += warnings_of(comparison)
    for contrast in comparison.contrasts:
        sentences = [*findings_of(contrast), *short_answer(contrast)]
        lines += ["", f"{against(contrast)}:", *(f"  {each}" for each in sentences)]
    print(*map(to_plain, lines), "", sep="\n")
    if gate:
        print_gate(gate, strict=strict)


def print_gate(gate: Gate, *, strict: bool, worker: str = USUAL_WORKER) -> None:
    for table in gate_tables(gate, strict=strict):
        if not table.folded:
            _print_head(table)
    if command := profiling_command(gate, worker):
        print(f"To profile the worst: {command}")
    print(gate_sentence(gate, strict=strict))


def gate_markdown(gate: Gate, worker: str) -> str:
    """Short enough for a comment on a pull request."""
    parts = [f"**{to_markdown(gate_sentence(gate, strict=True))}**"]
    for table in (each for each in gate_tables(gate, strict=True) if not each.folded):
        head = markdown_grid(replace(table, rows=table.rows[:_MOST_PRINTED]))
        more = len(table.rows) - _MOST_PRINTED
        parts += [f"{table.title}:", head, *([f"And {more:,} more."] if more > 0 else [])]
    if command := profiling_command(gate, worker):
        parts += ["To profile the worst:", f"    {command}"]
    return "\n\n".join(parts) + "\n"


def _print_head(table: Table) -> None:
    print_table(table.headings, ([*map(to_plain, row)] for row in table.rows[:_MOST_PRINTED]))
    if len(table.rows) > _MOST_PRINTED:
        print(f"And {len(table.rows) - _MOST_PRINTED:,} more.")
