"""Whole folders: the page, the figures and the tables."""

import base64
import html
import re
import resource
from xml.etree import ElementTree

import pytest
from simulation import Simulation, Timeout, Truth

from strbench.analysis.estimate import Bound, Interval
from strbench.errors import UsageError
from strbench.report.charts.canvas import Canvas, draw_points
from strbench.report.charts.styles import neutral, style_of
from strbench.report.contents import document_of
from strbench.report.document import Figure, Table
from strbench.report.folder import rebuild
from strbench.report.markup import to_plain
from strbench.report.output import write_text
from strbench.results.catalogue import BreakEven, Slide
from strbench.results.samples import Histogram

AWKWARD = "<b>$\\x$|*_日本&../\x01"


def every_kind_of_section():
    def holding(size):
        return {"std": {"retained_bytes": 100 * size}, "rope": {"retained_bytes": 300 * size}}

    latencies = {
        "latencies": Histogram([10.0, 20.0, 40.0, 80.0], [98, 0, 2]),
        "metrics": {"p50_ns": 15.0, "p99_ns": 60.0},
    }
    kernel = {"family": "kernels", "unit": "byte"}
    break_even = {"break_even": BreakEven("compact", "wide", "strings")}
    read = {"slide": Slide("slides-read", "Read", {"objects": "1"}, "ten-million-less-loop")}
    whole = {"slide": Slide("slides-savina", "Actors", {}, "whole-run")}
    return [
        *(
            Truth(f"new size={n} text=ascii", {"std": n, "rope": 50}, holding(n))
            for n in (1000, 1, 10, 100, 10_000)
        ),
        Truth(f"new size=1000 text={AWKWARD}", {"std": 9, "rope": Timeout(99)}, note=AWKWARD),
        Truth("requests", {"std": 10, "rope": "failed"}, {"std": latencies}),
        *(
            Truth(f"coder.mix wide={w}", {"utf16": 10, "compact": 5 + w / 10}, spec=break_even)
            for w in (0, 100)
        ),
        Truth("ivar.read objects=1", {"shape": 1, "table": 5}, family="objects", spec=read),
        Truth("ivar.loop", {"shape": 1, "table": 1}, family="objects", spec={"role": "bare-loop"}),
        Truth("savina.apsp", {"shape": 1e6, "table": 2e6}, family="objects", threads=4, spec=whole),
        Truth("kernel.find size=4096", {"ours": 0.1, "glibc": 0.2, "ours@sse4": 0.2}, **kernel),
        Truth(
            "kernel.read size=4096",
            {"ours": 0.05, "glibc": "skipped"},
            spec={"role": "limit"},
            **kernel,
        ),
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    run = Simulation(every_kind_of_section(), profile="smoke", label=AWKWARD, corpora=(AWKWARD,))
    path = run.write(tmp_path_factory.mktemp("run"))
    rebuild(path)
    return path


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}


def blocks_of(truths, kind):
    blocks = document_of(Simulation(truths).analyse()).body.all_blocks()
    return {block.name: block for block in blocks if isinstance(block, kind)}


def test_the_page_holds_every_figure_and_needs_nothing_else(folder):
    page = (folder / "report.html").read_text()
    links = re.findall(r'(?:src|href)="([^"]*)"', page)
    images = {
        base64.b64decode(link.partition(",")[2]) for link in links if link.startswith("data:")
    }
    assert images == {path.read_bytes() for path in (folder / "figures").iterdir()}
    anchors = {f"#{name}" for name in re.findall(r'id="([^"]*)"', page)}
    assert {link for link in links if not link.startswith("data:")} == anchors
    assert {path.stem for path in (folder / "figures").iterdir()} >= {
        *("strings-time", "strings-memory", "regret", "new", "new-groups", "new-growth"),
        *("new-time-memory", "requests-latencies-1", "coder.mix-break-even"),
        *("slides-read", "slides-savina", "kernel.find"),
    }


def test_rebuilding_gives_the_same_bytes(folder, tmp_path):
    for name in ("run.json", "samples.jsonl"):
        (tmp_path / name).write_bytes((folder / name).read_bytes())
    rebuild(tmp_path)
    assert contents(tmp_path) == contents(folder)


def test_a_smoke_run_is_marked_in_every_file(folder):
    unmarked = [str(path) for path, data in contents(folder).items() if b"ot citable" not in data]
    assert sorted(unmarked) == ["run.json", "samples.jsonl"]


def test_a_users_text_stays_text(folder):
    shown = AWKWARD.rstrip("\x01")
    page = (folder / "report.html").read_text()
    assert "<b>" not in page
    assert f"With <code>size=1000 text={html.escape(shown)}" in page
    texts = ElementTree.parse(folder / "figures" / "new-groups.svg").getroot().itertext()
    assert any(shown in text for text in texts)
    table = (folder / "tables" / "new.md").read_text()
    assert r"\<b\>\$\\x\$\|\*\_日本\&" in table
    grid = [line for line in table.splitlines() if line.startswith("|")]
    assert len({len(re.findall(r"(?<!\\)\|", line)) for line in grid}) == 1


