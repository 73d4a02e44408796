import csv

import pytest
from simulation import Simulation, Truth

from strbench.cli import make_parser
from strbench.commands import compare
from strbench.comparison.sides import read_sides
from strbench.errors import UsageError

MARKUP = "=<b>$x_1$</b>"


def write(folder, flat=50, **settings):
    folder.parent.mkdir(exist_ok=True)
    return Simulation([Truth("find size=1", {"std": 100, "flat": flat})], **settings).write(folder)


def run(*arguments):
    return compare.execute(make_parser().parse_args(["compare", *map(str, arguments)]))


def test_from_folders_to_a_page_a_table_and_a_gate(tmp_path, capsys):
    folders = [
        write(tmp_path / "a", label="old"),
        write(tmp_path / "b", 200, label=MARKUP, seed=2, compiler="cc 2", allocator="jemalloc 5"),
        write(tmp_path / "c", label="old", seed=3),
        write(tmp_path / "d", profile="smoke", seed=4),
    ]
    out = tmp_path / "new" / "out"
    assert run(*folders, "--out", out, "--fail-above", "10%") == 1
    printed = capsys.readouterr().out
    assert printed.startswith("What differs:")
    assert all(fact in printed for fact in ("cc 2", "jemalloc 5", "Profile", "Failed: 1 cell "))

    rows = list(csv.DictReader((out / "comparison.csv").open()))
    assert [row["label"] for row in rows] == [f"'{MARKUP}"] * 3 + ["d"] * 3
    flat = rows[1]
    assert float(flat["ratio_low"]) < 4 < float(flat["ratio_high"])
    assert float(flat["ratio_of_ratios_low"]) < 4 < float(flat["ratio_of_ratios_high"])
    outcome = [flat[key] for key in ("impl", "reference", "verdict", "ranking", "loses_to", "note")]
    assert outcome == ["flat", "old", "slower", "changed", "std", ""]
    assert rows[-1]["note"] == "not citable: smoke run"

    page = (out / "report.html").read_text()
    assert "old (2 runs)" in page
    assert "&lt;b&gt;" in page and "<b>" not in page and str(tmp_path) not in page
    assert "&lt;b&gt;$x_1$" in (out / "figures/side-2-ranking.svg").read_text()

    assert run(folders[0], folders[3], "--out", out, "--fail-above", 10) == 0
    assert not (out / "figures/side-2-ranking.svg").exists()


def test_two_designs_of_one_name_are_no_repeats_but_a_run_without_a_model_may_be(tmp_path):
    zen3, zen5, older = (
        write(tmp_path / str(seed), seed=seed, cpu="AMD EPYC", cpu_model=model)
        for seed, model in enumerate(["family 25, model 1", "family 26, model 2", None])
    )
    with pytest.raises(UsageError, match=r"different CPUs.*family 25.*family 26"):
        read_sides([zen3, zen5, older], ["x", "x", "y"])
    assert [len(side.runs) for side in read_sides([zen3, older, zen5], ["x", "x", "y"])] == [2, 1]


def test_unlabelled_runs_are_never_pooled(tmp_path):
    folders = [write(tmp_path / name / "run", seed=seed) for seed, name in enumerate("ab")]
    assert [side.name for side in read_sides(folders)] == ["run (1)", "run (2)"]
    assert [side.name for side in read_sides(folders, ["", "run"])] == ["run (1)", "run"]


@pytest.mark.parametrize(
    ("second", "message"),
    [({}, "the same run"), ({"cpu": "Another"}, "different CPUs"), ({"seed": 2}, "every run has")],
)
def test_what_one_label_cannot_hold(tmp_path, second, message):
    folders = [write(tmp_path / "a", label="x"), write(tmp_path / "b", label="x", **second)]
    with pytest.raises(UsageError, match=message):
        read_sides(folders)
    assert len(read_sides(folders, ["one", "two"])) == 2


def test_nothing_but_a_comparison_is_written_over(tmp_path):
    first, second = write(tmp_path / "a"), write(tmp_path / "b")
    for out, message in ((first, "is a result folder"), (tmp_path, "is not empty")):
        with pytest.raises(UsageError, match=message):
            run(first, second, "--out", out)
        assert not (out / "report.html").exists()
