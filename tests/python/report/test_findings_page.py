"""The manual's findings and headlines are those of the runs in results/, which can be cited."""

from pathlib import Path

import pytest

from strbench.archive.bundle import built_source, kept_recordings
from strbench.results.folder import read_folder
from tasks.findings import REFERENCE, Findings

ROOT = Path(__file__).parents[3]

pytestmark = pytest.mark.skipif(not (ROOT / REFERENCE).exists(), reason="a snapshot has no results")


def test_the_pages_are_what_the_runs_give():
    findings = Findings(ROOT)
    assert not findings.comparison.not_citable
    for path, text in findings.pages().items():
        assert path.read_text(encoding="utf-8") == text, "run `make findings`"


def test_the_reference_run_has_all_that_an_archive_needs(monkeypatch):
    monkeypatch.delenv("STRBENCH_WORKER", raising=False)
    run = read_folder(ROOT / REFERENCE).run
    assert run.source.clean
    assert "CMakeLists.txt" in built_source(ROOT / REFERENCE, run.source)
    assert set(kept_recordings(ROOT / REFERENCE, run)) == {each.name for each in run.programs}
