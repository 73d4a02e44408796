"""Writes a comparison's folder, and prints its findings."""

from pathlib import Path

from strbench.comparison.contents import document_of, findings_of
from strbench.comparison.contrast import Comparison
from strbench.comparison.gate import Gate
from strbench.comparison.sections.differences import differing_facts
from strbench.comparison.sections.naming import against
from strbench.comparison.sections.regressions import gate_sentence, regression_table
from strbench.comparison.sections.trust import warnings_of
from strbench.comparison.table import comparison_csv
from strbench.errors import UsageError
from strbench.report.document import Table
from strbench.report.markup import to_plain
from strbench.report.output import write_document, write_text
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


def write_comparison(comparison: Comparison, gate: Gate | None, folder: Path) -> Path:
    """Returns the page's path."""
    document = document_of(comparison, gate)
    folder.mkdir(parents=True, exist_ok=True)
    write_text(folder / CSV_FILE, comparison_csv(comparison))
    return write_document(document, folder)


def print_findings(comparison: Comparison, gate: Gate | None) -> None:
    facts = differing_facts(comparison)
    lines = ["What differs:" if facts.rows else "What differs: nothing that the runs record."]
    for term, *texts in facts.rows:
        lines.append(f"  {term}")
        lines += [f"    {s.name}: {text}" for s, text in zip(comparison.sides, texts, strict=True)]
    lines += warnings_of(comparison)
    for contrast in comparison.contrasts:
        lines += ["", f"{against(contrast)}:", *(f"  {each}" for each in findings_of(contrast))]
    print(*map(to_plain, lines), "", sep="\n")
    if gate:
        _print_head(regression_table(gate))
        print(gate_sentence(gate))


def _print_head(table: Table) -> None:
    if table.rows:
        print_table(table.headings, ([*map(to_plain, row)] for row in table.rows[:_MOST_PRINTED]))
    if len(table.rows) > _MOST_PRINTED:
        print(f"The report has the other {len(table.rows) - _MOST_PRINTED:,}.")
