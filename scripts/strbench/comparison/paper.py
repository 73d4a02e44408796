"""What `compare --paper` adds to a comparison's folder."""

from pathlib import Path

from strbench.analysis.estimate import Estimate
from strbench.comparison.contrast import Comparison, Contrast
from strbench.comparison.pairing import Lineup, Match
from strbench.comparison.sections.naming import times_text
from strbench.comparison.sections.trust import drift_sentences, warnings_of
from strbench.report.digits import BYTES, TIME
from strbench.report.document import Document
from strbench.report.output import write_text
from strbench.report.paper import BIBTEX_FILE, METHODS_FILE, NUMBERS_FILE, write_for_print
from strbench.report.paper.methods import bibtex, paragraph_tex, run_sentences
from strbench.report.paper.numbers import run_sheet
from strbench.report.paper.sheets import Sheet, sheets_tex
from strbench.results.catalogue import CONTROL
from strbench.terminal import counted

# With more contenders than this, a group has only the ratios to its baseline.
_MOST_SET_AGAINST_EACH_OTHER = 6


def write_paper(comparison: Comparison, document: Document, folder: Path) -> None:
    write_for_print(document, folder)
    write_text(folder / NUMBERS_FILE, _numbers_tex(comparison, document.warning))
    write_text(folder / METHODS_FILE, _methods_tex(comparison, document.warning))
    write_text(folder / BIBTEX_FILE, bibtex(comparison.reference.runs[0].run, document.warning))


def _numbers_tex(comparison: Comparison, warning: str) -> str:
    sheets = {side: {"": run_sheet(side.runs[0])} for side in comparison.sides}
    for contrast in comparison.contrasts:
        # The first match of a group is that of the best ISAs.
        for match in contrast.matches:
            for side, lineup in zip(contrast.sides, match.lineups, strict=True):
                sheet = _sheet(contrast, match, lineup)
                sheets[side].setdefault(sheet.name, sheet)
    about = ["Written by `strbench compare --paper`. \\input it in the preamble."]
    return sheets_tex({side.name: [*own.values()] for side, own in sheets.items()}, warning, about)


def _sheet(contrast: Contrast, match: Match, lineup: Lineup) -> Sheet:
    impls = [impl for impl in match.impls if impl != CONTROL]
    few = len(impls) <= _MOST_SET_AGAINST_EACH_OTHER
    rivals = impls if few else [match.group.baseline.impl]

    def over(impl: str, rival: str) -> Estimate | None:
        return contrast.ratio_drift.pool([*lineup.ratios(impl, rival).values()])

    rows = {}
    for impl in impls:
        pair, is_other = contrast.pairs[match, impl], lineup is match.other
        time = pair.time if is_other else pair.reference_time
        rows[impl] = {
            "time": TIME.full(time.interval) if time else "",
            "retained": BYTES.exact(lineup.worst(impl).retained_bytes),
            f"over side {contrast.reference.name}": times_text(pair.ratio) if is_other else "",
            **{f"over {each}": times_text(over(impl, each)) for each in rivals if each != impl},
        }
    return Sheet(match.group.name, rows)


def _methods_tex(comparison: Comparison, warning: str) -> str:
    own = {side: run_sentences(side.runs[0]) for side in comparison.sides}
    shared = [text for text in own[comparison.reference] if all(text in s for s in own.values())]
    sentences = list(shared)
    for side, texts in own.items():
        repeats = len(side.runs)
        first = f" (the first of {counted(repeats, 'run')}, which we pooled)" if repeats > 1 else ""
        sentences += [f"On {side.name}{first}:", *(text for text in texts if text not in shared)]
    sentences += [drift_sentences(comparison), *warnings_of(comparison)]
    runs = [each.run for side in comparison.sides for each in side.runs]
    return paragraph_tex(runs, sentences, warning)
