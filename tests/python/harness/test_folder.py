import bz2
import gzip
import json
import lzma
import tracemalloc

import pytest
from scripted import ScriptedWorker, measure, plan

from strbench.errors import UsageError
from strbench.results.folder import read_folder
from strbench.results.writer import claim_folder, make_numbered_folder


@pytest.fixture
def folder(tmp_path):
    measure(tmp_path, ScriptedWorker(), plan("smoke", workloads=["race"]))
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.mark.parametrize(("module", "suffix"), [(gzip, "gz"), (bz2, "bz2"), (lzma, "xz")])
def test_compressed_samples_read_the_same(folder, module, suffix):
    plain = read_folder(folder).groups
    samples = folder / "samples.jsonl"
    packed = module.compress(samples.read_bytes())
    samples.unlink()
    (folder / f"samples.jsonl.{suffix}").write_bytes(packed)
    assert read_folder(folder).groups == plain

    (folder / f"samples.jsonl.{suffix}").write_bytes(packed[:-20])
    with pytest.raises(UsageError, match=rf"samples\.jsonl\.{suffix} is a damaged .* truncated"):
        read_folder(folder)


def test_a_line_without_end_is_refused_before_it_fills_the_memory(folder):
    (folder / "samples.jsonl").unlink()
    line = gzip.compress(b"1" * (1 << 20)) * 4096
    (folder / "samples.jsonl.gz").write_bytes(gzip.compress(b"\n" * 3_000_000) + line)
    tracemalloc.start()
    with pytest.raises(UsageError, match=r"jsonl\.gz, line 3000001, .* limit of 16 MiB"):
        read_folder(folder)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 64 << 20


@pytest.mark.parametrize(
    ("line", "changes", "message"),
    [
        (0, {"retained_bytes": -8}, "cells.0.retained_bytes: -8 is negative"),
        (0, {"allocations": -1}, "cells.0.allocations: -1 is negative"),
        (0, {"peak_bytes": 10**30}, "cells.0.peak_bytes: 10* is too large"),
        (0, {"digest": "0badf00d"}, "has the wrong digest 0badf00d"),
        (0, {"iteration_ns": 0}, "iteration_ns: 0.0 is not positive"),
        (0, {"latencies": {"edges_ns": [1, 2], "counts": [1, 1]}}, "no histogram"),
        (0, {"latencies": {"edges_ns": [2, 1], "counts": [1]}}, "no histogram"),
        (0, {"impl": "control"}, "a cell is in this calibration of 'race' twice"),
        (1, {"iterations": 0}, "iterations: 0 is not positive"),
        (1, {"cpu_ns": -1}, "cpu_ns: -1.0 is negative"),
        (1, {"ns": [1.0, 1e300]}, r"ns.1: 1e\+300 is too large"),
        (1, {"positions": []}, "lacks a position"),
    ],
)
def test_an_impossible_sample_is_named(folder, line, changes, message):
    samples = [*map(json.loads, (folder / "samples.jsonl").read_text().splitlines())]
    samples[line]["cells"][0] |= changes
    (folder / "samples.jsonl").write_text("".join(f"{json.dumps(each)}\n" for each in samples))
    with pytest.raises(UsageError, match=f"jsonl, line {line + 1}, is damaged: .*{message}"):
        read_folder(folder)


@pytest.mark.parametrize(("times", "message"), [(0, "has no groups"), (2, "is in the plan twice")])
def test_a_plan_has_each_of_some_groups_once(folder, times, message):
    run = json.loads((folder / "run.json").read_text())
    run["plan"]["groups"] *= times
    (folder / "run.json").write_text(json.dumps(run))
    with pytest.raises(UsageError, match=f"run.json is damaged: .*{message}"):
        read_folder(folder)


def test_samples_cut_anywhere_read_as_a_partial_run(folder):
    whole = (folder / "samples.jsonl").read_bytes()
    for length in range(0, len(whole) - 1, 23):
        (folder / "samples.jsonl").write_bytes(whole[:length])
        assert read_folder(folder).partial


def test_keys_from_a_later_release_are_ignored(folder):
    edit(folder / "run.json", '"label"', '"later": [1], "label"')
    edit(folder / "samples.jsonl", '"ns"', '"cycles":[1],"ns"')
    assert {cell.status for cell in read_folder(folder).cells} == {"ok"}


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("run.json", '"format": 2', '"format": 3', "is in format 3"),
        ("run.json", '"format": 2', '"form": 2', "no format number"),
        ("run.json", '"seed": 1', '"seed": "1"', "options.seed: expected int"),
        ("run.json", '"seed": 1', '"seed": 1' + "0" * 400, "options.seed: 10* is too large"),
        ("run.json", '"machine"', '"engine"', "'machine' is missing"),
        ("run.json", '"workload": "race"', '"workload": "gone"', "lacks its workload"),
        ("run.json", '"name": "shape"', '"name": "gone"', "lacks its contender 'shape'"),
        ("run.json", '"name": "avx2"', '"name": "gone"', "lacks its ISA 'avx2'"),
        ("run.json", "{", "", "damaged"),
        ("samples.jsonl", '"sweep":0', '"sweep":1', "line 3, .* twice"),
        ("samples.jsonl", '"sweep":0', '"sweep":4', "sweep 4 is not in the plan"),
        ("samples.jsonl", '"sweep":0', '"sweep"', "line 2, is damaged"),
        ("samples.jsonl", '"ns":[1000.0', '"ns":[NaN', "cells.0.ns.0: expected a finite"),
        ("samples.jsonl", '"ns":[1000.0', '"ns":[0', "not positive"),
        ("samples.jsonl", '"group":"race"', '"group":"other"', "not in the plan"),
        ("samples.jsonl", '"operations":1', '"operations":0', "no operations"),
    ],
)
def test_damage_is_named_with_its_file(folder, file, old, new, message):
    edit(folder / file, old, new)
    with pytest.raises(UsageError, match=f"{file}.*{message}"):
        read_folder(folder)


def test_results_are_never_overwritten(folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(UsageError, match="not empty"), claim_folder(folder):
        pass
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_two_runs_cannot_share_a_folder(tmp_path):
    with (
        claim_folder(tmp_path),
        pytest.raises(UsageError, match="another run"),
        claim_folder(tmp_path),
    ):
        pass


def test_default_folders_are_numbered(tmp_path):
    names = [make_numbered_folder(tmp_path / "results/cpu").name for _ in range(2)]
    assert names == ["cpu-1", "cpu-2"]
