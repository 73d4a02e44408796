"""Real parallel, ssh and make, with the Makefile's own `bench` recipe. Only the build is faked."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from simulation import Simulation, Truth

from strbench.archive.packing import Member, pack
from strbench.archive.snapshot import TOP_FOLDER, snapshot_of

ROOT = Path(__file__).parents[3]
TEXT = """-it's "$(touch oops)" $HOME `id`; {} #1 \\"""

# Stands in for `strbench run`. CXX tells it which folder to copy, and where to count its runs.
FAKE = """#!/bin/sh
trap 'touch "$CXX.stopped"; exit 1' TERM
echo $$ >> "$CXX.runs"
while [ -e "$CXX.hold" ]; do sleep 0.05; done 2>/dev/null
[ -d "$CXX" ] || { echo "no compiler here" >&2; exit 1; }
cp -R "$CXX" "$5"
printf '%s\\n' "$@" > "$5/arguments"
for word; do case $word in --corpus=*) cp "${word#*=}" "$5/corpus";; esac; done
touch "$5/report.html"
"""


class Lab:
    def __init__(self, folder, ssh_config):
        self.folder, self.ssh_config = folder, ssh_config
        self.out, self.remote = folder / "out", folder / "remote $dir"
        recipe = re.search(r"^bench:.*\n(\t.*\n)+", (ROOT / "Makefile").read_text(), re.M)[0]
        source = {
            "Makefile": Member(f"BUILD = fake\nbuild:\n{recipe}".encode()),
            "fake/bin/strbench": Member(FAKE.encode(), executable=True),
        }
        (folder / "worker").touch()
        snapshot_of(folder / "worker").write_bytes(pack(source, TOP_FOLDER))

    def add(self, name, label=""):
        login = ":" if name == "local" else f"ssh -F {self.ssh_config} secret-{name}"
        with (self.folder / "hosts").open("a") as hosts:
            print(login, shlex.quote(f"label={label}"), f"CXX={self.folder / name}", file=hosts)

    def equip(self, name, flat=50, **settings):
        truths = [Truth("find", {"std": 100, "flat": flat})]
        Simulation(truths, cpu=f"CPU {name.upper()}", **settings).write(self.folder / name)

    def runs_on(self, name):
        path = self.folder / f"{name}.runs"
        return path.read_text().split() if path.exists() else []

    def start(self, *arguments):
        places = ["--hosts", "hosts", "--out", self.out, "--remote-dir", self.remote]
        return subprocess.Popen(
            [sys.executable, "-m", "strbench", "fleet", *places, *arguments],
            env=os.environ
            | {"PYTHONPATH": str(ROOT / "scripts"), "STRBENCH_WORKER": str(self.folder / "worker")},
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def fleet(self, *arguments, status):
        process = self.start(*arguments)
        output = process.communicate()[0]
        assert process.returncode == status and "Traceback" not in output, output
        return output


@pytest.fixture
def lab(tmp_path, ssh_config):
    return Lab(tmp_path, ssh_config)


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.02)
    pytest.fail("it never happened")


def test_a_failing_host_loses_nothing_and_is_retried_alone(lab):
    for name, label in (("one", TEXT), ("two", ""), ("local", "")):
        lab.add(name, label)
    lab.equip("one")
    lab.equip("local", stop_after=3)
    (lab.folder / "my $text's.txt").write_text("a corpus")
    options = ("--profile", "smoke", f"--workload={TEXT}", "--corpus", "my $text's.txt")

    output = lab.fleet(*options, status=1)
    assert "secret-two: FAILED" in output and "no compiler here" in output
    assert "this machine: FAILED: the run stopped early" in output and "To retry" in output
    assert len(list(lab.out.glob("partial/*/samples.jsonl"))) == 1
    (first,) = (lab.out / "runs").iterdir()
    arguments = (first / "arguments").read_text().splitlines()
    assert arguments[:3] == ["run", "--profile", "smoke"]
    assert (arguments[5], arguments[7]) == (f"--workload={TEXT}", f"--label={TEXT}")
    assert (first / "corpus").read_text() == "a corpus"
    assert not list(lab.folder.rglob("oops"))

    assert "other options" in lab.fleet(status=2)
    lab.equip("two", flat=200)
    output = lab.fleet(*options, "--only", "secret-two", status=0)
    assert [len(lab.runs_on(name)) for name in ("one", "two", "local")] == [1, 2, 1]
    assert f"CPU TWO against {TEXT}" in output and "1 pair of contenders in reverse" in output
    # Only the host that failed still has its build.
    assert len(list(lab.remote.iterdir())) == 1

    published = [*lab.out.glob("runs/**/*"), *lab.out.glob("comparison/**/*")]
    assert lab.out / "comparison/report.html" in published
    for path in published:
        assert "secret" not in path.name and (path.is_dir() or "secret" not in path.read_text())


def test_a_finished_run_that_did_not_arrive_is_only_fetched_again(lab):
    lab.add("one")
    lab.equip("one")
    (lab.folder / "one/link").symlink_to("run.json")
    assert "did not arrive" in lab.fleet(status=1)
    next(lab.remote.rglob("link")).unlink()
    assert "fetched" in lab.fleet(status=0)
    assert len(lab.runs_on("one")) == 1


def test_stopping_the_fleet_stops_the_run_on_a_host(lab):
    lab.add("one")
    hold = lab.folder / "one.hold"
    hold.touch()
    process = lab.start()
    try:
        wait_until(lambda: lab.runs_on("one") or process.poll() is not None)
        process.terminate()
        assert "To retry" in process.communicate()[0]
        assert process.returncode == 128 + signal.SIGTERM
        wait_until((lab.folder / "one.stopped").exists)
    finally:
        hold.unlink()
