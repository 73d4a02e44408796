"""What a folder's files for a paper were made from, so that no later report changes their sense."""

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from strbench.analysis.groups import Analysis
from strbench.analysis.selection import Selection
from strbench.analysis.summary import summary_csv
from strbench.errors import UsageError
from strbench.report.markup import code
from strbench.report.output import write_text
from strbench.report.paper import NUMBERS_FILE
from strbench.report.paper.latex import to_latex

_FILE = ".paper.json"
# In a group's sheet, the row without a name ends with the group's baseline.
_BASELINE = re.compile(r"^  \\strbenchrow\{\}\{(?:\{\})+\{(.*)\}\}$", re.MULTILINE)


@dataclass(frozen=True)
class Stamp:
    baseline: str | None  # What the `ratio` macro is over. None for each workload's own.
    # These are empty for a folder of the first release, which has only its numbers.
    source: str = ""
    summary_sha256: str = ""

    @classmethod
    def of(cls, analysis: Analysis, selection: Selection, baseline: str | None) -> "Stamp":
        digest = hashlib.sha256(summary_csv(analysis).encode()).hexdigest()
        return cls(baseline, _source(analysis, selection), digest)

    @classmethod
    def read(cls, folder: Path, analysis: Analysis) -> "Stamp | None":
        if not (folder / NUMBERS_FILE).exists():
            return None
        if not (folder / _FILE).exists():
            return cls(_baseline_in((folder / NUMBERS_FILE).read_text(errors="replace"), analysis))
        try:
            return cls(**json.loads((folder / _FILE).read_bytes()))
        except (ValueError, TypeError):
            raise UsageError(f"{folder / _FILE} is damaged. Delete it") from None

    def write(self, folder: Path) -> None:
        write_text(folder / _FILE, json.dumps(asdict(self)))

    def check_baseline(self, asked: str | None) -> None:
        if asked and asked != self.baseline:
            raise UsageError(
                f"the ratios in {NUMBERS_FILE} are over {self.baseline or 'the usual baselines'}, "
                f"and a paper that reads them would change its meaning with --baseline {asked}. "
                f"Give --out, or delete {NUMBERS_FILE}"
            )

    def check_source(self, analysis: Analysis, selection: Selection) -> None:
        if self.source not in ("", _source(analysis, selection)):
            raise UsageError(
                f"this folder's {NUMBERS_FILE} is from {self.source}. Give --paper to replace it"
            )


def _source(analysis: Analysis, selection: Selection) -> str:
    run = analysis.run
    return f"the run of {run.started} on {run.machine.full_name} {selection.words}".rstrip()


def _baseline_in(numbers: str, analysis: Analysis) -> str | None:
    used = set(_BASELINE.findall(numbers)) - {
        to_latex(code(w.baseline)) for w in analysis.workloads
    }
    names = (contender.name for contender in analysis.run.catalogue.contenders)
    return next((name for name in names if to_latex(code(name)) in used), None)
