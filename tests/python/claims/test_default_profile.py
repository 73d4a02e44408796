"""The default profile of the real worker has every cell that the claims and the ratios name."""

import os
from dataclasses import replace
from pathlib import Path

import pytest
from simulation import Truth, analyse

from strbench.analysis.groups import Analysis
from strbench.claims.condition import compile_formula, figures_in
from strbench.claims.evidence import Evidence
from strbench.claims.file import GroupName, read_claims
from strbench.claims.ratios import RATIOS
from strbench.planning.choices import Choices
from strbench.planning.planner import make_plan
from strbench.planning.ports import with_ports
from strbench.planning.profiles import PROFILES
from strbench.results.measurements import Measurements
from strbench.results.plan import Runtime
from strbench.running.worker import Worker

RUNTIMES = [
    Runtime("java", "java"),
    Runtime("java-utf16", "java"),
    Runtime("node", "javascript"),
    Runtime("ruby", "ruby"),
]


@pytest.fixture(scope="module")
def planned():
    folder = Path(os.environ.get("STRBENCH_BIN", Path(__file__).parents[3] / "build/bin"))
    catalogue = Worker(folder / "strbench-worker").catalogue()
    plan = make_plan(catalogue, PROFILES["default"], 1, Choices())
    plan = with_ports(plan, catalogue, RUNTIMES, Choices())
    run = replace(analyse(Truth("page", {"std": 1})).run, plan=plan, catalogue=catalogue)
    return Evidence(Analysis(Measurements(run)))


def test_only_the_two_claims_about_heaps_need_more_than_a_default_run(planned):
    of_heaps = set()
    for claim in read_claims().claims:
        for check in claim.checks:
            for figure in figures_in(check.condition.formula):
                if figure.name == "census":
                    of_heaps.add(claim.id)
                else:
                    assert planned.cell(figure, check.group)[1].impl == figure.subject
    assert of_heaps == {"heap-string-data", "heap-tenth"}


@pytest.mark.parametrize("ratio", RATIOS, ids=lambda ratio: ratio.label)
def test_each_ratios_groups_are_ported(planned, ratio):
    for figure in figures_in(compile_formula(ratio.formula)):
        group, _ = planned.cell(replace(figure, subject="control"), GroupName.parse(ratio.group))
        assert group.runtime("ruby" if group.workload.family == "objects" else "node")
