"""The shipped Ruby programs, under the recorder."""

import random

import pytest
from ruby_recording import ROOT, record, record_unchanged, run, script

from strbench.recording.launch import impersonal_environment

LIBRARIES = ROOT / "workloads/programs/libraries"
# The operations that each one is there for.
DRIVERS = {
    "erb_render": {"append", "join", "byteborrow"},
    "csv_parse": {"byteslice", "byteborrow"},
    "rexml_parse": {"byteslice", "byteborrow", "equal", "key"},
}
LIBRARY_MISSING = 77


def driver(name):
    path = LIBRARIES / f"{name}.rb"
    if run(path).returncode == LIBRARY_MISSING:
        pytest.skip(f"the library of {name} is not installed")
    return path


@pytest.mark.parametrize("name", DRIVERS)
def test_a_driver_is_recorded_the_same_each_time(name):
    text = "".join(random.Random(1).choices("абвгдежзик" * 4 + '      &,"<', k=40_000)).encode()
    path = driver(name)
    recorded = record_unchanged(path, stdin=text)
    timed = recorded.replay.timed
    assert recorded.replay.printed == recorded.process.stdout
    assert all(timed[operation] > 200 for operation in DRIVERS[name]), timed
    assert timed["born"] < timed.total() / 10
    assert record(path, stdin=text).lines == recorded.lines


@pytest.mark.parametrize("name", DRIVERS)
def test_a_driver_takes_odd_text(name):
    process = run(driver(name), stdin='\0<%= ]]> &#1; "\r\ufffe😀,\x85'.encode())
    assert (process.returncode, process.stderr) == (0, b"")


def test_a_librarys_own_path_stays_out_of_a_shipped_recording(tmp_path):
    script(tmp_path, "PLACE = File.realpath(__FILE__) + '!'\ndef shout(s) = s + '!'", "library.rb")
    arguments = ("-I", tmp_path, script(tmp_path, "require 'library'\nshout($stdin.read)"))
    assert b"library.rb" in record(*arguments, stdin=b"word").lines
    shipped = record(*arguments, stdin=b"word", variables=impersonal_environment())
    assert (b"library.rb" in shipped.lines, shipped.replay.counts["concat"]) == (False, 1)
