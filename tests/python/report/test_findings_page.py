"""The manual's findings are those of the reference run."""

import re
from pathlib import Path

import pytest

from strbench.analysis.groups import Analysis
from strbench.report.contents import document_of
from strbench.results.folder import read_folder
from tasks import findings

ROOT = Path(__file__).parents[3]
PAGE = ROOT / "docs/findings.md"


@pytest.mark.skipif(not (ROOT / "results/reference").exists(), reason="a snapshot has no results")
def test_the_page_is_what_the_reference_run_gives():
    document = document_of(Analysis(read_folder(ROOT / "results/reference")))
    page = PAGE.read_text()
    assert page == findings.page(document, "../results/reference"), "run `make findings`"
    figures = re.findall(r"\((\S+\.svg)\)", page)
    assert figures
    assert all((PAGE.parent / figure).is_file() for figure in figures)
