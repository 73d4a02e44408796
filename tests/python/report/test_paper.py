"""What `report --paper` writes, and what LaTeX makes of it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from simulation import Simulation, Timeout, Truth

from strbench.report.charts.heat import HeatMap, HeatRow, Tile
from strbench.report.charts.printing import render_for_print
from strbench.report.charts.styles import neutral
from strbench.report.folder import rebuild
from strbench.report.markup import code
from strbench.report.paper.latex import to_latex
from strbench.report.paper.methods import AUTHORS, TITLE, methods_tex

ROOT = Path(__file__).parents[3]
AWKWARD = "[\\input{x}$%#&_^^M~é日"
SILENT = {"slice_noise": 0, "placement_noise": 0, "process_noise": 0}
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
    show = r"\pagestyle{empty}\showboxdepth=9 \showboxbreadth=99 \tracingoutput=1"
    log, _ = typeset(folder, tmp_path, f"{show} {call}")
    assert re.fullmatch(pattern, "".join(re.findall(r"\\OT1/cmr/m/n/10 (.)$", log, re.MULTILINE)))


@needs_latex
@pytest.mark.parametrize("call", ["{w text=ascii}{rope}{peak}", "{w text=other}{rope}{time}"])
def test_a_figure_that_the_run_lacks_stops_latex(files, folder, tmp_path, call):
    log, succeeded = typeset(folder, tmp_path, rf"\strbench{call}")
    assert not succeeded
    assert "This run has no" in log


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
    command = ["make", "-C", ROOT / "examples/paper", f"RESULTS={results}", f"BUILD={tmp_path}/b"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    assert done.returncode == 0, done.stdout
    assert "undefined" not in (tmp_path / "b/paper.log").read_text(errors="replace")
