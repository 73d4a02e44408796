"""Stopping and resuming, with the scripted worker. test_faults.py does it to the real command."""

import resource
import shutil
from dataclasses import replace

import pytest
from scripted import MACHINE, ScriptedWorker, measure, plan, resume, run_of

from strbench.errors import UsageError
from strbench.host import system
from strbench.host.interruption import Interrupted
from strbench.results.folder import read_folder
from strbench.results.plan import Runtime
from strbench.results.run import Source, UserFile
from strbench.running.resumption import continued

PLAN = plan("smoke", workloads=["append"], settings={"size": ["10", "100"]})


def eventful(request, impl):
    """`flat` is not to be tried at the larger size, and `cons` is lost in a sweep."""
    if impl == "flat" and request["params"]["size"] == "10":
        return "alarm"
    return "crash" if impl == "cons" and request.get("layout_seed", 0) % 3 == 1 else None


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    result = measure(folder, ScriptedWorker(eventful), PLAN)
    assert {cell.status for cell in result.cells} == {"ok", "timeout", "failed"}
    return folder


def samples(folder):
    return (folder / "samples.jsonl").read_bytes()


def test_samples_cut_anywhere_resume_to_those_of_an_unbroken_run(unbroken, tmp_path):
    whole = samples(unbroken)
    ends = [place for place, byte in enumerate(whole) if byte == ord("\n")]
    shutil.copy(unbroken / "run.json", tmp_path)
    # Within each line, before its end and after it.
    for length in [0, *(end + step for end in ends for step in (-40, 0, 1))]:
        (tmp_path / "samples.jsonl").write_bytes(whole[:length])
        resume(tmp_path, ScriptedWorker(eventful))
        assert samples(tmp_path) == whole


def test_finished_work_is_not_done_again(tmp_path):
    def stop_at_the_sixth(request, impl):
        if len(first.requests) == 6:
            raise Interrupted(15)

    first, second, alone = ScriptedWorker(stop_at_the_sixth), ScriptedWorker(), ScriptedWorker()
    with pytest.raises(Interrupted):
        measure(tmp_path / "stopped", first, PLAN)
    resume(tmp_path / "stopped", second)
    measure(tmp_path / "whole", alone, PLAN)
    assert first.requests[:5] + second.requests == alone.requests
    run = read_folder(tmp_path / "stopped").run
    assert (len(run.resumed), len(run.fingerprints)) == (1, 2)
    assert run.seconds is not None


def test_a_full_disk_is_named_and_loses_nothing(unbroken, tmp_path):
    shutil.copy(unbroken / "run.json", tmp_path)
    # Blank lines are passed over, and make the samples the first file to reach the limit.
    padding = b"\n" * 2 * (unbroken / "run.json").stat().st_size
    (tmp_path / "samples.jsonl").write_bytes(padding)
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for limit, file in ((100, "run.json"), (len(padding) + 1500, "samples.jsonl")):
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, usual[1]))
        try:
            with pytest.raises(UsageError, match=f"{file} cannot be written"):
                resume(tmp_path, ScriptedWorker(eventful))
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
        assert read_folder(tmp_path).partial
    resume(tmp_path, ScriptedWorker(eventful))
    assert samples(tmp_path) == padding + samples(unbroken)
    assert {path.name for path in tmp_path.iterdir()} == {"run.json", "samples.jsonl"}


RUBY = Runtime("ruby", "ruby", description="ruby 3.1")
EARLIER = replace(
    run_of(replace(plan(workloads=["race"]), runtimes=[RUBY])),
    source=Source("0.1.0", worker_sha256="a", tree_sha256="b"),
    files=[UserFile("corpus", "novel", "novel.txt", 9, "c")],
)
OTHER_MALLOC = replace(EARLIER.catalogue.build, allocator="jemalloc 5")


@pytest.mark.parametrize(
    ("part", "change", "message"),
    [
        ("source", {"worker_sha256": "x"}, "the build has changed"),
        ("source", {"tree_sha256": "x"}, "the build has changed"),
        ("catalogue", {"build": OTHER_MALLOC}, 'allocator was "glibc", and is "jemalloc 5"'),
        ("catalogue", {"isas": EARLIER.catalogue.isas[1:]}, "other ISAs"),
        ("machine", {"cpu": "Other"}, 'cpu was "CPU", and is "Other"'),
        ("machine", {"governor": "powersave"}, "governor"),
        ("machine", {"allowed_cpus": [0]}, "had 2 of the machine's CPUs"),
        (
            "plan",
            {"runtimes": [replace(RUBY, description="ruby 3.4")]},
            "ruby 3.1, and is ruby 3.4",
        ),
        ("plan", {"seed": 2}, "another plan"),
    ],
)
def test_a_change_is_refused_by_name(part, change, message):
    now = replace(EARLIER, **{part: replace(getattr(EARLIER, part), **change)})
    with pytest.raises(UsageError, match=message):
        continued(EARLIER, now)


def test_another_design_of_one_name_is_refused_if_the_run_recorded_its_own():
    zen3, zen5 = (
        replace(EARLIER, machine=replace(MACHINE, cpu_model=model))
        for model in ("family 25, model 1", "family 26, model 2")
    )
    with pytest.raises(UsageError, match=r"family 25.*family 26"):
        continued(zen3, zen5)
    assert continued(EARLIER, zen5).resumed[0].machine == zen5.machine


def test_another_node_of_the_same_kind_is_recorded():
    node = replace(MACHINE, kernel="6.2", allowed_cpus=[4, 5], pinned_cpu=5)
    run = continued(EARLIER, replace(EARLIER, machine=node))
    assert (run.machine, run.resumed[0].machine) == (MACHINE, node)


def test_each_of_two_runs_learns_of_the_other(tmp_path):
    with system.announce_timing(tmp_path / "mark") as first:
        assert not first()
        with system.announce_timing(tmp_path / "mark") as second:
            assert [second(), first(), second()] == [True] * 3
        assert not first()


def test_company_that_comes_late_is_recorded_for_good(tmp_path, capsys):
    worker = ScriptedWorker()
    measure(tmp_path, worker, PLAN, has_company=lambda: len(worker.requests) == 4)
    assert capsys.readouterr().out.count("another strbench run") == 1
    resume(tmp_path, worker)
    assert read_folder(tmp_path).run.noise.other_run
