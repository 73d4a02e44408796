"""Each program in holders/ dumps its heap before and after it makes known strings."""

import dataclasses
import functools
import gzip
import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from strbench.census.reading import take_census
from strbench.census.record import Lengths
from strbench.errors import UsageError
from strbench.results import codec

HOLDERS = Path(__file__).parent / "holders"
every_runtime = pytest.mark.parametrize("runtime", ["node", "ruby", "java"])


class Dumps:
    def __init__(self, folder, command):
        # The JVM insists on this suffix, and the census must not go by it.
        before, self.path = folder / "before.hprof", folder / "after.hprof"
        self.output = subprocess.check_output([*command, before, self.path], text=True)
        self.before, self.after = (take_census(path, "utf-8") for path in (before, self.path))

    def gained(self, key):
        before, after = (
            functools.reduce(getattr, key.split("."), census)
            for census in (self.before, self.after)
        )
        return after - before

    def gained_of_length(self, length):
        def counts(census):
            found = (b for b in census.lengths if b.shortest <= length <= b.longest)
            return dataclasses.astuple(next(found, Lengths(0, 0, 0, 0, 0)))[2:]

        return tuple(a - b for a, b in zip(counts(self.after), counts(self.before), strict=True))


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture(scope="module")
def dumps(tmp_path_factory):
    @functools.cache
    def classes():
        folder = tmp_path_factory.mktemp("classes")
        subprocess.check_call([program("javac"), "-d", folder, HOLDERS / "Hold.java"])
        return folder

    @functools.cache
    def make(runtime, *options):
        if runtime == "java":
            script = ["-XX:TieredStopAtLevel=1", "-cp", classes(), "Hold"]
        else:
            script = [HOLDERS / {"node": "hold.js", "ruby": "hold.rb"}[runtime]]
        return Dumps(tmp_path_factory.mktemp(runtime), [program(runtime), *options, *script])

    return make


def test_v8_prices_only_the_text_that_it_records(dumps):
    heap = dumps("node")
    assert heap.after.source == "v8"
    assert heap.gained_of_length(700) == (300, 200, 100)
    assert heap.gained_of_length(900) == (50, 0, 0)
    assert heap.gained_of_length(1024) == (0, 0, 0)
    # Cut or lossy: 40 that start as ASCII, 30 Latin-1, 20 astral and 11 parents.
    assert heap.gained("cost.unpriced_strings") == 101
    assert heap.gained("cost.unpriced_narrow_bytes") == 30 * 2016 + 10 * 100016 + 50016
    assert heap.gained("latin1") == 200 + 30
    assert heap.gained("unknown") == pytest.approx(40 + 11 + 11, abs=5)
    assert heap.gained("wide") == pytest.approx(100 + 20 + 1 + 5000, abs=5)
    assert heap.gained("duplicates.bytes") == pytest.approx(49 * 920, rel=0.1)
    assert heap.gained("slices.parent_bytes") == pytest.approx(10 * 100016 + 50016, abs=1000)
    assert heap.gained("slices.pinned_bytes") == pytest.approx(10 * 100016, abs=1000)


def test_a_raised_limit_reveals_v8s_long_strings(dumps):
    heap = dumps("node", "--heap-snapshot-string-limit=200000")
    assert heap.gained_of_length(1501) == (0, 0, 40)
    assert heap.gained_of_length(2000) == (0, 30, 0)
    assert heap.gained_of_length(100000) == (10, 0, 0)
    assert heap.gained("unknown") == 0


def test_ruby_strings_beyond_ascii_are_unknown(dumps):
    heap = dumps("ruby")
    assert heap.after.source == "ruby"
    assert heap.after.string_bytes == pytest.approx(int(heap.output), rel=0.001)
    assert heap.gained_of_length(700) == (300, 0, 0)
    assert (heap.gained("latin1"), heap.gained("wide"), heap.gained("unknown")) == (30, 0, 300)
    assert heap.gained("cost.unpriced_strings") == 330
    assert heap.gained("duplicates.strings") == pytest.approx(49, abs=10)
    assert heap.gained("slices.parent_bytes") == pytest.approx(1050000, rel=0.01)
    assert heap.gained("slices.pinned_bytes") == pytest.approx(1000000, rel=0.01)


