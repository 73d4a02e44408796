"""`strbench run` on recorded programs."""

import bz2
import gzip
import hashlib
import lzma
import tarfile
from pathlib import Path

import pytest

from strbench.recording.offers import own_offers
from strbench.results.folder import read_folder
from strbench.running.programs import Studio
from strbench.running.worker import Worker

FIVE_LINES = """\
import copy
words = ["sécret", "beta", "gamma"] * 50
# strbench: start
text = ", ".join(words)
print([copy.copy(word).upper() + "!" for word in text.split(", ")][-1])
"""
QUICK = ("run", "--profile", "smoke", "--impl", "rope")
RELEASED = Path(__file__).parents[1] / "formats/recording-1.rec"


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    path = tmp_path_factory.mktemp("script") / "my app.v2.py"
    path.write_text(FIVE_LINES, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def measured(strbench, script):
    out = script.with_name("results")
    strbench("run", "--profile", "smoke", "--program", script, RELEASED, "--out", out)
    return out


def members(archive):
    with tarfile.open(archive) as tar:
        return [name for name in tar.getnames() if name.startswith("strbench-archive/programs/")]


def test_every_string_gives_the_results_that_the_program_saw(measured):
    results = read_folder(measured)
    assert list(results.groups) == [
        f"{workload} program={name}"
        for workload in ("program", "program.loop")
        for name in ("my_app", "recording-1")
    ]
    assert {cell.status for cell in results.cells} == {"ok"}
    cells = results.groups["program program=my_app"].cells
    assert {"flat", "compact", "hybrid", "cord", "control"} < {cell.impl for cell in cells}
    for result in cells.values():
        metrics = result.calibrated.metrics
        assert sum(v for name, v in metrics.items() if "share." in name) == pytest.approx(1)
    counts = results.run.programs[0].recording.counts
    assert (counts["copy"], counts["concat"], counts["split"]) == (150, 150, 1)


def test_the_report_has_the_loop_and_the_shares(measured):
    assert "| loop |" in (measured / "tables/program-programs.md").read_text()
    assert "| concat |" in (measured / "tables/program-shares-my_app.md").read_text()
    assert "program=recording-1" in (measured / "tables/findings.md").read_text()


def test_a_users_recording_stays_out_of_results_unless_asked(strbench, measured, tmp_path):
    assert not (measured / "programs").exists()
    assert "Not included: your program" in strbench("archive", measured, "--out", tmp_path / "a")
    assert members(tmp_path / "a") == []
    asked = strbench("archive", measured, "--keep-programs", "--out", tmp_path / "b", status=2)
    assert "holds no recording" in asked
    again = strbench("run", "--from", measured, "--out", tmp_path / "c", status=2)
    assert "Give these again, with --program: my app.v2.py, recording-1.rec" in again


def test_a_repeat_says_which_program_has_changed(strbench, measured, script, tmp_path):
    (other := tmp_path / script.name).write_text("print('a' * len(__file__))")
    output = strbench(
        "run", "--from", measured, "--program", other, RELEASED, "--out", tmp_path / "o"
    )
    assert output.count("differs from that run's") == output.count("of my_app differs") == 1


def test_a_kept_recording_can_be_archived_and_repeated(strbench, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    strbench(*QUICK, "--program", RELEASED, "--keep-programs", "--out", first)
    strbench("archive", first, "--out", tmp_path / "bare")
    strbench("archive", first, "--keep-programs", "--out", tmp_path / "whole")
    checksum = hashlib.sha256(RELEASED.read_bytes()).hexdigest()
    assert members(tmp_path / "bare") == []
    assert members(tmp_path / "whole") == [f"strbench-archive/programs/{checksum}.rec"]
    strbench("verify", tmp_path / "whole")
    strbench("run", "--from", tmp_path / "whole", "--out", second)
    assert read_folder(second).run.fingerprints == read_folder(first).run.fingerprints
    assert not (second / "programs").exists()


def test_a_corpus_feeds_the_shipped_programs_and_stays_private(strbench, tmp_path):
    (corpus := tmp_path / "diary.txt").write_text("мой секрет\n", encoding="utf-8")
    out = tmp_path / "out"
    strbench(*QUICK, "--workload", "script", "--corpus", corpus, "--out", out)
    results = read_folder(out)
    assert {cell.status for cell in results.cells} == {"ok"}
    public, private = results.run.programs
    assert (public.name, private.name) == ("split_join.ascii", "split_join.diary")
    assert list((out / "programs").iterdir()) == [out / public.recording.kept_path]
    assert "diary.txt" in strbench("run", "--from", out, "--dry-run", status=2)
    assert "Recording" not in strbench("run", "--from", out, "--corpus", corpus, "--dry-run")


def cut_short(content):
    return content[: len(content) // 2]


def with_a_wrong_result(content):
    return gzip.decompress(content).replace(b"\nlength ", b"\nlength 7", 1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (cut_short, "cut short"),
        (with_a_wrong_result, "which is not what the program saw"),
        (lambda content: b"print(1)\n", "line 1: this is not a strbench recording. A script's"),
        (lambda content: b"strbench-recording 2\n", "this strbench reads 1"),
        (lambda content: b"strbench-recording 1\nend exit 0\n", "no string operation"),
    ],
)
def test_a_damaged_recording_is_refused_with_its_place(strbench, tmp_path, damage, cause):
    (path := tmp_path / "app.rec").write_bytes(damage(RELEASED.read_bytes()))
    complaint = strbench(*QUICK, "--program", path, "--out", tmp_path / "out", status=2)
    assert f"{path}: " in complaint and cause in complaint
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("module", [bz2, lzma], ids=lambda module: module.__name__)
def test_a_recording_may_be_compressed_anew(programs, tmp_path, module):
    (path := tmp_path / "app.rec").write_bytes(
        module.compress(lines := gzip.decompress(RELEASED.read_bytes()))
    )
    studio = Studio(Worker(programs / "strbench-worker"), tmp_path, 1, {}, None)
    own, released = studio.prepare(own_offers([path, RELEASED]), {})
    assert own.recording.counts == released.recording.counts
    assert gzip.decompress(studio.paths["app"].read_bytes()) == lines


def test_a_script_that_fails_is_not_timed(strbench, tmp_path):
    (path := tmp_path / "app.py").write_text("import sys\nsys.exit('no input')")
    complaint = strbench(*QUICK, "--program", path, "--out", tmp_path / "out", status=2)
    assert "no input" in complaint and "it ended with status 1" in complaint


def test_a_dry_run_starts_no_program(strbench, tmp_path):
    (path := tmp_path / "app.py").write_text("raise SystemExit(1)")
    assert "not yet recorded" in strbench("run", "--program", path, "--dry-run")


def test_programs_are_chosen_by_a_glob(strbench):
    plan = strbench("run", "--workload", "*r*", "--set", "program=toml*.c*", "--dry-run")
    assert plan.count("program=") == plan.count("program program=toml_parse.cyrillic") == 1
    assert "no program matches" in strbench("run", "--set", "program=x", "--dry-run", status=2)


def test_two_files_of_one_name_stay_apart():
    offers = own_offers(map(Path, ["a/app.py", "b/app.rec", "a/../a/app.py", ".rec"]))
    assert [offer.program.name for offer in offers] == ["app", "app-2", "rec"]


def test_text_takes_a_mix(strbench, tmp_path):
    (corpus := tmp_path / "ru.txt").write_text("слово\n", encoding="utf-8")
    words = (*QUICK, "--workload", "length", "--corpus", corpus)
    output = strbench(*words, "--set", "text=ascii:95+ru:5", "--out", tmp_path / "out")
    assert "no chosen group uses" not in output
    assert {cell.status for cell in read_folder(tmp_path / "out").cells} == {"ok"}
    strbench("run", "--from", tmp_path / "out", "--corpus", corpus, "--dry-run")
    for mix, cause in [("ascii:95+ru:4", "add up to 100"), ("ascii:95+cjl:5", "Nearest: cjk")]:
        assert cause in strbench(*words, "--set", f"text={mix}", "--dry-run", status=2)
