"""What a folder's files for a paper were made from, so that a later report need not redo them."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path

from strbench.analysis.groups import Analysis
from strbench.analysis.summary import summary_csv
from strbench.errors import UsageError
from strbench.report.output import write_text
from strbench.report.paper import NUMBERS_FILE

_FILE = ".paper.json"


@dataclass(frozen=True)
class Stamp:
    baseline: str | None  # What the `ratio` macro is over. None for each workload's own.
    summary_sha256: str

    @classmethod
    def of(cls, analysis: Analysis, baseline: str | None) -> "Stamp":
        return cls(baseline, hashlib.sha256(summary_csv(analysis).encode()).hexdigest())

    @classmethod
    def read(cls, folder: Path) -> "Stamp | None":
        if not all((folder / name).exists() for name in (_FILE, NUMBERS_FILE)):
            return None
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
