"""Other runtimes and versions than those installed, and dumps that can be read only in part."""

import bz2
import json
import lzma

import pytest
from made_up_dumps import android_dump, census_of, ruby_dump, snapshot

from strbench.census import ruby_lines
from strbench.census.record import ByWidth, load_census
from strbench.census.summary import print_summary
from strbench.errors import UsageError
from strbench.results import codec

WORDS = ["a" * length for length in range(1, 21)]


@pytest.mark.parametrize("converted", [False, True])
def test_android_strings_are_as_wide_as_their_arrays(tmp_path, converted):
    texts = ["hello", "", "door", "café", "дом", "😀" * 3]
    census = census_of(tmp_path, android_dump(texts, converted=converted))
    assert (census.ascii, census.latin1, census.wide, census.unknown) == (3, 1, 2, 0)
    assert census.cost.stored == 5 + 4 + 8 + 6 + 12
    assert census.wide_characters.astral == 3
    assert census.bytes == ByWidth(24 + 16 + 24, 24, 24 + 32)
    assert census.heap_bytes == census.string_bytes + 8 + 40


def test_an_hprof_dump_that_lacks_most_text_is_refused(tmp_path):
    census = census_of(tmp_path, android_dump(WORDS, hollow=5))
    assert (census.ascii, census.unknown) == (15, 5)
    blanked = [android_dump([word.replace("a", blank) for word in WORDS]) for blank in "?\0"]
    for content in (android_dump(WORDS, hollow=20), *blanked):
        with pytest.raises(UsageError, match="dump lacks the text of 20 of its 20 strings"):
            census_of(tmp_path, content)


def test_question_marks_beside_a_runtimes_own_strings_are_data(tmp_path):
    words = [*map(str, range(600)), *["?"] * 900]
    assert census_of(tmp_path, android_dump(words)).ascii == 1500


@pytest.mark.parametrize("layout", [(12, 4), (16, 8), (24, 8)])
def test_each_of_v8s_layouts_is_read(tmp_path, layout):
    census = census_of(tmp_path, snapshot([*WORDS, "café", "дом"], *layout))
    assert (census.ascii, census.latin1, census.wide, census.unknown) == (20, 1, 1, 0)
    assert census.cost.stored == 210 + 4 + 6


def test_another_layout_is_refused_and_described(tmp_path):
    with pytest.raises(UsageError, match=r"layout of a V8 .* has 44 bytes of header"):
        census_of(tmp_path, snapshot(WORDS, 40, 8))
    with pytest.raises(UsageError, match=r"layout of a V8 .* does not list 'edge_count'"):
        census_of(tmp_path, snapshot(WORDS).replace(b'"edge_count"]', b'"edges_index"]'))


def test_read_only_strings_are_left_out_but_give_ropes_their_width(tmp_path):
    content = snapshot(["abc"], read_only=["length", "é"], ropes=[("abc", "é"), ("abc", "length")])
    census = census_of(tmp_path, content)
    assert (census.strings, census.ascii, census.latin1, census.read_only_strings) == (3, 2, 1, 2)
    assert (census.cost.strings, census.cost.stored) == (1, 3)
    assert "Left out: 2 read-only strings" in census.notes[-1]


@pytest.mark.parametrize(("long", "warns"), [(0, False), (30, True)])
def test_a_heap_is_not_priced_from_a_minority_of_its_strings(tmp_path, capsys, long, warns):
    census = census_of(tmp_path, snapshot(WORDS + ["b" * 2000] * long))
    assert census.cost.priced_share == pytest.approx(608 / (608 + long * 2016))
    print_summary(census)
    printed = capsys.readouterr().out
    (row,) = (line for line in printed.splitlines() if line.startswith("UTF-16"))
    assert ("unknown" in row, "Only 1.0% of the strings are priced" in printed) == (warns, warns)


def test_a_census_without_the_later_keys_loads(tmp_path):
    saved = json.loads(codec.encode(census_of(tmp_path, snapshot(WORDS))))
    del saved["read_only_strings"], saved["skipped_lines"], saved["cost"]["priced_share"]
    (tmp_path / "census.json").write_text(json.dumps(saved))
    assert load_census(tmp_path / "census.json").ascii == 20


@pytest.mark.parametrize("first", ["nodes", "edges", "strings"])
def test_a_snapshot_may_start_with_any_key(tmp_path, first):
    keys = json.loads(snapshot(WORDS))
    assert census_of(tmp_path, json.dumps({first: None} | keys, indent=1).encode()).ascii == 20


def test_a_graph_in_json_is_no_snapshot(tmp_path):
    with pytest.raises(UsageError, match="has no key 'snapshot'"):
        census_of(tmp_path, b'{"edges": [0, 1], "nodes": [0, 1]}')


@pytest.mark.parametrize(("file", "lines"), [('a"b', 1), ("c:\\x", 1), ("a\nb", 2)])
def test_a_few_bad_ruby_lines_are_skipped_and_counted(tmp_path, file, lines):
    census = census_of(tmp_path, ruby_dump(["a.rb"] * 500 + [file] * 2))
    assert (census.strings, census.skipped_lines, census.heap_bytes) == (500, 2 * lines, 501 * 40)
    assert f"Skipped {2 * lines} lines that cannot be read, from line 503 on" in census.notes[1]


def test_many_bad_ruby_lines_leave_the_heap_unknown_and_most_are_refused(tmp_path):
    census = census_of(tmp_path, ruby_dump(["a.rb"] * 90 + ['a"b'] * 10))
    assert (census.strings, census.heap_bytes, census.slices) == (90, None, None)
    with pytest.raises(UsageError, match=r"dump is damaged: \d+% of it is in 90 lines"):
        census_of(tmp_path, ruby_dump(["a.rb"] * 10 + ['a"b'] * 90))


def test_a_ruby_dump_of_traced_objects_alone_is_a_part_of_a_heap(tmp_path):
    root, _untraced, *strings = ruby_dump(["a.rb"] * 9).splitlines(keepends=True)
    census = census_of(tmp_path, b"".join([root, *strings]))
    assert (census.strings, census.heap_bytes) == (9, None)
    with pytest.raises(UsageError, match=r"lists no objects.*without allocation tracing"):
        census_of(tmp_path, root)


def test_long_ruby_lines_read_as_short_ones(tmp_path, monkeypatch):
    long = b'"bytesize":600, "value":"%b"' % (b'a\\"' * 300)
    content = ruby_dump(["a.rb"] * 99).replace(b'"bytesize":3, "value":"abc"', long, 1)
    whole = census_of(tmp_path, content)
    monkeypatch.setattr(ruby_lines, "_LONG_LINE", 200)
    assert census_of(tmp_path, content) == whole
    assert whole.cost.stored == 600 + 98 * 3
    with pytest.raises(UsageError, match="truncated: 1 of the objects"):
        census_of(tmp_path, content[: content.rindex(b'{"address"')])


@pytest.mark.parametrize("pack", [bz2.compress, lzma.compress])
def test_a_dump_reads_the_same_however_it_is_packed(tmp_path, pack):
    for content in (android_dump(WORDS), snapshot(WORDS), ruby_dump(["a.rb"])):
        assert census_of(tmp_path, pack(content)) == census_of(tmp_path, content)