def test_a_missing_peer_or_isa_is_not_measured():
    tables = blocks_of(every_kind_of_section(), Table)
    means = {to_plain(row[0]): row[1] for row in tables["kernels-peers"].rows}
    assert (means["avx512"], means["sse4"]) == ("not measured", "not measured")
    assert float(means["avx2"].partition("×")[0]) == pytest.approx(2, rel=0.02)
    best, narrower = tables["kernel.find-peers"].rows
    assert float(best[-1].partition("%")[0]) == pytest.approx(50, rel=0.05)
    assert narrower[-2:] == ("not measured", "not measured")


def test_the_loop_is_subtracted_and_is_no_contest():
    truths = every_kind_of_section()
    figures = blocks_of(truths, Figure)
    _, less_the_loop = figures["slides-read"].chart.panels
    assert [dot.figure.value for dot in less_the_loop.dots] == pytest.approx([0, 40], abs=1)
    assert [row.label for row in figures["objects-time"].chart.rows] == ["ivar.read", "savina.apsp"]
    assert "more threads" in figures["slides-savina"].caption


@pytest.mark.parametrize("bound", [Bound.AT_LEAST, Bound.AT_MOST])
@pytest.mark.parametrize("axis", [0, 1])
def test_an_arrow_points_to_where_the_truth_lies(axis, bound):
    point = [Interval.exactly(1), Interval.exactly(1)]
    point[axis] = Interval(1, None, None, bound)
    axes = Canvas().axes(0, 0, 1, 1)
    draw_points(axes, neutral("a"), [tuple(point)])
    tip = axes.lines[0].get_marker().vertices[1]
    assert (tip[axis], tip[1 - axis]) == pytest.approx((bound, 0))


def test_many_groups_are_shared_among_several_figures():
    figures = blocks_of([Truth(f"w n={n}", {"std": 1}) for n in range(11)], Figure)
    rows = [figures[name].chart.rows for name in ("w-groups", "w-groups-2")]
    assert rows == [[f"n={n}" for n in part] for part in (range(6), range(6, 11))]


def test_markers_alone_tell_many_contenders_apart():
    catalogue = Simulation([Truth("w", {f"c{i}": 1 for i in range(22)})]).analyse().run.catalogue
    styles = [style_of(catalogue, each.name) for each in catalogue.contenders]
    assert len({(style.marker, style.hollow) for style in styles}) == 22
    assert len({style.colour for style in styles[:10]}) == 10


@pytest.mark.parametrize("fate", ["failed", "skipped", Timeout(None), Timeout(5)])
def test_a_run_in_which_nothing_finished_still_reports(tmp_path, fate):
    truths = every_kind_of_section()
    for truth in truths:
        truth.cells = dict.fromkeys(truth.cells, fate)
    findings = rebuild(Simulation(truths).write(tmp_path))
    assert all(row[2].startswith("none") for row in findings.rows)
    assert "noise is unknown" in findings.report.read_text()


@pytest.mark.parametrize("samples", [0, 16, 28])
def test_so_does_one_that_stopped_early(tmp_path, samples):
    findings = rebuild(Simulation(every_kind_of_section(), stop_after=samples).write(tmp_path))
    assert any("partial run" in remark for remark in findings.remarks)
    assert "Not citable: partial run" in findings.report.read_text()


def test_a_folder_that_cannot_be_written_is_named(tmp_path):
    (Simulation([Truth("w", {"std": 1})]).write(tmp_path) / "figures").touch()
    with pytest.raises(UsageError, match="figures cannot be written"):
        rebuild(tmp_path)


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path):
    write_text(tmp_path / "summary.csv", "old")
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, usual[1]))
    try:
        with pytest.raises(OSError, match=r"summary\.csv"):
            write_text(tmp_path / "summary.csv", "new" * 100)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_files_for_a_paper_do_not_go_stale(tmp_path):
    folder = Simulation([Truth("w", {"std": 1, "rope": 2})]).write(tmp_path)
    (folder / "numbers.tex").write_text("stale")
    rebuild(folder)
    assert "rope" in (folder / "numbers.tex").read_text()


def test_an_earlier_reports_files_go_and_the_users_own_stay(tmp_path):
    rebuild(Simulation([Truth("old", {"std": 1, "rope": 2})]).write(tmp_path))
    (tmp_path / "tables/mine.md").write_text("# Mine\n")
    assert (tmp_path / "tables/old.md").exists()
    rebuild(Simulation([Truth("new", {"std": 1, "rope": 2})]).write(tmp_path))
    assert not list(tmp_path.glob("*/old*"))
    assert (tmp_path / "tables/mine.md").read_text() == "# Mine\n"
