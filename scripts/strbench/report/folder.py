"""Rebuilds everything in a result folder from its raw samples."""

from dataclasses import replace
from pathlib import Path

from strbench.analysis.groups import Analysis
from strbench.analysis.selection import EVERYTHING, Selection
from strbench.analysis.summary import summary_csv
from strbench.analysis.tidy import cells_csv, samples_csv
from strbench.errors import UsageError
from strbench.report.contents import document_of
from strbench.report.findings import KEY, Findings, cell_tally, findings_caveats, findings_table
from strbench.report.markup import to_plain
from strbench.report.output import write_document, write_text
from strbench.report.paper import write_paper
from strbench.report.paper.stamp import Stamp
from strbench.report.sections.opening import advice_by_basis, short_answer
from strbench.report.sections.trust import noise_sentence, warnings_about
from strbench.results.folder import RUN_FILE, read_folder

SUMMARY_FILE, TIDY_FOLDER = "summary.csv", "tidy"
_PART_MARK = ".strbench-report"


def rebuild(
    folder: Path,
    baseline: str | None = None,
    *,
    paper: bool = False,
    tidy: bool = False,
    selection: Selection = EVERYTHING,
    out: Path | None = None,
) -> Findings:
    """Raises UsageError if the folder is damaged or read-only, or the run lacks `baseline`."""
    measurements = read_folder(folder)
    analysis = selection.of(Analysis(measurements, baseline))
    document = document_of(analysis)
    if selection or out:
        folder = _own_folder(out or folder / "selections" / selection.name)
        document = replace(
            document, subtitle=" · ".join(filter(None, [document.subtitle, selection.words]))
        )
    stamp = Stamp.read(folder, analysis)
    if stamp and paper:
        stamp.check_baseline(baseline)
    elif stamp:
        stamp.check_source(analysis, selection)
    try:
        if tidy or (folder / TIDY_FOLDER).is_dir():
            write_text(folder / TIDY_FOLDER / "cells.csv", cells_csv(analysis))
            write_text(folder / TIDY_FOLDER / "samples.csv", samples_csv(analysis, measurements))
        write_text(folder / SUMMARY_FILE, summary_csv(analysis))
        page = write_document(document, folder)
        # Those of an earlier report would pass for this one's.
        if paper or stamp:
            over = stamp.baseline if stamp else baseline
            cited = analysis if over == baseline else selection.of(Analysis(measurements, over))
            if (now := Stamp.of(cited, selection, over)) != stamp or paper:
                write_paper(cited, document if cited is analysis else document_of(cited), folder)
                now.write(folder)
    except OSError as error:
        place = error.filename or folder
        raise UsageError(f"{place} cannot be written: {error.strerror or error}") from None

    table = findings_table(analysis)
    remarks = [KEY, *findings_caveats(analysis)]
    remarks += [cell_tally(analysis), noise_sentence(analysis), *warnings_about(analysis)]
    return Findings(
        report=page,
        columns=tuple(table.headings),
        rows=tuple(tuple(map(to_plain, row)) for row in table.rows),
        remarks=tuple(map(to_plain, remarks)),
        answer=tuple(map(to_plain, short_answer(analysis, advice_by_basis(analysis)))),
    )


def _own_folder(folder: Path) -> Path:
    """Only an earlier selection may be written over."""
    if (folder / RUN_FILE).exists():
        raise UsageError(f"{folder} is a result folder, whose report would be overwritten")
    if folder.exists() and any(folder.iterdir()) and not (folder / _PART_MARK).is_file():
        raise UsageError(f"{folder} is not empty, and holds no earlier report to replace")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _PART_MARK).touch()
    return folder