def test_a_snapshot_reads_the_same_with_its_keys_sorted(dumps, tmp_path):
    heap = dumps("node")
    path = tmp_path / heap.path.name
    path.write_text(json.dumps(json.loads(heap.path.read_bytes()), sort_keys=True))
    assert take_census(path, "utf-8") == heap.after


def test_ruby_lines_spoilt_by_a_file_name_are_skipped(tmp_path):
    whole, part = tmp_path / "whole", tmp_path / "part"
    subprocess.check_call([program("ruby"), HOLDERS / "trace.rb", whole, part])
    for path in (whole, part):
        census = take_census(path, "utf-8")
        assert census.skipped_lines == path.read_bytes().count(b'"file":"a"b"') >= 7
        assert Lengths(5120, 6143, 40, 0, 0) in census.lengths
        assert (census.heap_bytes is None) == (path == part)


@pytest.mark.parametrize(
    "options",
    [(), ("-XX:-CompactStrings", "-XX:-UseCompressedOops", "-XX:ObjectAlignmentInBytes=16")],
    ids=["usual", "roomy"],
)
def test_a_jvm_dump_agrees_with_the_jvms_own_histogram(dumps, options):
    heap = dumps("java", *options)
    assert heap.after.source == "hprof"
    assert heap.gained_of_length(700) == (300, 200, 120)
    # The fillers are strings too.
    assert (heap.gained("latin1"), heap.gained("wide")) == (200 + 10 + 1, 120 + 2)
    assert heap.after.unknown == 0
    assert heap.gained("borrowers") == 10
    assert heap.gained("duplicates.strings") == pytest.approx(49 + 19, abs=10)
    assert heap.gained("wide_characters.astral") == 20 * 700 + 1
    assert heap.gained("cost.utf16_by_width.wide") == 100 * 1400 + 20 * 2800 + 2 + 4
    assert heap.gained("cost.utf16_by_width.latin1") == 200 * 1400 + 2
    shell, array, filler = (32, 16 + 1408, 32) if options else (24, 16 + 704, 24)
    assert heap.gained("bytes.latin1") == 211 * shell + 200 * array + filler

    total = int(re.search(r"Total +\d+ +(\d+)", heap.output)[1])
    classes = int(re.search(r"(\d+) +java\.lang\.Class ", heap.output)[1])
    assert heap.after.heap_bytes == pytest.approx(total - classes, rel=0.02)


@every_runtime
def test_a_census_adds_up_and_keeps_no_contents(dumps, runtime):
    heap = dumps(runtime)
    census = heap.after
    assert census.strings == census.ascii + census.latin1 + census.wide + census.unknown
    assert census.strings == census.cost.strings + census.cost.unpriced_strings + census.borrowers
    assert 0.2 < census.heap_share == census.string_bytes / census.heap_bytes < 0.8
    assert b"secret" in heap.path.read_bytes()
    assert "secret" not in codec.encode(census)


@every_runtime
def test_a_dump_reads_the_same_packed_or_saved_on_windows(dumps, runtime, tmp_path):
    heap = dumps(runtime)
    content = heap.path.read_bytes()
    if runtime != "java":
        content = b"\xef\xbb\xbf" + content.rstrip().replace(b"\n", b"\r\n")
    path = tmp_path / heap.path.name
    path.write_bytes(gzip.compress(content, 1))
    assert take_census(path, "utf-8") == heap.after


@every_runtime
def test_a_truncated_dump_is_refused(dumps, runtime, tmp_path):
    content, path = dumps(runtime).path.read_bytes(), tmp_path / "cut"
    cuts = [5, 25, 300, len(content) // 10, len(content) * 9 // 10, len(content) - 2]
    # Between two records, where nothing is left half written.
    if runtime != "node":
        cuts.append(len(content) - 9 if runtime == "java" else content.index(b"\n", cuts[-2]) + 1)
    for cut in cuts:
        path.write_bytes(content[:cut])
        with pytest.raises(UsageError, match=r"cut is truncated: \w"):
            take_census(path, "utf-8")


@every_runtime
def test_a_dump_with_a_hole_is_refused(dumps, runtime, tmp_path):
    content, path = dumps(runtime).path.read_bytes(), tmp_path / "holed"
    at = len(content) * 7 // 8 if runtime == "java" else len(content) // 3
    path.write_bytes(content[:at] + random.Random(1).randbytes(50000) + content[at + 50000 :])
    with pytest.raises(UsageError, match="holed is damaged"):
        take_census(path, "utf-8")
