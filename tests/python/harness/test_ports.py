"""Planning and running real runtimes, with a scripted port in the place of one."""

import csv
import io
import os
import sys
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import pytest
import scripted

from strbench.analysis.groups import Analysis
from strbench.analysis.noise import tally_runtime_noise
from strbench.analysis.summary import summary_csv
from strbench.errors import UsageError
from strbench.planning.choices import Choices
from strbench.planning.planner import make_plan
from strbench.planning.ports import with_ports
from strbench.planning.profiles import PROFILES
from strbench.results.folder import read_folder
from strbench.results.plan import Cell, Runtime
from strbench.results.run import UserFile
from strbench.running.worker import Transcript
from strbench.runtimes import languages, trial
from strbench.runtimes.discovery import Finder, Launcher

RUBY = Runtime("ruby", "ruby", "mri", "3.1.2")
NODE = Runtime("node", "javascript", "v8", "20.0.0")
DOTNET = Runtime("dotnet", "csharp", "coreclr", "10.0.0")
HEADLINE = "append size=100 text=ascii"
# Its output has the digest that the scripted worker calls right, and its clock is made up.
PORT = """
import os, sys, time
fault, windows = sys.argv[1], 0
for line in sys.stdin:
    command, *words = line.split()
    answer = 0
    if command == "prepare" and windows:
        sys.exit("this process has been used before")
    elif command == "thread":
        answer = 2**22 + 1  # No thread has it, so none is pinned.
    elif command == "output":
        answer = " 7" if fault == "wrong" else " 42"
    elif command == "bare":
        answer = int(words[1]) * 1000
    elif command == "time":
        windows += 1
        if fault == "crash" or (fault == "late crash" and windows > 20):
            sys.exit("/home/me/port.rb:3: NoMemoryError")
        if fault == "killed" or (os.path.exists(fault) and not os.remove(fault)):
            os.kill(os.getpid(), 9)
        if fault == "hang" and windows > 3:
            time.sleep(600)
        pace = {"slow": 10**10, "warming": max(4000, 64000 - 3000 * windows)}.get(fault, 4000)
        answer = "soon" if fault == "nonsense" else int(words[1]) * pace
    os.write(1, f"= {answer}\\n".encode())
"""
DIGEST_OF_42 = "3224b088"


def _with_ported(workload):
    groups = workload.groups
    ported = [] if workload.family != "strings" else [groups.default[0], *groups.heavy]
    return replace(workload, groups=replace(groups, ported=ported))


CATALOGUE = replace(
    scripted.CATALOGUE, workloads=[*map(_with_ported, scripted.CATALOGUE.workloads)]
)


def plan(runtimes, profile="default", **chosen):
    choices = Choices(**chosen)
    return with_ports(
        make_plan(CATALOGUE, PROFILES[profile], 1, choices), CATALOGUE, runtimes, choices
    )


def ported(chosen):
    return {
        group.name: [port.impl for port in group.ports] for group in chosen.groups if group.ports
    }


class ExportingWorker(scripted.ScriptedWorker):
    def ask(self, schema, request, seconds):
        return schema([trial.PortInput({"text": ["é"]}, {"calls": [1]}, 2, DIGEST_OF_42)])

    def serve(self, request, silence_seconds):
        """It conducts on a core that is always quiet, at 1 GHz."""
        if request["command"] != "conduct":
            return super().serve(request, silence_seconds)
        self.requests.append(request)
        rows, (to_port, from_port) = [], request["pipes"]
        for command in request["commands"]:
            os.write(to_port, f"{command}\n".encode())
            if not (answer := os.read(from_port, 100)):
                break
            rows.append({"answer": answer[2:].decode(), "probes": [10_000] * 4})
        return Transcript(rows, 0, "")


@pytest.fixture
def measure(tmp_path, monkeypatch):
    monkeypatch.setattr(scripted, "DIGEST", DIGEST_OF_42)

    def measure_ports(runtimes, fault="none", folder="out"):
        arguments = ["-IS", "-c", PORT, fault]
        launchers = {r.name: Launcher(r, Path(sys.executable), arguments) for r in runtimes}
        chosen = plan(runtimes, workloads=["append"])
        scripted.measure(tmp_path / folder, ExportingWorker(), chosen, launchers=launchers)
        return read_folder(tmp_path / folder)

    return measure_ports


def rows(measurements):
    return list(csv.DictReader(io.StringIO(summary_csv(Analysis(measurements)))))


def test_only_ported_groups_run_and_heavy_ones_only_on_lazy_strings():
    assert ported(plan([RUBY, NODE], workloads=["append", "sum", "race"])) == {
        HEADLINE: ["ruby", "node"],
        "sum size=100": ["ruby", "node"],
        "sum size=1500": ["node"],
    }


