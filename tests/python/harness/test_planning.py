from dataclasses import replace

import pytest
from scripted import CATALOGUE, plan

from strbench.errors import UsageError
from strbench.planning.planner import isas_for
from strbench.results.catalogue import Isa
from strbench.results.plan import Cell
from strbench.results.run import UserFile


def impls(chosen):
    return {group.name: [cell.impl for cell in group.cells] for group in chosen.groups}


def test_the_default_takes_the_catalogues_groups_and_leaves_out_contenders_on_request():
    usual = ["flat", "cons", "std", "control"]
    assert impls(plan(workloads=["append", "sum"])) == {
        "append size=100 text=ascii": usual,
        "append size=10 text=ascii": usual,
        "append size=100 text=cjk": usual,
        "sum size=100": usual,
        "sum size=1500": ["cons", "std", "control"],
    }


def test_smoke_has_no_heavy_group_and_paper_takes_the_cross_product():
    assert list(impls(plan("smoke", workloads=["sum"]))) == ["sum size=100"]
    paper = list(impls(plan("paper", workloads=["append"])))
    assert paper[0] == "append size=100 text=ascii"
    assert len(paper) == 3 * 2


def test_set_replaces_values_and_removes_repeats():
    chosen = plan(workloads=["append"], settings={"size": ["7", "007"]})
    assert list(impls(chosen)) == ["append size=7 text=ascii", "append size=7 text=cjk"]


def test_set_or_impl_opens_a_heavy_group_to_others():
    assert "flat" in impls(plan(workloads=["sum"], settings={"size": ["1500"]}))["sum size=1500"]
    assert impls(plan(workloads=["sum"], impls=["clr"]))["sum size=1500"] == [
        "clr",
        "std",
        "control",
    ]


def test_impl_leaves_out_other_families():
    assert {group.workload for group in plan(impls=["fl*"]).groups} == {"append", "sum", "edit"}


def test_files_take_the_headlines_place():
    files = [UserFile("corpus", "book", "", 1, ""), UserFile("trace", "paper", "", 1, "")]
    added = impls(plan(files=files)).keys() - impls(plan()).keys()
    assert added == {"append size=100 text=book", "edit trace=paper"}


def test_several_isas_share_one_baseline_and_one_control():
    edit, race = plan(
        workloads=["edit", "race"], impls=["std", "shape"], isas=["scalar", "sse4"]
    ).groups
    assert edit.baseline == Cell("std", "sse4")
    assert edit.cells == [Cell("std", "sse4"), Cell("std", "scalar"), Cell("control", "sse4")]
    assert race.cells == [Cell("shape", "sse4"), Cell("control", "sse4")]


@pytest.mark.parametrize(
    ("asked", "expected"),
    [
        ([], ["avx2", "sse4", "scalar"]),
        (["word"], ["word"]),
        (["all"], ["avx2", "sse4", "ssse3", "word", "scalar"]),
    ],
)
def test_the_isas_of_a_kernel(asked, expected):
    (group,) = plan(workloads=["kernel.*"], isas=asked).groups
    assert [cell.isa for cell in group.cells if cell.impl == "strbench"] == expected


@pytest.mark.parametrize(
    ("widths", "expected"),
    [
        ({"neon": 16}, ["neon", "scalar"]),
        ({"sve": 32, "neon": 16}, ["sve", "neon", "scalar"]),
        ({"sve2": 16, "sve": 16, "neon": 16}, ["sve2", "neon", "scalar"]),
    ],
)
def test_a_kernel_on_arm_always_runs_on_the_peers_isa(widths, expected):
    isas = [Isa(name, "", size) for name, size in (widths | {"word": 8, "scalar": 1}).items()]
    kernel = next(workload for workload in CATALOGUE.workloads if workload.sweeps_isas)
    assert isas_for(replace(CATALOGUE, isas=isas), kernel, []) == expected


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"workloads": ["apend"]}, "Nearest: append"),
        ({"workloads": ["append", "zzz*"]}, "Valid: append, sum"),
        ({"impls": ["flta"]}, "Nearest: flat"),
        ({"impls": ["flat"], "workloads": ["race"]}, "Valid: shape"),
        ({"isas": ["neon"]}, "avx2, sse4"),
        ({"settings": {"sise": ["1"]}}, "Nearest: size"),
        ({"settings": {"text": ["asci"]}}, "Nearest: ascii"),
        ({"settings": {"size": ["0"]}}, "from 1 to 5000"),
        ({"settings": {"size": ["1e3"]}}, "whole number"),
    ],
)
def test_a_bad_choice_names_good_ones(choices, message):
    with pytest.raises(UsageError, match=message):
        plan(**choices)
