"""The real command, with contenders that misbehave on purpose and with signals."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

import pytest

from strbench.results.folder import read_folder

FAULTY = "strbench-faulty-worker"
LENGTH = ("run", "--workload", "length", "--set", "size=64", "--set", "text=ascii")


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def processes(*selection):
    """The id, state and command line of each."""
    listing = subprocess.run(["ps", "-o", "pid=,state=,args=", *selection], capture_output=True)
    return [line.split(maxsplit=2) for line in listing.stdout.decode().splitlines()]


def test_bad_contenders_fail_alone(strbench, tmp_path):
    limits = ("--time-limit", 1, "--memory-limit", 256)
    strbench(*LENGTH, "--profile", "smoke", *limits, "--out", tmp_path, worker=FAULTY, status=1)
    cells = {result.cell.impl: result for result in read_folder(tmp_path).cells}
    fates = {
        "std": "ok",
        "greedy": "failed",
        "wrong": "failed",
        "crashing": "failed",
        "hanging": "timeout",
    }
    twins = {f"{name}@region": fate for name, fate in fates.items()}
    assert {name: each.status for name, each in cells.items()} == fates | twins | {"control": "ok"}
    assert "digest" in cells["wrong"].note
    assert "crashed" in cells["crashing"].note
    assert cells["greedy"].note == "out of memory; --memory-limit allows more"


def test_the_least_memory_limit_leaves_room_for_a_group_that_fits(strbench, tmp_path):
    command = ("run", "--profile", "smoke", "--workload", "lines.sort", "--impl", "flat")
    strbench(*command, "--memory-limit", 64, "--out", tmp_path)
    assert {result.status for result in read_folder(tmp_path).cells} == {"ok"}


def test_a_timeout_is_no_failure(strbench, tmp_path):
    strbench(*LENGTH, "--impl", "hanging", "--time-limit", 0.25, "--out", tmp_path, worker=FAULTY)
    dropped, _twin = (result.dropped for result in read_folder(tmp_path).cells if result.dropped)
    assert (dropped.impl, dropped.status, dropped.at_least_ns) == ("hanging", "timeout", 0.25e9)


def test_the_second_sweep_runs_the_second_placement(strbench, tmp_path):
    command = ("run", "--profile", "smoke", "--workload", "length", "--impl", "two-faced")
    strbench(*command, "--out", tmp_path, worker=FAULTY, status=1)
    lines = map(json.loads, (tmp_path / "samples.jsonl").read_text().splitlines())
    assert {line.get("sweep") for line in lines if line["dropped"]} == {1}


def test_a_run_that_is_stopped_again_and_again_resumes(start, strbench, tmp_path):
    corpus, out = tmp_path / "mon été.txt", tmp_path / "out"
    corpus.write_text("zèbre\n")
    samples = out / "samples.jsonl"
    command = ("run", "--workload", "length", "--set", "size=64", "--set", "text=ascii,mon_été")
    command += ("--impl", "std", "--corpus", corpus.name, "--out", out, "--profile", "paper")
    resume = ("run", "--resume", "--out", out)

    kept = b""
    for stop, status in ((signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)):
        lines = kept.count(b"\n") + 2
        with start(*(resume if kept else command), cwd="/" if kept else tmp_path) as run:
            wait_for(lambda n=lines: samples.exists() and samples.read_bytes().count(b"\n") >= n)
            run.send_signal(stop)
            errors = run.communicate()[1]
        assert run.returncode == status
        assert ("--resume --out" in errors) == (stop != signal.SIGKILL)
        assert samples.read_bytes().startswith(kept)
        kept = samples.read_bytes()

    before = {path: path.read_bytes() for path in out.iterdir()}
    assert "--resume finishes" in strbench(*command, cwd=tmp_path, status=2)
    assert "build has changed" in strbench(*resume, worker=FAULTY, status=2)
    corpus.write_text("âne\n")
    assert "mon été.txt has changed" in strbench(*resume, status=2)
    assert {path: path.read_bytes() for path in out.iterdir()} == before

    corpus.write_text("zèbre\r\n")
    (out / "source.tar.gz").unlink()
    strbench(*resume)
    result = read_folder(out)
    assert samples.read_bytes().startswith(kept)
    assert [sorted(cell.timings)[:30] for cell in result.cells] == [list(range(30))] * 6
    assert (len(result.run.resumed), result.run.seconds) == (3, None)
    assert (out / "source.tar.gz").stat().st_size > 1000
    assert str(tmp_path) not in "".join(path.read_text() for path in out.glob("*.json*"))


def test_a_run_that_was_killed_before_its_first_sample_starts_again(strbench, tmp_path):
    (tmp_path / ".resume.json").write_text(json.dumps(["strbench", *LENGTH]))
    (tmp_path / "run.json").write_text('{"form')
    output = strbench("run", "--resume", "--out", tmp_path, "--dry-run")
    assert "in 1 group," in output
    assert "after 0 samples" in output


def test_a_repeat_resumes_without_its_origin(strbench, tmp_path):
    origin, out = tmp_path / "origin", tmp_path / "out"
    strbench(*LENGTH, "--profile", "smoke", "--impl", "std", "--out", origin)
    strbench("run", "--from", origin, "--out", out)
    assert read_folder(out).run.fingerprints == read_folder(origin).run.fingerprints
    shutil.rmtree(origin)
    samples = out / "samples.jsonl"
    samples.write_bytes(samples.read_bytes()[:-9])
    strbench("run", "--resume", "--out", out)
    assert not read_folder(out).partial


def test_a_folder_that_was_stopped_in_or_before_its_report_still_gets_one(strbench, tmp_path):
    strbench(*LENGTH, "--impl", "std", "--out", tmp_path)
    samples = tmp_path / "samples.jsonl"
    whole = samples.read_bytes()
    (tmp_path / "report.html").unlink()
    assert "has all its samples" in strbench("run", "--resume", "--out", tmp_path)
    assert (tmp_path / "report.html").exists()
    assert samples.read_bytes() == whole

    # By lines, since the number of revisits at the end depends on the machine's noise.
    samples.write_bytes(b"".join(whole.splitlines(keepends=True)[:3])[:-9])
    assert "partial" in strbench("report", tmp_path).lower()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a worker lives until its alarm")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_run(start, strbench, tmp_path, stop):
    hanging = (*LENGTH, "--impl", "hanging", "--time-limit", 100, "--out", tmp_path)
    with start(*hanging, worker=FAULTY) as run:
        try:
            wait_for((tmp_path / "run.json").exists)
            ((worker, _, _),) = wait_for(lambda: processes("--ppid", str(run.pid)))
            assert "another run" in strbench(*hanging, worker=FAULTY, status=2)
        finally:
            run.send_signal(stop)
    wait_for(lambda: all(state == "Z" for _, state, _ in processes("-p", worker)))


ENDLESS_DRAWING = """
import os, time
from strbench.report.document import Document, Figure, Section
from strbench.report.drawing import render_figures

def render(chart, warning):
    os.write(1, b"%d\\n" % os.getpid())
    time.sleep(600)

if __name__ == "__main__":
    os.cpu_count = lambda: 2
    figures = [Figure(str(number), None, "") for number in range(99)]
    render_figures(Document("", "", Section("", figures)), render)
"""


def test_no_drawing_process_outlives_the_report(tmp_path):
    (tmp_path / "draw.py").write_text(ENDLESS_DRAWING)
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, tmp_path / "draw.py"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as report:
        drawing = ",".join(str(int(report.stdout.readline())) for _ in range(2))
        report.kill()
    wait_for(lambda: all(state == "Z" for _, state, _ in processes("-p", drawing)))
