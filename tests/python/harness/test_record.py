"""`strbench record`, as a user types it."""

import contextlib
import gzip
import os
import shutil
import signal
import subprocess
import sys
import time
import zlib

import pytest
from replaying import replay

SHOUT = {
    "py": "import sys\nprint(sys.stdin.read() + sys.argv[2])\nsys.exit(3)",
    "rb": "puts $stdin.read + ARGV[1]\nexit 3",
}
INTERPRETERS = {"py": sys.executable, "rb": "ruby"}


def recorded(path):
    return replay(gzip.decompress(path.read_bytes()))


@pytest.mark.parametrize("suffix", SHOUT)
def test_input_arguments_output_and_status_pass_through(start, tmp_path, suffix):
    if not shutil.which(INTERPRETERS[suffix]):
        pytest.skip("ruby is not installed")
    script, out = tmp_path / f"app.{suffix}", tmp_path / "app.rec"
    script.write_text(SHOUT[suffix])
    words = ("--", INTERPRETERS[suffix], script, "--", "--out")
    process = start("record", "--out", out, *words, stdin=subprocess.PIPE)
    output, errors = process.communicate("word")
    assert (process.returncode, output) == (3, "word--out\n")
    assert "holds the program's text" in errors
    assert (recorded(out).end, recorded(out).printed) == ("exit 3", b"word--out\n")


def test_the_program_sees_the_users_module_path(start, tmp_path):
    program = "import os; print(os.environ.get('PYTHONPATH'))"
    process = start("record", "--out", tmp_path / "a", "--", sys.executable, "-c", program)
    assert process.communicate()[0] == f"{os.environ.get('PYTHONPATH')}\n"


@pytest.mark.parametrize(
    ("number", "whole_group"),
    [(signal.SIGINT, False), (signal.SIGTERM, False), (signal.SIGTERM, True)],
)
def test_an_interrupted_program_leaves_a_recording(start, tmp_path, number, whole_group):
    program = "import time\nfor n in range(30): str(n) + 'x'\nprint(1, flush=True)\ntime.sleep(60)"
    out = tmp_path / "a"
    words = ("--", sys.executable, "-c", program)
    process = start("record", "--out", out, *words, start_new_session=True)
    process.stdout.readline()
    (os.killpg if whole_group else os.kill)(process.pid, number)
    process.communicate()
    assert process.returncode == 128 + number
    assert recorded(out).end == f"signal {number}"
    assert recorded(out).counts["concat"] == 30


def test_what_came_before_is_saved_when_the_command_itself_is_killed(start, tmp_path):
    program = "import time\nfor n in range(30): str(n) + 'x'\nprint(1)\ntime.sleep(600)"
    out = tmp_path / "a"
    process = start(
        "record", "--out", out, "--", sys.executable, "-c", program, start_new_session=True
    )
    deadline, concats = time.monotonic() + 60, 0
    while concats < 30 and time.monotonic() < deadline:
        time.sleep(0.02)
        with contextlib.suppress(OSError, EOFError, zlib.error):
            concats = gzip.decompress(out.read_bytes()).count(b"\nconcat ")
    os.killpg(process.pid, signal.SIGKILL)
    process.communicate()
    assert (recorded(out).end, recorded(out).counts["concat"]) == ("signal 9", 30)


def test_a_crash_leaves_a_recording(strbench, tmp_path):
    program = "import os, sys\nsys.argv[0] + 'x'\nos.abort()"
    words = ("--", sys.executable, "-c", program)
    strbench("record", "--out", tmp_path / "a", *words, status=128 + signal.SIGABRT, cwd=tmp_path)
    assert recorded(tmp_path / "a").counts["concat"] == 1


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "give a command"),
        (["--", "node", "app.js"], "must start with python3 or ruby"),
        (["--", "python0.1"], "is not installed"),
        (["--", sys.executable, "-I", "-c", "pass"], "nothing was recorded"),
        (["--", sys.executable, "absent.py"], "nothing was recorded"),
    ],
)
def test_what_cannot_be_recorded_is_named(strbench, tmp_path, words, complaint):
    assert complaint in strbench("record", "--out", tmp_path / "a", *words, status=2)
    assert not list(tmp_path.iterdir())


def test_nothing_is_overwritten(strbench, tmp_path):
    (out := tmp_path / "app.py").write_text("print(1)")
    assert "never overwrites" in strbench("record", "--out", out, "--", out, status=2)
    assert out.read_text() == "print(1)"
