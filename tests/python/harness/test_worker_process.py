"""How the runner handles a process, shown with shell scripts in the worker's place."""

import os
from dataclasses import replace

import pytest
from scripted import CATALOGUE, MACHINE, plan

from strbench.errors import UsageError
from strbench.host.interruption import Interrupted
from strbench.host.system import without_folders
from strbench.results.samples import Calibrated
from strbench.running.bench import Bench
from strbench.running.worker import Worker


@pytest.fixture
def shell_worker(tmp_path):
    def make(script):
        path = tmp_path / "worker"
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return Worker(path)

    return make


def test_a_worker_that_falls_silent_is_killed(shell_worker):
    transcript = shell_worker("echo '{\"a\": 1}'; exec sleep 600").serve({}, 0.5)
    assert (transcript.status, transcript.messages) == (None, [{"a": 1}])


def test_stray_and_unfinished_lines_are_passed_over(shell_worker):
    script = "echo hello; cat; echo; printf '{\"b\"'; echo one >&2; echo two >&2; exit 3"
    transcript = shell_worker(script).serve({"a": 1}, 60)
    assert (transcript.messages, transcript.status, transcript.complaint) == ([{"a": 1}], 3, "two")


def test_a_worker_that_is_told_to_stop_stops_the_run(shell_worker):
    with pytest.raises(Interrupted):
        shell_worker("kill -TERM $$").serve({}, 60)


@pytest.mark.parametrize(("kills", "status"), [(2, 0), (3, -9)])
def test_a_worker_that_is_killed_is_started_again(shell_worker, monkeypatch, kills, status):
    monkeypatch.setattr("strbench.running.worker._LAST_WORDS_SECONDS", 0)
    script = f'cat; echo >> "$0.log"; [ $(wc -l < "$0.log") -gt {kills} ] || kill -KILL $$'
    transcript = shell_worker(script).serve({"a": 1}, 60)
    assert (transcript.status, transcript.messages) == (status, [{"a": 1}])


@pytest.mark.parametrize("name", ["BENCHMARK_FILTER", "MALLOC_CONF", "MIMALLOC_PURGE_DELAY"])
def test_tuning_variables_do_not_reach_it(shell_worker, monkeypatch, name):
    monkeypatch.setenv(name, "1")
    assert shell_worker(f'echo "[${name}]" >&2').serve({}, 60).complaint == "[]"


def test_a_worker_that_is_rebuilt_during_a_run_is_refused(shell_worker, monkeypatch):
    path = shell_worker("true").path
    monkeypatch.setenv("STRBENCH_WORKER", str(path))
    worker = Worker.from_environment()
    assert worker.serve({}, 60).status == 0
    os.utime(path, (1, 1))
    with pytest.raises(UsageError, match="rebuilt"):
        worker.serve({}, 60)


@pytest.mark.parametrize(
    ("script", "message"), [("true", "did not answer"), ("echo {}", "not fit")]
)
def test_another_program_is_refused(shell_worker, script, message):
    with pytest.raises(UsageError, match=message):
        shell_worker(script).catalogue()


def test_paths_lose_their_folders():
    flags = "-O3 -I/home/me/env/include -isystem /opt/me/x --sysroot=/home/me/root n/a"
    assert without_folders(flags) == "-O3 -Iinclude -isystem x --sysroot=root n/a"


def test_glibc_is_held_to_the_isa_only_where_it_is_a_contender(shell_worker, monkeypatch):
    monkeypatch.setenv("GLIBC_TUNABLES", "mine=1")
    worker = shell_worker('echo "$GLIBC_TUNABLES" >&2; exit 1')
    isas = [replace(isa, libc_tunables=f"hold={isa.name}") for isa in CATALOGUE.isas]
    workloads = [replace(w, holds_libc=w.family == "kernels") for w in CATALOGUE.workloads]
    catalogue = replace(CATALOGUE, isas=isas, workloads=workloads)

    def tunables(workload):
        chosen = plan(workloads=[workload], isas=["avx2", "sse4"])
        group = chosen.groups[0]
        cells = [Calibrated(cell.impl, cell.isa, 1000, 1, "") for cell in group.cells]
        sweep = Bench(worker, catalogue, MACHINE, chosen.profile, 1, 1, {}).sweep(
            group, 0, cells, ""
        )
        return {each.isa: each.note.rpartition(" ")[2] for each in sweep.dropped}

    assert tunables("kernel.find") == {"avx2": "mine=1:hold=avx2", "sse4": "mine=1:hold=sse4"}
    assert tunables("sum") == {"avx2": "mine=1", "sse4": "mine=1"}
