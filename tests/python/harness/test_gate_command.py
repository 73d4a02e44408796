"""Two builds in turns: with scripted times, and then the real command."""

import math
import random
import time
from dataclasses import replace
from functools import partial

import pytest
import scripted

from strbench.comparison.paired import apply_paired_gate
from strbench.comparison.turns import Build, sample_until_decided
from strbench.results.folder import read_folder
from strbench.results.measurements import Measurements
from strbench.running.bench import Bench
from strbench.running.progress import Progress


def gated(slow_down, noise=0.01, most_sweeps=40, seconds=60):
    """Both builds run on a machine that gets slower all the time, by far more than the limit."""
    chosen = scripted.plan(workloads=["sum"], impls=["flat"], settings={"size": ["10"]})
    profile = replace(chosen.profile, sweeps=10, most_sweeps=most_sweeps, rounds=3)
    builds, processes = [], []

    def script(name, request, impl):
        if "placement" not in request:
            return 1000.0
        if not processes or processes[-1][1] is not request:
            processes.append((name, request))
        luck = random.Random(f"{name} {request['placement']} {impl}").gauss(0, noise)
        own = slow_down if (name, impl) == ("new", "flat") else 1
        return 1000 * own * math.exp(luck + 0.05 * request["placement"])

    for name in ("old", "new"):
        worker = scripted.ScriptedWorker(partial(script, name))
        bench = Bench(worker, scripted.CATALOGUE, scripted.MACHINE, profile, 1, 1 << 30, {})
        measurements = Measurements(scripted.run_of(replace(chosen, profile=profile)))
        builds.append(Build(name, bench, measurements, {}, measurements.add))
    judge = partial(apply_paired_gate, percent=5, memory_percent=5)
    progress = Progress(lambda *_: None, 1, print)
    gate = sample_until_decided(builds, judge, time.monotonic() + seconds, progress)
    return gate.status(strict=True), [name for name, _ in processes]


@pytest.mark.parametrize(("slow_down", "status"), [(1, 0), (0.5, 0), (1.1, 1)])
def test_a_clear_case_is_decided_by_the_first_ten_pairs_whatever_the_drift(slow_down, status):
    found, order = gated(slow_down)
    pairs = [tuple(order[at : at + 2]) for at in range(0, len(order), 2)]
    assert (found, len(pairs), set(pairs)) == (status, 10, {("old", "new"), ("new", "old")})


def test_a_slow_down_that_placement_could_explain_is_never_failed():
    status, order = gated(1.06, noise=0.001)
    assert (status, len(order)) == (3, 80)


def test_a_noisy_cell_is_sampled_until_it_is_decided_or_time_is_up():
    status, order = gated(1, noise=0.1, most_sweeps=2000)
    assert (status, 20 < len(order) < 4000) == (0, True)
    assert gated(1, noise=0.1, seconds=0) == (3, order[:20])


LENGTH = ("--workload=length", "--set=size=64", "--set=text=ascii", "--seconds=0")


def test_the_real_command_writes_a_summary_and_two_result_folders(strbench, programs, tmp_path):
    builds = (programs.parent, programs.parent)
    output = strbench(
        "gate", *builds, *LENGTH, "--impl=rope", "--fail-above=900", "--out", tmp_path
    )
    assert "Passed: no cell is slower" in output
    assert (tmp_path / "summary.md").read_text().startswith("**Passed")
    for side in ("old", "new"):
        assert not read_folder(tmp_path / side).partial


def test_a_cell_that_the_new_build_lacks_is_refused(strbench, programs, tmp_path):
    (tmp_path / "strbench-worker").symlink_to(programs / "strbench-faulty-worker")
    limits = ("--fail-above=5", "--out", tmp_path / "out")
    assert "lacks flat" in strbench("gate", programs.parent, tmp_path, *LENGTH, *limits, status=2)
    assert "no strbench-worker" in strbench("gate", tmp_path / "x", tmp_path, *limits, status=2)
    assert not (tmp_path / "out").exists()
