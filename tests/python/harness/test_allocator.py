"""The real worker on each allocator that is installed."""

from dataclasses import replace

import pytest

from strbench.analysis.groups import Analysis
from strbench.errors import UsageError
from strbench.results.folder import read_folder
from strbench.running import allocator
from strbench.running.worker import Worker
from strbench.runtimes.process import environment

# `compact` builds in a block from new[], which these allocators also define.
CALIBRATE = {
    "command": "calibrate",
    "workload": "erb.append",
    "params": {"size": "100", "text": "ascii"},
    "cells": [{"impl": "compact", "isa": "scalar"}],
    "slice_ns": 1000,
    "seed": 1,
    "cpus": [],
    "limit_seconds": 60,
}


@pytest.fixture
def worker(programs):
    return Worker(programs / "strbench-worker")


def counts(worker):
    return worker.serve(CALIBRATE, 60).messages[-1]


@pytest.mark.parametrize("name", ["jemalloc", "mimalloc"])
def test_another_allocator_is_named_and_counted(worker, name):
    try:
        other = allocator.with_allocator(worker, name)
    except UsageError as error:
        pytest.skip(str(error))
    build = other.catalogue().build
    assert (build.allocator.split()[0], build.malloc_settings) == (name, {})
    assert build.allocator.split()[1][0].isdigit()
    assert name not in environment().get("LD_PRELOAD", "")

    usual, found = counts(worker), counts(other)
    assert (found["allocations"], found["digest"]) == (usual["allocations"], usual["digest"])
    # Size classes round up further than glibc does, by a quarter at most.
    assert 1 < found["allocated_bytes"] / usual["allocated_bytes"] < 1.3


def test_a_missing_library_is_refused_with_advice(worker, monkeypatch):
    absent = replace(allocator.ALLOCATORS["jemalloc"], libraries=("libabsent.so.0",))
    monkeypatch.setitem(allocator.ALLOCATORS, "jemalloc", absent)
    with pytest.raises(UsageError, match=r"jemalloc is not available.*apt install libjemalloc2"):
        allocator.with_allocator(worker, "jemalloc")


def test_every_process_checks_its_allocator(worker):
    transcript = worker.serve(CALIBRATE | {"allocator": "other 1.0"}, 60)
    assert (transcript.status, transcript.messages) == (2, [])
    assert transcript.complaint.endswith(", not other 1.0")


def test_the_region_leaves_every_figure_of_memory_as_it_is(worker):
    usual = counts(worker)
    found = worker.serve(CALIBRATE | {"region": True}, 60).messages[-1]
    keys = ("allocations", "allocated_bytes", "peak_bytes", "retained_bytes", "digest")
    assert [found[key] for key in keys] == [usual[key] for key in keys]


def test_a_claims_group_is_timed_both_ways_unless_the_run_is_on_the_region(strbench, tmp_path):
    def run(name, *options):
        chosen = ("--workload=erb.append", "--workload=copy", "--workload=ivar.race", "--impl=rope")
        strbench(
            "run", "--profile=smoke", *chosen, "--impl=shape", *options, "--out", tmp_path / name
        )
        return Analysis(read_folder(tmp_path / name))

    both = {group.workload.name: list(group.on_region) for group in run("both").groups}
    assert both == {"erb.append": ["rope", "std"], "copy": [], "ivar.race": []}
    whole = run("whole", "--allocator=region")
    assert whole.run.catalogue.build.allocator.startswith("region over ")
    assert all(cell.ok and not group.on_region for group in whole.groups for cell in group.cells)
