"""A part of a run, and its tidy tables."""

import csv
import statistics

import pytest
from simulation import Simulation, Truth

from strbench.analysis.selection import Selection
from strbench.comparison.sides import read_sides
from strbench.errors import UsageError
from strbench.report.folder import rebuild

CELLS = {"std": 100, "flat": 50, "rope": 200}
TRUTHS = [
    Truth("find size=1 text=ascii", CELLS, {"flat": {"metrics": {"hits": 3}}}),
    Truth("find size=2 text==cmd", CELLS),
    Truth("hash label=x", CELLS),
]


@pytest.fixture
def folder(tmp_path):
    return Simulation(TRUTHS, label="mine").write(tmp_path / "run")


def rows(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def test_a_part_has_its_own_folder_and_the_figures_of_the_whole(folder):
    rebuild(folder)
    page, whole = (folder / "report.html").read_bytes(), rows(folder / "summary.csv")
    part = rebuild(folder, selection=Selection(["f*"], ["rope"], {"size": ["2"]})).report.parent

    assert part.parent == folder / "selections"
    assert (folder / "report.html").read_bytes() == page
    kept = rows(part / "summary.csv")
    assert [row["impl"] for row in kept if row["impl"] != "control"] == ["std", "rope"]
    assert all(row in whole and "size=2" in row["params"] for row in kept)
    assert "<code>flat</code>" not in (part / "report.html").read_text()


def test_a_setting_leaves_alone_the_workloads_that_lack_it(folder):
    other = Simulation(TRUTHS, seed=2).write(folder.parent / "other")
    for side in read_sides([folder, other], selection=Selection(settings={"size": ["1"]})):
        assert [group.name for group in side.runs[0].groups] == [TRUTHS[0].name, TRUTHS[2].name]


@pytest.mark.parametrize(
    ("selection", "complaint"),
    [
        (Selection(["fnd"]), "Nearest: find"),
        (Selection(impls=["rop"]), "Nearest: rope"),
        (Selection(["hash"], settings={"size": ["1"]}), "no parameter of these workloads"),
        (Selection(settings={"size": ["1", "3"]}), "no value of size matches '3'"),
        (Selection(["find"], settings={"size": ["2"], "text": ["ascii"]}), "no group"),
    ],
)
def test_a_filter_that_matches_nothing_is_refused(folder, selection, complaint):
    with pytest.raises(UsageError, match=complaint):
        rebuild(folder, selection=selection)
    assert not (folder / "selections").exists()


def test_a_part_overwrites_nothing_but_an_earlier_part(folder, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes/summary.csv").write_text("mine")
    for out, complaint in (folder, "is a result folder"), (tmp_path / "notes", "is not empty"):
        with pytest.raises(UsageError, match=complaint):
            rebuild(folder, selection=Selection(["find"]), out=out)
    for workload in "find", "hash":
        rebuild(folder, selection=Selection([workload]), out=tmp_path / "part")
    assert {row["workload"] for row in rows(tmp_path / "part/summary.csv")} == {"hash"}
    assert not list((tmp_path / "part").rglob("*find.svg"))


def test_tidy_tables_have_a_column_for_each_parameter_and_a_row_for_each_sample(folder):
    rebuild(folder, tidy=True)
    cells, samples = rows(folder / "tidy/cells.csv"), rows(folder / "tidy/samples.csv")
    flat = next(row for row in cells if row["impl"] == "flat")
    naming = [flat[key] for key in ("cpu", "label", "family", "size", "text", "metric_hits")]
    assert naming == ["Simulated CPU", "mine", "strings", "1", "ascii", "3"]
    assert {row["text"] for row in cells} == {"ascii", "'=cmd", ""}
    assert {row["param_label"] for row in cells} == {"x", ""}

    assert len(samples) == len(cells) * 10 * 5
    ropes = [float(row["ns"]) for row in samples if row["impl"] == "rope"]
    assert statistics.median(ropes) == pytest.approx(200, rel=0.03)
