import bz2
import gzip
import json
import lzma
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from strbench.census import reading, text
from strbench.census.reading import take_census
from strbench.census.record import ByWidth, Characters, Duplicates, Lengths, load_census
from strbench.errors import UsageError
from strbench.results import codec

LINES = "ab\nab\n扡\ncafé\nда 😀\n"


def census_of(folder, content, encoding="utf-8", name="lines.txt"):
    (folder / name).write_bytes(content)
    return take_census(folder / name, encoding)


def test_the_costs_are_those_worked_out_by_hand(tmp_path):
    census = census_of(tmp_path, LINES.encode())
    assert (census.strings, census.ascii, census.latin1, census.wide) == (5, 2, 1, 2)
    assert census.bytes == ByWidth(4, 5, 3 + 9)
    assert census.cost.utf16_by_width == ByWidth(8, 8, 2 + 10)
    assert (census.cost.utf16, census.cost.compact, census.cost.utf8) == (28, 4 + 4 + 12 + 5, 21)
    assert census.duplicates == Duplicates(1, 2)
    assert census.lengths == [
        Lengths(1, 1, 0, 0, 1),
        Lengths(2, 2, 2, 0, 0),
        Lengths(4, 4, 0, 1, 1),
    ]
    assert census.wide_characters == Characters(1, 0, 2, 1, 1)
    assert (census.heap_bytes, census.heap_share, census.slices) == (None, None, None)


def test_many_batches_agree_with_a_plain_count(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "_PIECE_LENGTH", 500)
    draw = random.Random(1)
    alphabet, weights = "ab\x7f\x85ÿĀ\u07ff\u2028\uffff\U00010000", [30, 30, *[1] * 8]
    lines = ["".join(draw.choices(alphabet, weights, k=draw.randint(1, 40))) for _ in range(2000)]
    census = census_of(tmp_path, "\n".join(lines).encode())
    assert census.latin1 == sum("\x7f" < max(line) <= "ÿ" for line in lines)
    assert census.cost.utf8 == len("".join(lines).encode())
    assert census.cost.compact == sum(
        1 + len(line.encode("latin-1" if max(line) <= "ÿ" else "utf-16-le")) for line in lines
    )
    assert census.duplicates.strings == len(lines) - len(set(lines)) > 0
    for bucket in census.lengths:
        inside = sum(bucket.shortest <= len(line) <= bucket.longest for line in lines)
        assert bucket.ascii + bucket.latin1 + bucket.wide == inside


@pytest.mark.parametrize("piece_length", [2, 3, 7, 16])
def test_lines_read_in_pieces_count_as_whole_ones(tmp_path, monkeypatch, piece_length):
    draw = random.Random(2)
    lines = [draw.choice("aé") * draw.randint(0, 17) + draw.choice(["", "😀"]) for _ in range(300)]
    content = "\n".join(lines).encode("utf-8-sig")
    whole = census_of(tmp_path, content)
    monkeypatch.setattr(text, "_PIECE_LENGTH", piece_length)
    assert census_of(tmp_path, content) == whole
    assert whole.duplicates.strings > 200


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (json.dumps({"nodes": [{"id": 1, "callFrame": {}}]}), "a V8 profile"),
        (json.dumps({"startContent": "", "txns": []}, indent=1), "an editing trace"),
        ('{"level": "info"}\n' * 999, "JSON Lines"),
        (json.dumps([{"a": "é\\" * 9999}], ensure_ascii=False), "JSON of another kind"),
        (json.dumps([False, -1.5e-7, None] * 999, indent=2), "JSON of another kind"),
    ],
    ids=lambda value: value[:12],
)
def test_json_is_named_and_counted_only_on_request(tmp_path, content, kind):
    # Each shift cuts the file's head at another place in a token.
    for shift in range(30):
        with pytest.raises(UsageError, match=f"lines.txt .* seems to be {kind}.*--text"):
            census_of(tmp_path, (" " * shift + content).encode())
    census = take_census(tmp_path / "lines.txt", "utf-8", as_text=True)
    assert census.strings == len(content.splitlines())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_census_is_not_counted_again(tmp_path, encoding):
    printed = codec.encode(census_of(tmp_path, LINES.encode()), indent=2)
    with pytest.raises(UsageError, match="seems to be a census already"):
        census_of(tmp_path, printed.encode(encoding), encoding.removesuffix("-sig"))


