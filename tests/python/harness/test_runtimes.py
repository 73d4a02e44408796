"""The ports on the real runtimes. One that is not installed is skipped, with the reason."""

import contextlib
import csv
import functools
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from strbench.errors import UsageError
from strbench.results.catalogue import format_params
from strbench.results.plan import Cell, Pace
from strbench.running.worker import Worker
from strbench.runtimes.discovery import Finder
from strbench.runtimes.languages import languages
from strbench.runtimes.process import PortError
from strbench.runtimes.trial import Export, Trial, WrongOutput

SMOKE = ("run", "--profile", "smoke")
ENGINES = {
    "ruby": "mri",
    "node": "v8",
    "java": "hotspot",
    "java-utf16": "hotspot",
    "dotnet": "coreclr",
    "python": "cpython",
}
EVERYWHERE = {
    *("erb.concat", "erb.append", "erb.requests", "log.message", "length", "length.repeat"),
    *("equals", "substring.sum", "footprint", "slice.retain"),
    *("ivar.read", "ivar.write", "ivar.loop"),
}
# The table of "State of String Density performance": by length, Latin-1 and UTF-16.
FOOTPRINTS = {1: (48, 48), 8: (48, 56), 64: (104, 168), 512: (552, 1064), 4096: (4136, 8232)}


class Ports:
    """One process of each runtime, which runs any group for the fewest iterations."""

    def __init__(self, programs, scratch, processes):
        self.worker = Worker(programs / "strbench-worker")
        self.catalogue = self.worker.catalogue()
        self.finder = Finder(programs.parent / "runtimes", scratch)
        self.finder.find(True, [], [])
        self.process = functools.cache(
            lambda name: processes.enter_context(contextlib.closing(self.start(name)))
        )

    def runtime(self, name):
        runtime = self.finder.runtimes[name]
        if "is not installed" in (runtime.absent or ""):
            pytest.skip(runtime.absent)
        assert not runtime.absent
        return runtime

    def export(self, workload, **params):
        params = self.catalogue.workload(workload).headline | params
        request = {"command": "export", "workload": workload, "params": params, "seed": 1}
        return self.worker.ask(Export, request)

    def export_replay(self, recording, utf16):
        request = {"command": "export", "workload": "program", "params": {"program": "it"}}
        request |= {"seed": 1, "programs": {"it": str(recording)}, "utf16": utf16}
        return self.worker.ask(Export, request).inputs

    def replay(self, name, recording):
        utf16 = languages()[self.runtime(name).language].counts_utf16
        return self.run(name, "program", self.export_replay(recording, utf16))

    def run(self, name, workload, inputs=None, weigh=True, **params):
        language, described = self.runtime(name).language, self.catalogue.workload(workload)
        described = described if weigh else replace(described, focus="time")
        trial = Trial(self.process(name), Cell(name, ""), language, None, described, 60)
        return trial.run(inputs or self.export(workload, **params).inputs, Pace(0, 1))

    def start(self, name):
        launcher = self.finder.launchers[name]
        return launcher.start(launcher.heap_for(0), citable=False)


@pytest.fixture(scope="module")
def ports(programs, tmp_path_factory):
    with contextlib.ExitStack() as processes:
        yield Ports(programs, tmp_path_factory.mktemp("ports"), processes)


@pytest.fixture(scope="module")
def exports(ports):
    return {
        (workload.name, format_params(params)): ports.export(workload.name, **params).inputs
        for workload in ports.catalogue.workloads
        for params in workload.groups.ported
        if params not in workload.groups.heavy
    }


def test_a_default_run_has_every_ported_group(ports):
    ported = [workload for workload in ports.catalogue.workloads if workload.groups.ported]
    assert {workload.name for workload in ported} == {*EVERYWHERE, "cache.budget"}
    for groups in (workload.groups for workload in ported):
        assert all(params in groups.default + groups.heavy for params in groups.ported)


@pytest.mark.parametrize("name", ENGINES)
def test_every_port_gives_the_reference_digest(ports, exports, name):
    for (workload, params), inputs in exports.items():
        if name == "python" and workload.startswith("ivar"):
            continue
        if workload in EVERYWHERE or name.startswith("java"):
            timing = ports.run(name, workload, inputs, weigh=False)
            assert timing.digest == inputs[0].reference, (workload, params)


@pytest.mark.parametrize("name", ENGINES)
def test_an_output_that_differs_on_a_checked_input_is_noticed(ports, name):
    timed, equal, *_ = ports.export("equals").inputs
    with pytest.raises(WrongOutput):
        ports.run(name, "equals", [timed, replace(equal, reference=timed.reference)])


@pytest.mark.parametrize("name", ENGINES)
def test_a_runtime_tells_its_engine_and_version(ports, name):
    runtime = ports.runtime(name)
    assert runtime.engine == ENGINES[name]
    assert runtime.version[0].isdigit()
    assert runtime.version in runtime.description


def test_the_jvm_gives_the_published_footprints(ports):
    def retained(name, size, text):
        return ports.run(name, "footprint", size=str(size), text=text).retained_bytes

    for size, (narrow, wide) in FOOTPRINTS.items():
        assert retained("java", size, "latin1") == narrow
        assert retained("java", size, "cjk") == retained("java-utf16", size, "latin1") == wide
    assert retained("java", 4096, "mostly-ascii") == FOOTPRINTS[4096][1]


