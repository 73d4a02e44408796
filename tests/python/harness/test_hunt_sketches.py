"""The search times a sketch, and the user gets its script. The two must be one program."""

import gzip
import sys
from dataclasses import replace
from unittest.mock import ANY

import pytest
from replaying import FIELDS, replay

from strbench.hunting.actions import ACTIONS, LETTERS, PLACES, WORDS
from strbench.hunting.breeding import Breeder
from strbench.hunting.script import script_of
from strbench.hunting.sketch import VARIABLES, Sketch, Statement, mended
from strbench.recording.capture import capture
from strbench.recording.launch import impersonal_environment, launch_of
from strbench.running.worker import Worker


def new(target, count, letters="ASCII"):
    return Statement("new", target, count=count, letters=letters)


def expanded(programs, sketch):
    """The steps that the worker ran, their operations and their total. None if it ran none."""
    request = {"command": "scout", "impl": "std", "rivals": [], "memory": False, "spell": True}
    request |= {"patience_ns": 10**10, "limit_seconds": 60, "cpus": []}
    worker = Worker(programs / "strbench-worker")
    messages = worker.serve(request | {"sketches": [sketch.request()]}, 60).messages
    events = {message["event"]: message for message in messages}
    if "unfit" in events:
        return None
    return events["expanded"]["steps"], events["expanded"]["operations"], events["sighted"]["total"]


def recorded(sketch, folder):
    """The operations of its script as the worker spells them, and their results."""
    script, path = folder / "find.py", folder / "find.rec"
    script.write_text(script_of(sketch), encoding="utf-8")
    path.unlink(missing_ok=True)
    launch = launch_of([sys.executable, str(script)], impersonal_environment())
    with (folder / "printed").open("wb") as printed:
        assert capture(launch, path, stdout=printed).status == 0
    lines = gzip.decompress(path.read_bytes())
    assert replay(lines).printed == (folder / "printed").read_bytes()

    operations, results = [], []
    for name, *words in (line.split(" ") for line in lines.decode().split("\n")):
        if name not in FIELDS:
            continue
        if name == "start":
            # Only the imports come before it, and some Pythons' modules compare strings.
            results.clear()
        roles = FIELDS[name].replace("?", "").replace("...", " value" * len(words)).split()
        fields = {"value": [], "number": [], "result": results}
        for role, word in zip(roles, words, strict=False):
            if (kind := role.replace("cursor", "value")) in fields and word != "-":
                fields[kind].append(int(word))
        operations.append([name, fields["value"], fields["number"]])
    return operations, results


def flow(operations, words=()):
    """The timed operations, with values numbered as if there were no literals among them."""
    names, timed, is_timed, made = [], [], False, 0
    for name, operands, numbers in operations:
        count = numbers[0] if name == "split" else FIELDS[name].startswith("new")
        if is_timed and name != "const":
            timed.append((name, [names[each] for each in operands], numbers))
            names += range(made, made + count)
            made += count
        elif len(names) < len(words) and len(words[len(names)]) == 1:
            # Whether such a literal is the same object as an equal result varies with the Python.
            names.append(ANY)
        else:
            names += ["literal"] * count
        is_timed |= name == "start"
    return timed


def total_of(results):
    total = 1
    for result in results:
        total = (31 * total + result) % 2**64
    return total


def agree(programs, sketch, folder):
    """False if the sketch cannot run."""
    if not (expansion := expanded(programs, sketch)):
        return False
    steps, operations, total = expansion
    sketch = replace(sketch, steps=steps)
    theirs, results = recorded(sketch, folder)
    assert flow(operations, WORDS) == flow(theirs), script_of(sketch)
    assert total == total_of(results), script_of(sketch)
    return True


@pytest.mark.parametrize(
    ("action", "on_bytes"),
    [(name, kind) for name in ACTIONS for kind in (False, True) if ACTIONS[name].suits(kind)],
)
def test_an_action_is_recorded_as_it_is_sketched(programs, tmp_path, action, on_bytes):
    letters = "ASCII" if on_bytes else "EMOJI"
    set_up = (new("a", 300, letters), new("b", 2, letters), Statement("keep", operands=("a",)))
    loop = [
        Statement(action, "c", ("a", second, '"é"'), place, count, letters=letters)
        for place, second, count in zip(
            PLACES, ("b", '" "', '"#"', "a", '"ab"'), (1, 2, 7, 40, 130), strict=True
        )
    ]
    loop += [Statement(action, "a", ("a", '" "', "b"), place, 2, 2, letters) for place in PLACES]
    sketch = mended(Sketch(set_up, tuple(loop[:5] if action == "repeat" else loop), 2, on_bytes))
    assert action in {each.action for each in sketch.loop}
    assert agree(programs, sketch, tmp_path)


