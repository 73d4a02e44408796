"""A small compressed file takes no more than a few times what it unpacks to."""

import gzip
import tracemalloc

import pytest
from made_up_dumps import census_of, ruby_dump, snapshot

from strbench.census import text
from strbench.errors import UsageError

SIZE = 16 << 20


def outcome_and_peak(folder, content):
    packed = gzip.compress(content, 1)
    tracemalloc.start()
    try:
        try:
            outcome = census_of(folder, packed).strings
        except UsageError as error:
            outcome = str(error)
        return outcome, tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("start", [b"", b"a\n" * 4000, b'{"type":"ROOT"'], ids=len)
def test_nuls_are_refused_without_being_kept(tmp_path, start):
    message, peak = outcome_and_peak(tmp_path, start + bytes(SIZE))
    assert "NUL" in message
    assert peak < SIZE / 2


def test_a_long_line_is_not_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "_PIECE_LENGTH", 1 << 16)
    strings, peak = outcome_and_peak(tmp_path, "😀".encode() + b"a" * SIZE)
    assert strings == 1
    assert peak < SIZE / 2


def test_a_long_ruby_line_is_not_made_into_lists(tmp_path):
    line = b'{"type":"DATA", "a":[%b[]]}\n' % (b"[]," * (SIZE // 3))
    message, peak = outcome_and_peak(tmp_path, ruby_dump(["a.rb"]) + line)
    assert "1 line that cannot be read" in message
    assert peak < 4 * SIZE


def test_an_edge_far_outside_a_snapshot_sizes_no_table(tmp_path):
    content = snapshot(["a"]).replace(b'"edges": [0, 0, 0]', b'"edges": [0, 0, 40000000]')
    message, peak = outcome_and_peak(tmp_path, content)
    assert "an edge leads to a node" in message
    assert peak < SIZE / 2


def test_running_out_of_memory_names_the_file(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "read", lambda *_: bytes(1 << 60))
    with pytest.raises(UsageError, match="dump needs more memory"):
        census_of(tmp_path, b"a\n")
