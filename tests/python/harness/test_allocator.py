"""The real worker on each allocator that is installed."""

from dataclasses import replace

import pytest

from strbench.errors import UsageError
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