OLD_OBJECTS = {
    "a strip of nothing": Statement("strip", "b", ("a",)),
    "a whole slice": Statement("slice", "b", ("a",), count=999),
    "a whole slice by bytes": Statement("byteslice", "b", ("a",), count=999),
    "one copy": Statement("repeat", "b", ("a",), count=1),
    "a replace with no match": Statement("replace", "b", ("a", '"#"', '"ab"')),
    "a replace by the same": Statement("replace", "b", ("a", '"a"', '"a"')),
    "a replace of the absent by itself": Statement("replace", "b", ("a", '"#"', '"#"')),
    "a split with no match": Statement("rejoin", "b", ("a", '"#"', '"ab"')),
    "a detach": Statement("detach", "b", ("a",)),
    "a splice of the whole": Statement("splice", "b", ("a", "a"), count=999),
    "one character": Statement("slice", "b", ("a",), "forward", count=1),
    "a sum of literals": Statement("concat", "b", ('"ab"', '"word "')),
    "a repeat of a literal": Statement("repeat", "b", ('"ab"',), count=3),
}


@pytest.mark.parametrize("on_bytes", [False, True])
@pytest.mark.parametrize("case", OLD_OBJECTS)
def test_they_agree_where_python_makes_no_new_object(programs, tmp_path, case, on_bytes):
    uses = [Statement("keep", operands=("b",)), Statement("concat", "c", ("a", '"a"'))]
    sketch = Sketch((new("a", 50, "ONLY_A"),), (OLD_OBJECTS[case], *uses), 3, on_bytes)
    assert agree(programs, mended(sketch), tmp_path)


def bred(seed, count):
    breeder = Breeder(seed)
    sketches = [breeder.fresh(), breeder.fresh()]
    while len(sketches) < count:
        child = breeder.child(*sketches[-2:])
        sketches.append(child if len(sketches) % 4 else breeder.fresh())
    return sketches


def small(statement):
    return replace(statement, count=statement.count % 40, times=min(statement.times, 3))


@pytest.mark.parametrize("seed", range(3))
def test_bred_sketches_are_recorded_as_they_are_sketched(programs, tmp_path, seed):
    sketches = [mended(replace(each.changed(small), steps=4)) for each in bred(seed, 20)]
    assert sum(agree(programs, each, tmp_path) for each in sketches) >= 5


def test_a_seed_gives_the_same_sketches_and_another_gives_others():
    assert bred(1, 50) == bred(1, 50) != bred(2, 50)


def test_breeding_gives_valid_sketches_of_every_kind():
    sketches = bred(1, 1500)
    for sketch in sketches:
        assert sketch.loop
        known = set()
        for each in sketch.statements:
            assert ACTIONS[each.action].suits(sketch.on_bytes)
            assert len(each.operands) == ACTIONS[each.action].operands
            assert set(each.operands) & set(VARIABLES) <= known
            known.add(each.sets)
    for sketch in sketches[:200]:
        assert compile(script_of(sketch), "find.py", "exec")
    statements = [each for sketch in sketches for each in sketch.statements]
    assert {each.action for each in statements} == ACTIONS.keys() - {"review"}
    assert {each.letters for each in statements} == LETTERS.keys()


def test_a_result_that_nobody_reads_gets_a_reader_or_goes():
    loop = (Statement("concat", "b", ("a", "a")), Statement("length", operands=("b",)))
    sketch = mended(Sketch((new("a", 9), new("c", 9)), loop, 5))
    assert [(each.action, each.operands) for each in sketch.statements] == [
        ("new", ()),
        ("concat", ("a", "a")),
        ("index", ("b",)),
        ("length", ("b",)),
    ]
    assert sketch.ending == (Statement("output", operands=("b",)),)


def test_scaling_changes_the_steps_and_long_strings_but_no_word():
    loop = (Statement("slice", "b", ("a",), count=8),)
    scaled = Sketch((new("a", 1000),), loop, 100).scaled(4)
    assert scaled == Sketch((new("a", 4000),), loop, 400)