@pytest.mark.parametrize(
    "line", ["[INFO] up", '[0] "GET /" 200', "[2024-01-01]", "[1] Smith", "{name}", '"a"', "12"]
)
def test_text_that_starts_like_json_is_text(tmp_path, line):
    assert census_of(tmp_path, f"{line}\n".encode() * 999).ascii == 999


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (LINES.replace("\n", "\r\n\r\n").encode("utf-8-sig"), "utf-8"),
        (LINES.rstrip().encode(), "utf-8"),
        (LINES.encode("utf-16"), "utf-16"),
        (bz2.compress(LINES.encode()), "utf-8"),
        (lzma.compress(LINES.encode()), "utf-8"),
    ],
)
def test_text_reads_the_same_however_it_was_saved(tmp_path, content, encoding):
    assert census_of(tmp_path, content, encoding) == census_of(tmp_path, LINES.encode())


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.txt", b"\n\n", "holds no strings"),
        ("a.txt", b"abc\n" * 500000 + b"\xe9\n", "not utf-8 at byte 2000000.*--encoding"),
        ("core", b"\x7fELF\0\0\0", "neither text nor"),
        ("a.hprof", b"", "truncated"),
        ("a.heapsnapshot", b"<html>", "does not start like one"),
        ("a.hprof", b"JAVA PROFILE 1.0.4\0\0\0\0\4" + bytes(8), "is not HPROF 1.0.1, 1.0.2"),
        ("a.hprof", b"JAVA PROFILE 1.0.2\0\0\0\0\4" + bytes(99), "zeros where a record"),
        ("a.txt", b"abc\n" * 500000 + b"\0", "holds NUL"),
        ("a.txt", b"a" * (3 << 20) + b"\0", "holds NUL"),
        ("a.json", '{"address":"0x7f3a10"}'.encode("utf-16"), "edited or re-encoded"),
        ("a.json", b'{"references": ["0x7f3a10"], "type": "ROOT"}', "edited or re-encoded"),
        ("a.json", b'{"snapshot":{},"strings":[""]}', "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(tmp_path, name, content, message):
    with pytest.raises(UsageError, match=f"{name} .*{message}"):
        census_of(tmp_path, content, name=name)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("start", [b"", b'{"snapshot":', b'{"type":"ROOT"', b"JAVA PROFILE 1.0.2"])
def test_a_file_past_the_limit_is_refused(tmp_path, monkeypatch, start, pack):
    monkeypatch.setattr(reading, "MAX_BYTES", 1 << 20)
    with pytest.raises(UsageError, match=r"lines\.txt holds more than the limit of 1 MiB"):
        census_of(tmp_path, pack(start + b"a\n" * (1 << 20)))


def test_the_command_prints_a_summary_or_json_that_loads_again(tmp_path):
    def census(*options):
        return subprocess.check_output(
            [sys.executable, "-m", "strbench", "census", "/dev/stdin", *options],
            input=LINES.encode(),
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[3] / "scripts")},
        ).decode()

    assert "5 strings in 21 bytes. Their share of the heap is unknown" in census()
    printed = census("--json")
    counts = {"strings": 5, "ascii": 2, "latin1": 1, "wide": 2, "unknown": 0}
    assert json.loads(printed).items() >= counts.items()
    (tmp_path / "census.json").write_text(printed)
    assert load_census(tmp_path / "census.json") == census_of(
        tmp_path, LINES.encode(), name="stdin"
    )
