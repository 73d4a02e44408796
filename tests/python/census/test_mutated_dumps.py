"""Whatever is done to a dump, the result is a census that adds up, or an error that names it."""

import json
import random
import re

import pytest
from made_up_dumps import android_dump, census_of, ruby_dump, snapshot

from strbench.census.record import Census
from strbench.census.summary import print_summary
from strbench.errors import UsageError
from strbench.results import codec

TEXTS = ["", "a", "hello", "café", "дом", "b" * 50]
DUMPS = {
    "hprof": android_dump(TEXTS, hollow=1),
    "v8": snapshot(TEXTS, read_only=["c"], ropes=[("a", "дом"), ("c", "café")]),
    "ruby": ruby_dump(["a.rb"] * 5),
}
JSON_VALUE = re.compile(rb'\d+|"[^"]*"|\[[^][]*\]')
ODD_VALUES = [b"0", b"-1", b"4294967295", b"9" * 30, b"1e999", b"0.5", b"null", b"true", b'""']
ODD_VALUES += [b"[]", b"{}", b'"-0x1"', b'"\\ud800"', b"[" * 5000]


def mutated(content, draw):
    for _ in range(draw.randint(1, 3)):
        start = draw.randrange(len(content) + 1)
        length = draw.choice([1, 1, 2, 4, 8, 50])
        elsewhere = draw.randrange(len(content) + 1)
        choices = [draw.randbytes(length), bytes(length), b"\xff" * length, b""]
        stop, new = start + length, draw.choice([*choices, content[elsewhere : elsewhere + length]])
        value = JSON_VALUE.search(content, start) if content[:1] == b"{" else None
        if value and draw.random() < 0.7:
            (start, stop), new = value.span(), draw.choice(ODD_VALUES)
        content = content[:start] + new + content[stop:]
    return content


def is_read(folder, content):
    try:
        census = census_of(folder, content)
    except UsageError as error:
        message = str(error)
    else:
        assert (
            census.strings == census.cost.strings + census.cost.unpriced_strings + census.borrowers
        )
        assert 0 <= census.cost.priced_share <= 1
        assert codec.decode(Census, json.loads(codec.encode(census))) == census
        print_summary(census)
        return True
    assert message.startswith(f"{folder / 'dump'} ")
    assert "memory" not in message
    return False


@pytest.mark.parametrize("source", DUMPS)
def test_a_mutated_dump_is_read_or_refused(tmp_path, source):
    draw = random.Random(1)
    outcomes = {is_read(tmp_path, mutated(DUMPS[source], draw)) for _ in range(150)}
    assert outcomes == {True, False}