def test_a_ported_group_takes_the_users_values_and_corpora():
    poem = UserFile("corpus", "poem", "poem.txt", 1, "")
    chosen = plan([RUBY], workloads=["append"], settings={"size": ["7"]}, files=[poem])
    assert set(ported(chosen)) == {"append size=7 text=ascii", "append size=7 text=poem"}


def test_only_the_jvm_runs_a_workload_that_sweeps_heaps():
    cache = replace(CATALOGUE.workload("append"), heaps_mib=[64, 512])
    catalogue = replace(CATALOGUE, workloads=[cache])
    runtimes = [RUBY, Runtime("java", "java", "hotspot")]
    chosen = make_plan(catalogue, PROFILES["default"], 1, Choices())
    ports = with_ports(chosen, catalogue, runtimes, Choices()).groups[0].ports
    assert {port.impl for port in ports} == {"java"}
    assert [(port.isa, port.heap_mib) for port in ports] == [("heap-64m", 64), ("heap-512m", 512)]


def test_a_runtime_is_timed_in_fresh_processes_spread_over_the_run(measure):
    measurements = measure([RUBY])
    assert list(measurements.groups[HEADLINE].ports[Cell("ruby", "")].timings) == [
        0,
        6,
        1,
        7,
        2,
        8,
        3,
        9,
        4,
        5,
    ]
    (row,) = [row for row in rows(measurements) if row["impl"] == "ruby"]
    found = [row[key] for key in ("status", "ns", "baseline", "ratio", "verdict", "digest")]
    assert found == ["ok", "4000", "std", "4", "slower", DIGEST_OF_42]
    assert row["allocated_bytes"] == row["retained_bytes"] == row["isa"] == ""
    assert not measurements.partial


def test_a_runtimes_net_time_keeps_one_cycle_of_its_loop(measure):
    measurements = measure([RUBY])
    (row,) = [row for row in rows(measurements) if row["impl"] == "ruby"]
    assert (row["net_ns"], row["metrics"]) == ("3001", "loop_ns=1000")
    assert tally_runtime_noise(Analysis(measurements)).verdicts == {"same": 1}


def test_a_runtimes_time_takes_in_the_slices_that_a_collection_hit(measure):
    measurements = measure([RUBY])
    (result,) = measurements.ports
    for timing in result.timings.values():
        timing.turns.work.ns[0] += 8000 * len(timing.turns.work.ns)
    assert Analysis(measurements).groups[0].runtime("ruby").time.value == pytest.approx(8000)


def test_the_groups_of_a_runtime_take_turns_in_one_process(tmp_path, monkeypatch):
    monkeypatch.setattr(scripted, "DIGEST", DIGEST_OF_42)
    launchers = {"ruby": Launcher(RUBY, Path(sys.executable), ["-IS", "-c", PORT, "none"])}
    worker, chosen = ExportingWorker(), plan([RUBY], workloads=["append", "sum"])
    scripted.measure(tmp_path, worker, chosen, launchers=launchers)
    conducted = [each["commands"] for each in worker.requests if each["command"] == "conduct"]
    assert len(conducted) == 10
    turns = [kind for kind, _ in groupby(command.split()[0] for command in conducted[0])]
    assert turns.count("bare") > 3
    both = [g for g in Analysis(read_folder(tmp_path)).groups if g.runtimes]
    assert [len(group.runtime("ruby").rounds) for group in both] == [10, 10]


def test_a_port_that_is_killed_fails_only_if_it_always_is(measure, tmp_path):
    (once := tmp_path / "kill-once").touch()
    (result,) = measure([RUBY], str(once)).ports
    assert (result.status, len(result.timings), once.exists()) == ("ok", 10, False)
    (result,) = measure([RUBY], "killed", folder="always").ports
    assert (result.status, "Killed" in result.note) == ("failed", True)


def test_warming_up_lasts_while_the_code_gets_faster(measure):
    (result,) = measure([RUBY], "warming").ports
    assert {timing.ns for timing in result.timings.values()} == {4000}


def test_runtimes_and_their_companions_change_no_other_row(measure):
    alone, beside = measure([], folder="alone"), measure([RUBY, DOTNET], folder="beside")
    added = [row for row in rows(beside) if row not in rows(alone)]
    assert [row["impl"] for row in added] == ["clr", "ruby", "dotnet"]
    assert len(rows(beside)) == len(rows(alone)) + len(added)
    group = Analysis(beside).groups[0]
    assert list(group.contenders) == ["flat", "cons", "std"]
    assert group.model("clr").ok
    assert group.runtime("dotnet").ok


