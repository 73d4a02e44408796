"""The shipped programs: each is recorded truly, and does the work that it is there for."""

import random

import pytest
from recording_python import ROOT, run, unchanged

from strbench.recording.launch import impersonal_environment

PROGRAMS = {path.stem: path for path in (ROOT / "workloads/programs").glob("*/*.py")}
# Operations that each program has at least 500 of.
EXPECTED = {
    "json_parse": "borrow slice equal key",
    "toml_parse": "index key equal slice",
    "html_parse": "borrow slice find starts",
    "jinja_render": "join slice key",
    "diff_lines": "key next equal",
    "split_join": "split join strip",
    "replace": "replace equal",
    "prepend": "concat",
    "undo": "slice concat",
    "lexer": "find slice key",
    "heap": "slice concat count",
}


def prose(letters):
    rng = random.Random(1)
    words = ["".join(rng.choices(letters, k=rng.randint(2, 9))) for _ in range(900)]
    return " ".join(rng.choices(words, k=7000))[:40_000]


def test_every_program_is_tested():
    assert set(PROGRAMS) == set(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
def test_a_program_is_recorded_with_its_mix_of_operations(name):
    recorded = unchanged(PROGRAMS[name], stdin=prose("абвгдежзиклмнопрст").encode())
    timed = recorded.replay.timed
    assert 3_000 <= timed.total() <= 40_000
    assert [kind for kind in EXPECTED[name].split() if timed[kind] < 500] == []
    assert recorded.replay.printed == recorded.stdout


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("text", [b"", b"\0'\"\\<&{%\r\n\t\x7f\xff,\xf0\x9f\x98\x80"])
def test_a_program_takes_any_text(name, text):
    done = run(PROGRAMS[name], recorded=False, stdin=text)
    assert (done.status, done.stderr) == (0, b"")


def test_two_recordings_are_the_same():
    text = prose("abcdefghijklmnop").encode()
    first, second = (run(PROGRAMS["html_parse"], stdin=text) for _ in range(2))
    assert first.replay.timed and first.lines == second.lines


def test_a_missing_library_is_told_by_the_status(tmp_path):
    (tmp_path / "jinja2.py").write_text("raise ImportError")
    assert run(PROGRAMS["jinja_render"], PYTHONPATH=str(tmp_path)).status == 77


def test_a_librarys_own_path_stays_out_of_a_shipped_recording(tmp_path):
    (tmp_path / "library.py").write_text("DATA = __file__ + '!'\ndef shout(s): return s + '!'")
    (app := tmp_path / "app.py").write_text("import library\nlibrary.shout(input())")
    assert b"library.py" in run(app, stdin=b"word").lines
    shipped = run(app, stdin=b"word", **impersonal_environment())
    assert (b"library.py" in shipped.lines, shipped.replay.counts["concat"]) == (False, 1)
