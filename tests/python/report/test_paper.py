"""What `report --paper` writes, and what LaTeX makes of it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from simulation import Simulation, Timeout, Truth

from strbench.analysis.selection import Selection
from strbench.commands.compare import compare_and_print
from strbench.errors import UsageError
from strbench.report.charts.heat import HeatMap, HeatRow, Tile
from strbench.report.charts.printing import render_for_print
from strbench.report.charts.styles import neutral
from strbench.report.document import Document, Section, Table
from strbench.report.folder import rebuild
from strbench.report.markup import code
from strbench.report.paper import write_for_print
from strbench.report.paper.latex import to_latex
from strbench.report.paper.methods import AUTHORS, TITLE, methods_tex

ROOT = Path(__file__).parents[3]
AWKWARD = "[\\input{x}$%#&_^^M~é日"
SILENT = {"slice_noise": 0, "placement_noise": 0, "process_noise": 0}
SHOW = r"\pagestyle{empty}\showboxdepth=9 \showboxbreadth=99 \tracingoutput=1"
needs_latex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")


def build(folder, hash_seed):
    truths = [
        Truth("w text=ascii", {"std": 100, "rope": 25, "cord": Timeout(900)}),
        Truth(f"w text={AWKWARD}", {"std": 9, "rope": 18, "cord": "skipped"}, note=AWKWARD),
    ]
    Simulation(truths, profile="smoke", label=AWKWARD, corpora=(AWKWARD,)).write(folder)
    environment = os.environ | {"PYTHONPATH": str(ROOT / "scripts"), "PYTHONHASHSEED": hash_seed}
    command = [sys.executable, "-m", "strbench", "report", folder, "--paper"]
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*.*")}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("paper")


@pytest.fixture(scope="module")
def files(folder):
    return build(folder, "1")


def width_of(pdf):
    return float(re.search(rb"/MediaBox \[ 0 0 ([\d.]+)", pdf)[1])


def typeset(folder, place, body):
    """The log, and whether pdflatex succeeded."""
    (place / "results").symlink_to(folder)
    (place / "t.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs}\input{results/numbers.tex}"
        rf"\pdfobjcompresslevel=0 \begin{{document}}{body}\end{{document}}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "t.tex"]
    done = subprocess.run(command, cwd=place, capture_output=True, check=False)
    return (place / "t.log").read_text(errors="replace"), done.returncode == 0


def test_every_figure_and_table_has_its_forms_for_print(files):
    twins = {".svg": (".pdf", ".png"), ".md": (".tex",)}
    wanted = {str(Path(n).with_suffix(s)) for n in files for s in twins.get(Path(n).suffix, ())}
    assert "figures/w-groups.pdf" in wanted
    assert wanted | {"numbers.tex", "methods.tex", "strbench.bib"} <= files.keys()


def test_a_figure_fills_a_column_and_embeds_truetype(files):
    pdf = files["figures/w.pdf"]
    assert width_of(pdf) == pytest.approx(240)
    assert b"/FontFile2" in pdf
    assert b"/Type3" not in pdf


def test_one_that_a_column_cannot_hold_takes_two():
    columns = [(f"c{index}", neutral("c")) for index in range(10)]
    chart = HeatMap("title", columns, [HeatRow("w", "size=1", [Tile("2", 2)] * 10)])
    assert width_of(render_for_print(chart, "")["pdf"]) == pytest.approx(504)


def test_another_process_writes_the_same_bytes(files, tmp_path):
    assert build(tmp_path, "2") == files


def test_a_smoke_run_is_marked_in_every_latex_file(files):
    assert all(b"Not citable" in data for name, data in files.items() if name.endswith(".tex"))


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("≥ 12 µs (1–2)", r"\ensuremath{\geq}~12~\ensuremath{\mu}s (1--2)"),
        (code("--a_b"), r"\texttt{-{}-a\texttt{\char95}b}"),
        ("\\x{%}", r"\texttt{\char92}x\texttt{\char123}\%\texttt{\char125}"),
        ("[é日", r"{[}\'{e}\strbenchchar{65E5}{日}"),
    ],
)
def test_text_stays_text(text, latex):
    assert to_latex(text) == latex


def test_the_methods_are_this_runs():
    run = Simulation([Truth("w", {"std": 1, "a": Timeout(5)})], sweeps=7, seed=3, **SILENT)
    text = " ".join(methods_tex(run.analyse(), "").split())
    for fact in ("Simulated CPU", "c++ 1.0", "7 fresh processes", "seed 3", "1 ran past the limit"):
        assert fact in text
    assert not re.search("None|unknown|turbo|virtual|citable", text)


def test_the_citation_file_agrees_with_the_bibtex_and_the_build():
    citation = (ROOT / "CITATION.cff").read_text()
    version = re.search(r"project\(strbench VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())
    for line in (f'title: "{TITLE}"', f"  - name: {AUTHORS}", f"version: {version[1]}"):
        assert line in citation.splitlines()


@needs_latex
def test_every_table_and_name_typesets_without_bitmap_fonts(files, folder, tmp_path):
    inputs = [name for name in files if name.endswith(".tex") and name != "numbers.tex"]
    body = "".join(rf"\input{{results/{name}}}\par " for name in inputs)
    key = "w text=[+5Cinput+7Bx+7D+24+25+23+26_+5E+5EM+7Eé日"
    body += rf"\strbenchrun{{label}} \strbench{{{key}}}{{rope}}{{ratio}}"
    log, succeeded = typeset(folder, tmp_path, body)
    assert succeeded, log
    assert "strbench Warning: Not citable" in log
    assert b"/Type1" in (pdf := (tmp_path / "t.pdf").read_bytes())
    assert b"/Type3" not in pdf


@needs_latex
@pytest.mark.parametrize(
    ("call", "pattern"),
    [
        (r"\strbench{w text=ascii}{rope}{verdict}", "faster"),
        (r"\strbench{w text=ascii}{rope}{speedup}", r"(3\.9|4\.0)\d*"),
        (r"\strbench*{w text=ascii}{rope}{ratio}", r"0\.2[45]\d*\(0\.24\d*0\.25\d*\)"),
    ],
)
def test_a_macro_gives_the_runs_figure(files, folder, tmp_path, call, pattern):
    log, _ = typeset(folder, tmp_path, f"{SHOW} {call}")
    assert re.fullmatch(pattern, printed(log))


@needs_latex
@pytest.mark.parametrize("call", ["{w text=ascii}{rope}{peak}", "{w text=other}{rope}{time}"])
def test_a_figure_that_the_run_lacks_stops_latex(files, folder, tmp_path, call):
    log, succeeded = typeset(folder, tmp_path, rf"\strbench{call}")
    assert not succeeded
    assert "This run has no" in log


def printed(log):
    return "".join(re.findall(r"\\OT1/cmr/m/n/10 (.)$", log, re.MULTILINE))


def paper_of(folder, *truths, **settings):
    rebuild(Simulation(list(truths), **SILENT, **settings).write(folder), paper=True)
    return folder


@needs_latex
@pytest.mark.parametrize(
    ("call", "text", "error"),
    [
        (r"\strbenchrun[one]{cpu}\strbenchrun[two]{cpu}\strbenchrun{cpu}", "OldNewNew", ""),
        (r"\strbench[one]{w}{rope}{verdict}", "slower", ""),
        (r"\strbench{w}{rope}{verdict}", "", "This run has no"),
        (r"\strbenchrun[three]{cpu}", "", "No run is named"),
        (r"\strbenchname{one}", "", "already named"),
    ],
)
def test_two_runs_never_mix(two_runs, tmp_path, call, text, error):
    first, second = two_runs
    both = rf"\strbenchname{{one}}\input{{{second}/numbers.tex}}\strbenchname{{two}}"
    log, succeeded = typeset(first, tmp_path, f"{SHOW} {both}{call}")
    assert (succeeded, printed(log)) == (not error, text)
    assert error in log


@pytest.fixture(scope="module")
def two_runs(tmp_path_factory):
    cells = {"Old": {"std": 1, "rope": 2}, "New": {"std": 1}}
    return [paper_of(tmp_path_factory.mktemp(c), Truth("w", cells[c]), cpu=c) for c in cells]


@pytest.mark.parametrize("is_stamped", [True, False])
def test_a_folders_ratios_keep_their_baseline(tmp_path, is_stamped):
    folder = Simulation([Truth("w", {"std": 1, "flat": 2, "rope": 8})]).write(tmp_path / "run")
    rebuild(folder, "flat", paper=True)
    numbers = (folder / "numbers.tex").read_text()
    for baseline, paper in (None, False), ("rope", False), (None, True):
        if not is_stamped:
            (folder / ".paper.json").unlink()
        rebuild(folder, baseline, paper=paper)
        assert (folder / "numbers.tex").read_text() == numbers
    with pytest.raises(UsageError, match="are over flat"):
        rebuild(folder, "rope", paper=True)
    rebuild(folder, "rope", paper=True, out=tmp_path / "other")
    assert (tmp_path / "other/numbers.tex").read_text() != numbers


def test_a_later_report_redraws_for_print_only_if_the_figures_changed(tmp_path):
    folder = paper_of(tmp_path, Truth("w", {"std": 1, "rope": 2}))
    (folder / "figures/w.pdf").write_text("stale")
    rebuild(folder)
    assert (folder / "figures/w.pdf").read_bytes() == b"stale"
    rebuild(Simulation([Truth("w", {"std": 1, "rope": 3})]).write(folder))
    assert (folder / "figures/w.pdf").read_bytes().startswith(b"%PDF")


def test_only_the_paper_option_puts_another_run_in_a_papers_folder(tmp_path):
    old, new = (Simulation([Truth("w", {"std": 1})], cpu=c).write(tmp_path / c) for c in "AB")
    rebuild(old, paper=True, out=tmp_path / "out")
    with pytest.raises(UsageError, match=r"on A\. Give --paper"):
        rebuild(new, out=tmp_path / "out")
    rebuild(new, paper=True, out=tmp_path / "out")
    assert "CPU was B" in (tmp_path / "out/methods.tex").read_text()


def test_a_comparison_leaves_no_figure_of_an_earlier_one(tmp_path):
    truths = [Truth("w n=1", {"std": 1}), Truth("x n=1", {"std": 1})]
    folders = [Simulation(truths, seed=seed).write(tmp_path / f"{seed}") for seed in (1, 2)]
    for workload in "wx":
        compare_and_print(folders, [], tmp_path / "c", paper=True, selection=Selection([workload]))
    assert (tmp_path / "c/figures/x-n-1.pdf").exists()
    assert not list(tmp_path.glob("c/figures/w*"))


def test_the_methods_have_the_pages_warnings():
    run = Simulation([Truth("w", {"std": 1, "a": "failed"})])
    assert "why it failed" in " ".join(methods_tex(run.analyse(), "").split())


@needs_latex
def test_a_large_table_comes_in_parts_that_fit_a_page(tmp_path):
    columns = ["name", *[">a heading of some length"] * 12]
    table = Table("big", "Big", columns, [[f"row{n}", *["1"] * 12] for n in range(130)])
    write_for_print(Document("", "", Section("", [table])), folder := tmp_path)
    parts = sorted(folder.glob("tables/big.part*.tex"))
    assert re.findall(r"row(\d+)", "".join(p.read_text() for p in parts)) == [*map(str, range(130))]
    (folder / "numbers.tex").write_text(r"\usepackage{graphicx}")
    floats = (rf"\begin{{table}}\small\input{{{part}}}\end{{table}}" for part in parts)
    log, succeeded = typeset(folder, tmp_path, "".join(floats))
    assert succeeded and "Overfull" not in log and "too large" not in log


def make_example(results, build):
    command = ["make", "-C", ROOT / "examples/paper", f"RESULTS={results}", f"BUILD={build}"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout
    assert not re.search("undefined|Overfull", (build / "paper.log").read_text(errors="replace"))


@needs_latex
def test_a_comparison_makes_the_paper_on_two_cpus(tmp_path):
    def measured(cpu, rope):
        cells = {"std": 10, "flat": 10, "rope": rope, "compact": 12, "utf16": 14}
        groups = [f"erb.{how} size=1000 text=ascii" for how in ("concat", "append")]
        groups += [f"equals pair=narrow-{other} size=4096" for other in ("narrow", "wide")]
        run = Simulation([Truth(group, cells) for group in groups], cpu=cpu, **SILENT)
        return run.write(tmp_path / cpu)

    folders, out = [measured("Old", 20), measured("New", 5)], tmp_path / "both"
    compare_and_print(folders, ["A", "B"], out, paper=True)
    make_example(out, tmp_path / "b")

    cell = "{erb.concat size=1000 text=ascii}{rope}"
    calls = rf"\strbench[A]{cell}{{over flat}};\strbench[B]{cell}{{over side A}}"
    log, _ = typeset(out, tmp_path, f"{SHOW} {calls}")
    assert re.fullmatch(r"2\.0+;0\.250*", printed(log))
    log, succeeded = typeset(out, out, r"\strbenchrun{cpu}")
    assert not succeeded and "No run is named" in log


@needs_latex
def test_the_example_paper_compiles(tmp_path):
    cells = {"std": 10, "rope": 20, "compact": 12, "utf16": 14}
    held = {impl: {"retained_bytes": 99, "peak_bytes": 99} for impl in cells}
    truths = [
        Truth("erb.concat size=1000 text=ascii", cells, held),
        Truth("erb.append size=1000 text=ascii", cells),
        Truth("footprint size=4096 text=latin1", cells, held),
        Truth("lines.load", cells, held, focus="memory"),
    ]
    rebuild(results := Simulation(truths).write(tmp_path / "my results"), paper=True)
    make_example(results, tmp_path / "b")
