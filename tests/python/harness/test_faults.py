"""The real command, with contenders that misbehave on purpose and with signals."""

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
    strbench(*LENGTH, "--profile", "smoke", "--out", tmp_path, worker=FAULTY, status=1)
    cells = {result.cell.impl: result for result in read_folder(tmp_path).cells}
    assert {name: result.status for name, result in cells.items()} == {
        "std": "ok",
        "control": "ok",
        "wrong": "failed",
        "crashing": "failed",
        "hanging": "timeout",
    }
    assert "digest" in cells["wrong"].note
    assert "crashed" in cells["crashing"].note


def test_a_timeout_is_no_failure(strbench, tmp_path):
    strbench(*LENGTH, "--impl", "hanging", "--time-limit", 0.25, "--out", tmp_path, worker=FAULTY)
    (dropped,) = (result.dropped for result in read_folder(tmp_path).cells if result.dropped)
    assert (dropped.impl, dropped.status, dropped.at_least_ns) == ("hanging", "timeout", 0.25e9)


@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)]
)
def test_a_stopped_run_keeps_its_samples(start, tmp_path, stop, status):
    samples = tmp_path / "samples.jsonl"
    with start("run", "--profile", "paper", "--workload", "length", "--out", tmp_path) as run:
        wait_for(lambda: samples.exists() and samples.read_text().count("\n") >= 2)
        run.send_signal(stop)
        assert "Traceback" not in run.communicate()[1]
    assert run.returncode == status
    saved = read_folder(tmp_path)
    assert saved.partial
    assert sum(group.input is not None for group in saved.groups.values()) >= 2


def test_a_partial_folder_reports(strbench, tmp_path):
    strbench(*LENGTH, "--impl", "std", "--out", tmp_path)
    samples = tmp_path / "samples.jsonl"
    samples.write_bytes(samples.read_bytes()[: samples.stat().st_size // 2])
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