@pytest.mark.parametrize(("name", "size"), [("node", 16 + 4096), ("dotnet", 24 + 2 * 4096)])
def test_weighing_the_heap_finds_the_size_of_one_string(ports, name, size):
    assert ports.run(name, "footprint").retained_bytes == pytest.approx(size, abs=1)


def test_weighing_dotnets_heap_counts_every_link(ports):
    array, link = 24 + 128 * 8, 24 + 2 * 60
    retained = ports.run("dotnet", "slice.retain").retained_bytes
    assert retained == pytest.approx(array + 128 * link, rel=0.002)


def test_v8s_slices_pin_their_pages_until_they_are_detached(ports):
    pages = 4 * 32768 * 2
    assert ports.run("node", "slice.retain", detach="0").retained_bytes > pages
    assert ports.run("node", "slice.retain", detach="1").retained_bytes < pages / 10


def test_compact_strings_make_the_jvms_cache_miss_less(ports):
    compact, utf16 = (ports.run(name, "cache.budget").metrics for name in ("java", "java-utf16"))
    assert 0 < compact["miss_percent"] < utf16["miss_percent"] < 100


def test_astral_text_is_exported_unless_the_workload_counts_it(ports):
    assert "UTF-16 units" in ports.export("length", text="emoji").unsupported
    assert ports.run("java", "erb.append", text="emoji").digest


def test_another_build_runs_a_users_corpus_under_its_own_name(strbench, tmp_path):
    if not (ruby := shutil.which("ruby")):
        pytest.skip("ruby is not installed")
    wrapper, corpus, out = tmp_path / "my ruby", tmp_path / "poem.txt", tmp_path / "out"
    wrapper.write_text(f'#!/bin/sh\necho "ruby says hello"\nexec "{ruby}" "$@"\n')
    wrapper.chmod(0o755)
    corpus.write_text('zèbre 😀 \\ "ёж"\n', encoding="utf-8")
    cells = ("--workload=erb.append", "--impl=control", "--corpus", corpus)
    strbench(*SMOKE, f"--runtime=mine={wrapper}", *cells, "--out", out)

    rows = {row["impl"]: row for row in rows_of(out) if "poem" in row["params"]}
    assert (rows["mine"]["status"], rows["mine"]["digest"]) == ("ok", rows["control"]["digest"])
    run = json.loads((out / "run.json").read_text())
    assert "mine=my ruby" in run["command"]
    assert "/" not in json.dumps([run["command"], run["plan"]])


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("rubby", "Nearest: ruby"),
        ("mine=absent", "not a program"),
        ("std=sh", "is a contender"),
        ("a b=sh", "a name is letters"),
        ("mine=true", "not that of a Ruby"),
    ],
)
def test_a_bad_runtime_is_refused(tmp_path, option, message):
    with pytest.raises(UsageError, match=message):
        Finder(tmp_path, tmp_path).find(False, [option], ["std"])


@pytest.fixture(scope="module")
def recordings(strbench, tmp_path_factory):
    if not shutil.which("ruby"):
        pytest.skip("ruby is not installed")
    folder, scripts = tmp_path_factory.mktemp("recordings"), Path(__file__).with_name("programs")
    for program, suffix in (("python3", "py"), ("ruby", "rb")):
        command = (program, scripts / f"every_operation.{suffix}")
        strbench("record", "--out", folder / suffix, "--", *command, errors="replace")
    return sorted(folder.iterdir())


def test_the_two_programs_use_every_opcode(ports, recordings):
    codes = (ports.export_replay(each, utf16=False)[0].numbers["code"] for each in recordings)
    assert {opcode for code in codes for opcode in code[::6]} == set(range(44))


@pytest.mark.parametrize("name", ENGINES)
def test_every_runtime_replays_every_operation(ports, recordings, name):
    for recording in recordings:
        assert ports.replay(name, recording).retained_bytes is not None


@pytest.mark.parametrize("name", ["ruby", "java"])
def test_a_replay_in_the_wrong_units_is_noticed(ports, recordings, name):
    inputs = ports.export_replay(recordings[0], utf16=name == "ruby")
    with pytest.raises((WrongOutput, PortError)), contextlib.closing(ports.start(name)) as port:
        Trial(port, Cell(name, ""), "ruby", None, ports.catalogue.workload("program"), 60).run(
            inputs, Pace(0, 1)
        )


def rows_of(folder):
    with (folder / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_users_program_runs_on_every_runtime_in_turns(strbench, recordings, tmp_path):
    strbench(*SMOKE, "--runtimes", "--program", recordings[0], "--impl=cow", "--out", tmp_path)
    real = [row for row in rows_of(tmp_path) if row["impl"] in ENGINES]
    assert {row["impl"] for row in real if row["status"] == "ok"} == set(ENGINES)
    assert all(float(row["net_ns"]) > 0 and row["core"] for row in real)
    assert "The same replay on the real runtimes" in (tmp_path / "report.html").read_text()


def test_jruby_runs_the_ruby_port(strbench, recordings, tmp_path):
    if not shutil.which("jruby"):
        pytest.skip("jruby is not installed")
    chosen = ("--workload=ivar.read", "--workload=erb.append", "--workload=program")
    chosen += ("--program", recordings[0], "--impl=control", "--runtime=ruby-jvm=jruby")
    strbench(*SMOKE, *chosen, "--out", tmp_path)
    assert [row["status"] for row in rows_of(tmp_path) if row["impl"] == "ruby-jvm"] == ["ok"] * 3