@pytest.mark.parametrize(
    ("fault", "status", "note"),
    [
        ("wrong", "failed", "wrong output"),
        ("crash", "failed", "(exit status 1): port.rb:3: NoMemoryError"),
        ("late crash", "failed", "NoMemoryError"),
        ("nonsense", "failed", "makes no sense"),
        ("slow", "timeout", "--time-limit"),
    ],
)
def test_a_faulty_port_loses_only_its_own_cell(measure, fault, status, note):
    measurements = measure([RUBY], fault)
    (result,) = measurements.ports
    assert (result.status, note in result.note) == (status, True)
    assert measurements.failed == (status == "failed")
    assert {cell.status for cell in measurements.cells} == {"ok"}


def test_a_port_that_hangs_is_killed(measure, monkeypatch):
    monkeypatch.setattr(trial, "PATIENCE_SECONDS", 1.5 - PROFILES["default"].limit_seconds)
    (result,) = measure([RUBY], "hang").ports
    assert result.status in ("failed", "timeout")
    assert not result.timings


def test_a_folder_that_lacks_a_runtimes_process_is_partial(measure, tmp_path):
    measure([RUBY])
    samples = tmp_path / "out/samples.jsonl"
    lines = samples.read_text().splitlines(keepends=True)
    last = [line for line in lines if '"kind":"runtimes"' in line][-1]
    samples.write_text("".join(line for line in lines if line != last))
    assert read_folder(tmp_path / "out").partial
    samples.write_text("".join(lines).replace(last, last.replace(DIGEST_OF_42, "0badf00d")))
    with pytest.raises(UsageError, match="wrong digest"):
        read_folder(tmp_path / "out")


def test_an_absent_or_broken_runtime_is_skipped_with_how_to_get_it(measure, tmp_path, monkeypatch):
    (tmp_path / "ruby").write_text("#!/bin/sh\necho 'port.rb:9: syntax error' >&2; exit 1\n")
    (tmp_path / "ruby").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    finder = Finder(tmp_path / "none", tmp_path)
    finder.find(True, [], [])

    measurements = measure(list(finder.runtimes.values()))
    skipped = {row["impl"]: row["note"] for row in rows(measurements) if row["status"] != "ok"}
    assert list(skipped) == ["ruby", "node", "java", "java-utf16", "dotnet", "python"]
    assert all("make runtimes" in note for note in skipped.values())
    assert "syntax error" in skipped["ruby"]
    assert not measurements.failed
    assert not measurements.partial


def test_a_resumed_run_times_each_port_once_in_each_of_its_sweeps(tmp_path, monkeypatch):
    monkeypatch.setattr(scripted, "DIGEST", DIGEST_OF_42)
    launchers = {"ruby": Launcher(RUBY, Path(sys.executable), ["-IS", "-c", PORT, "none"])}
    chosen = plan([RUBY], "smoke", workloads=["append"])
    scripted.measure(tmp_path, ExportingWorker(), chosen, launchers=launchers)
    samples = tmp_path / "samples.jsonl"
    whole = samples.read_bytes()
    assert whole.count(b'"runtimes"') == 2
    samples.write_bytes(whole[: whole.rindex(b'"runtimes"')])
    scripted.resume(tmp_path, ExportingWorker(), launchers=launchers)
    assert samples.read_bytes() == whole


def test_a_runtime_is_one_folder_and_yields_its_name_to_a_contender(tmp_path, monkeypatch, request):
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/runtime.py").write_text(
        "from strbench.runtimes.description import *\n"
        f"LANGUAGE = Language(title='Toy', position=1, program={sys.executable!r}, banner='Python',"
        " known={'toy': Known()}, needs='', packages=Packages('toy=1'),"
        " build=lambda *_: ['-c', 'print(\"= toyvm 2.1 A toy\")'],"
        " engines={'toyvm': Engine(lambda version, _: ['clr'] if version == (2, 1) else [], 7)})"
    )
    monkeypatch.setattr(languages, "PORTS", tmp_path)
    languages.languages.cache_clear()
    request.addfinalizer(languages.languages.cache_clear)

    finder = Finder(tmp_path, tmp_path)
    finder.find(True, [], ["toy"])
    assert not finder.runtimes
    finder.find(True, [], [])
    headline = plan(list(finder.runtimes.values()), workloads=["append"]).groups[0]
    assert [(port.impl, port.pace.warm_up_ns) for port in headline.ports] == [("toy", 7_000_000)]
    assert headline.companions == ["clr"]
