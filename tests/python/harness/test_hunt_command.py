"""The real hunt. Each is so short that it tries one batch, which its seed decides."""

import json
import math
import signal
import time

import pytest

from strbench.host.machine import describe_machine
from strbench.hunting.scouting import Fault, Scout, Sighting
from strbench.hunting.search import Search
from strbench.hunting.sketch import Sketch, Statement
from strbench.planning.profiles import PROFILES
from strbench.results.folder import read_folder
from strbench.running.bench import Bench
from strbench.running.worker import OutOfTime, Worker

FAULTY = "strbench-faulty-worker"
SHORTEST = ("--minutes", 0.01)


def finds_in(folder):
    path = folder / "finds.json"
    return json.loads(path.read_text()) if path.exists() else []


def reproduce(strbench, script, out, **options):
    """Runs the command in the script's opening comment."""
    line = next(line for line in script.read_text().splitlines() if "strbench run" in line)
    command = line.split()[2:]
    strbench(*command, "--profile", "smoke", "--out", out, cwd=script.parent, **options)
    return {cell.cell.impl: cell for cell in read_folder(out).cells}


def test_a_find_is_listed_plotted_and_reproduced(strbench, tmp_path):
    output = strbench("hunt", "flat", "--impl", "co*", *SHORTEST, "--out", tmp_path / "hunt")
    (find,) = finds_in(tmp_path / "hunt")
    assert find["confirmed"] and find["best"].startswith("co")
    assert find["file"] in output and "report.html" in output
    assert "data:image/svg" in (tmp_path / "hunt/report.html").read_text()
    cells = reproduce(strbench, tmp_path / "hunt" / find["file"], tmp_path / "run")
    assert cells["flat"].status == cells[find["best"]].status == "ok"


def test_a_hunt_for_memory_prints_json_and_the_bytes_that_run_counts(start, strbench, tmp_path):
    process = start("hunt", "flat", "--memory", "--json", *SHORTEST, "--out", tmp_path / "hunt")
    listing, remarks = process.communicate()
    assert process.returncode == 0 and "in memory" in remarks
    (find,) = json.loads(listing)
    assert [find] == finds_in(tmp_path / "hunt")
    assert find.keys() >= {"file", "regret", "best", "growth"}
    cells = reproduce(strbench, tmp_path / "hunt" / find["file"], tmp_path / "run")
    own, best = (cells[name].calibrated.retained_bytes for name in ("flat", find["best"]))
    assert find["regret"] == pytest.approx(own / best, rel=0.05)


def test_an_interrupted_hunt_keeps_its_finds(start, tmp_path):
    process = start("hunt", "flat", "--minutes", 10, "--out", tmp_path)
    try:
        while not finds_in(tmp_path):
            assert process.poll() is None
            time.sleep(0.05)
    finally:
        process.send_signal(signal.SIGINT)
        output = "".join(process.communicate())
    assert process.returncode == 128 + signal.SIGINT
    assert "The hunt was stopped" in output and "Traceback" not in output
    assert (tmp_path / "report.html").exists()
    finds = finds_in(tmp_path)
    assert finds and not any(find["confirmed"] for find in finds)
    assert {find["file"] for find in finds} == {path.name for path in tmp_path.glob("*.py")}


@pytest.mark.parametrize(("subject", "rival"), [("wrong", "std"), ("std", "wrong")])
def test_a_string_that_disagrees_is_a_bug_with_a_script(strbench, tmp_path, subject, rival):
    command = ("hunt", subject, "--impl", rival, "--memory", *SHORTEST)
    output = strbench(*command, "--out", tmp_path / "hunt", worker=FAULTY, status=1)
    assert "Bug: wrong failed" in output
    script = tmp_path / "hunt/bug-wrong.py"
    cells = reproduce(strbench, script, tmp_path / "run", worker=FAULTY, status=1)
    assert (cells["wrong"].status, cells["std"].status) == ("failed", "ok")


def scout_of(programs, impl, rivals):
    """It weighs memory, since in a race a rival may be stopped before it meets its fault."""
    worker = Worker(programs / FAULTY)
    catalogue = worker.catalogue()
    machine = describe_machine(catalogue.build.architecture)
    bench = Bench(worker, catalogue, machine, PROFILES["smoke"], 1, 256 << 20, {})
    return Scout(bench, impl, rivals, memory=True)


def sketch_of(action):
    return Sketch((Statement("new", count=9),), (Statement(action, operands=("a",)),), steps=3)


@pytest.mark.parametrize(
    ("impl", "what"),
    [("hanging", "hung"), ("greedy", "ran out of memory"), ("crashing", "crashed")],
)
def test_a_candidate_that_ends_the_worker_is_pinned_on_its_string(programs, impl, what):
    sketches = [sketch_of("hash"), sketch_of("length"), sketch_of("hash")]
    before, fault, after = scout_of(programs, impl, ["std"]).look(sketches)
    assert isinstance(fault, Fault) and fault.sketch == sketches[1]
    assert fault.impl == impl and fault.what.startswith(what)
    assert not isinstance(before, Fault) and not isinstance(after, Fault)


def test_a_rival_that_runs_away_leaves_the_search_which_goes_on(programs):
    search = Search(scout_of(programs, "std", ["greedy", "std"]), seed=1)
    search.explore()
    assert {name: fault.what for name, fault in search.faults.items()} == {
        "greedy": "ran out of memory"
    }
    assert search.scout.rivals == ["std"]
    before = search.scout.tried
    search.explore()
    assert search.scout.tried == before + 32


def test_a_sketch_that_cannot_run_is_nobody_s_fault(programs):
    emptied = Sketch((Statement("new", count=9),), (Statement("behead", "a", ("a",), count=9),), 3)
    unfit, sound = scout_of(programs, "std", ["std"]).look([emptied, sketch_of("hash")])
    assert unfit is None and isinstance(sound, Sighting)


def test_a_worker_is_stopped_at_its_deadline(programs):
    with pytest.raises(OutOfTime):
        Worker(programs / FAULTY, deadline=-math.inf).catalogue()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["flatt"], "flat"),
        (["shape"], "string"),
        (["flat", "--impl", "nobody*"], "nobody*"),
        (["flat", "--impl", "flat"], "a rival other than itself"),
        (["flat", "--minutes", "0"], "--minutes"),
        (["flat", "--minutes", "nan"], "--minutes"),
        (["flat", "--seed", "-1"], "--seed"),
    ],
)
def test_bad_arguments_are_named_and_leave_no_folder(strbench, tmp_path, arguments, complaint):
    output = strbench("hunt", *arguments, "--out", tmp_path / "hunt", status=2)
    assert complaint in output.splitlines()[-1]
    assert not (tmp_path / "hunt").exists()


def test_a_folder_in_use_is_left_alone(strbench, tmp_path):
    (tmp_path / "mine.py").write_text("")
    assert "not empty" in strbench("hunt", "flat", "--out", tmp_path, status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["mine.py"]


def test_a_hunt_replays_its_finds_on_the_runtime_that_the_string_models(strbench, tmp_path):
    output = strbench("hunt", "pep393", "--runtimes", *SHORTEST, "--out", tmp_path)
    (find,) = finds_in(tmp_path)
    (real,) = find["runtimes"]
    assert (real["runtime"], real["regret"] > 0) == ("python", True)
    assert "On python" in output and real["verdict"] in output


def test_a_string_that_models_no_runtime_cannot_be_hunted_on_one(strbench, tmp_path):
    output = strbench("hunt", "hybrid", "--runtimes", "--out", tmp_path / "hunt", status=2)
    assert "python (pep393)" in output and not (tmp_path / "hunt").exists()
