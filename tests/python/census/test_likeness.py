from dataclasses import astuple, replace

import pytest

from strbench.census import likeness
from strbench.census.reading import take_census
from strbench.census.record import Characters, Lengths, load_census
from strbench.errors import UsageError
from strbench.results import codec


def census_of(folder, lines):
    path = folder / "lines.txt"
    path.write_text("\n".join(lines), "utf-8")
    return take_census(path, "utf-8")


@pytest.fixture
def census(tmp_path):
    return census_of(tmp_path, ["name"] * 70 + ["x" * 100] * 20 + ["café"] * 9 + ["a中文字😀" * 4])


def test_the_made_up_text_has_the_same_census(census, tmp_path):
    copy = census_of(tmp_path, likeness.make_lines(census, 1))
    assert copy.lengths == [
        Lengths(b.shortest, b.longest, 100 * b.ascii, 100 * b.latin1, 100 * b.wide)
        for b in census.lengths
    ]
    assert astuple(copy.wide_characters) == pytest.approx((400, 0, 0, 1200, 400), rel=0.15)
    assert copy.cost.utf8 / copy.cost.utf16 == pytest.approx(
        census.cost.utf8 / census.cost.utf16, rel=0.01
    )


def test_the_seed_decides_the_text(census, monkeypatch):
    monkeypatch.setattr(likeness, "_LINES", 100)
    assert likeness.make_lines(census, 1) == likeness.make_lines(census, 1)
    assert likeness.make_lines(census, 1) != likeness.make_lines(census, 2)


def test_long_strings_make_fewer_lines(census, monkeypatch):
    monkeypatch.setattr(likeness, "_MAX_CHARACTERS", 10_000)
    lines = likeness.make_lines(replace(census, lengths=[Lengths(1024, 1279, 10**9, 0, 0)]), 1)
    assert len(lines) == 7


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"lengths": [Lengths(0, 0, 5, 0, 0)]}, "no non-empty string"),
        ({"lengths": [Lengths(9, 3, 5, 0, 0)]}, "damaged"),
        ({"lengths": [Lengths(3, 3, -5, 0, 0)]}, "damaged"),
        ({"wide_characters": Characters(1, 1, 0, 0, 0)}, "damaged"),
        ({"strings": "many"}, "not a census: strings"),
    ],
)
def test_an_unusable_census_is_refused(census, tmp_path, change, message):
    path = tmp_path / "heap.json"
    path.write_text(codec.encode(replace(census, **change)))
    with pytest.raises(UsageError, match=f"heap.json .*{message}"):
        likeness.stage_likeness(None, path, 1)


def test_a_dump_is_not_taken_for_its_census(tmp_path):
    path = tmp_path / "heap.json"
    path.write_text('{"type":"ROOT"}\n' * 100_000)
    with pytest.raises(UsageError, match=r"not a census.*strbench census DUMP --json"):
        load_census(path)
