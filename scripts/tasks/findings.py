"""Writes all that the manual takes from the runs in results/. `make findings` calls it."""

from pathlib import Path

from strbench.analysis.summary import summary_csv
from strbench.comparison import contents as comparison_contents
from strbench.comparison.contrast import Comparison
from strbench.comparison.output import CSV_FILE
from strbench.comparison.sides import read_sides
from strbench.comparison.table import comparison_csv
from strbench.report.charts.canvas import render_svg
from strbench.report.contents import document_of
from strbench.report.document import Figure, Section
from strbench.report.folder import SUMMARY_FILE
from strbench.report.output import write_text
from tasks.extracts import across_cpus, extract, figure_file, headlines, markdown

# One for each model of CPU, with its name in the comparison. The findings are the first one's.
RUNS = {"results/reference": "Zen 5", "results/xeon": "Xeon"}
REFERENCE = next(iter(RUNS))
COMPARISON = "results/comparison"

_OPENING = f"""# Findings

`make findings` generates this page, up to [the other trials](#other-trials), from
[the reference run](../{REFERENCE}). `strbench report` on that folder rebuilds its whole report.
It was made on a shared virtual machine, so read it as one CPU on one day. Brackets hold 95%
intervals, and [the glossary](glossary.md) has the terms."""
_TRIALS = "## Other trials"
_HEADLINES_START, _HEADLINES_END = "<!-- make findings -->", "<!-- end -->"


class Findings:
    def __init__(self, root: Path) -> None:
        self._root = root
        self.comparison = Comparison(read_sides([root / run for run in RUNS], [*RUNS.values()]))
        self._report = document_of(self.comparison.reference.runs[0])
        # By the folder that holds their figures. The first section has no heading.
        self.sections: dict[str, list[Section]] = {
            REFERENCE: extract(self._report),
            COMPARISON: [across_cpus(comparison_contents.document_of(self.comparison, None))],
        }

    def pages(self) -> dict[Path, str]:
        """Each keeps what is written by hand."""
        page, readme = self._root / "docs/findings.md", self._root / "README.md"
        return {
            page: self._page(page.read_text(encoding="utf-8")),
            readme: self._readme(readme.read_text(encoding="utf-8")),
        }

    def _page(self, before: str) -> str:
        parts = [_OPENING]
        for folder, sections in self.sections.items():
            for section in sections:
                parts += [f"## {section.title}"] if section.title else []
                parts += [markdown(block, f"../{folder}") for block in section.blocks]
        return "\n\n".join([*parts, before[before.index(_TRIALS) :]])

    def _readme(self, before: str) -> str:
        blocks = headlines(self.comparison.reference.runs[0], self._report)
        parts = [
            before[: before.index(_HEADLINES_START)] + _HEADLINES_START,
            *(markdown(block, REFERENCE) for block in blocks),
            before[before.index(_HEADLINES_END) :],
        ]
        return "\n\n".join(parts)


def main(root: Path) -> None:
    findings = Findings(root)
    for folder, side in zip(RUNS, findings.comparison.sides, strict=True):
        write_text(root / folder / SUMMARY_FILE, summary_csv(side.runs[0]))
    write_text(root / COMPARISON / CSV_FILE, comparison_csv(findings.comparison))
    for folder, sections in findings.sections.items():
        for block in (block for section in sections for block in section.blocks):
            if isinstance(block, Figure):
                write_text(root / folder / figure_file(block), render_svg(block.chart, ""))
    for path, text in findings.pages().items():
        write_text(path, text)


if __name__ == "__main__":
    main(Path.cwd())
