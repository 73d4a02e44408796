"""A damaged input is read or is refused with a UsageError. Any other exception fails the test."""

import contextlib
import gzip
import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest
from mutation import mutated_bytes, mutated_json

from strbench.claims.file import PUBLISHED
from strbench.cli import make_parser
from strbench.errors import UsageError
from strbench.expression import compile_expression
from strbench.inputs import json_stream
from strbench.inputs.trace import load_trace
from strbench.recording.offers import own_offers
from strbench.running.programs import Studio
from strbench.running.worker import Worker

FORMATS = Path(__file__).parents[1] / "formats"
TRACE = {
    "startContent": 'a "long" start, 😀 ' * 3,
    "unknown": {"nested": [[1.5e3, None, {"deep": [True] * 9}], "\\" * 20]},
    "txns": [{"time": 0, "patches": [[0, 54, "é\n" * 9], [1, 17, ""]]}, {"patches": [[1, 0, "!"]]}],
    "endContent": "é!",
}


def strbench(*words):
    arguments = make_parser(words[:1]).parse_args(list(map(str, words)))
    return arguments.execute(arguments)


def outcomes(attempt, count, seed):
    """How many attempts were read, and how many refused."""
    found = Counter()
    for number in range(count):
        try:
            attempt(random.Random(f"{seed} {number}"))
            found["read"] += 1
        except UsageError:
            found["refused"] += 1
        except Exception as error:
            error.add_note(f"in attempt {number}")
            raise
    return found


def recordings(folder, programs):
    good = gzip.decompress((FORMATS / "recording-1.rec").read_bytes())
    studio = Studio(Worker(programs / "strbench-worker"), folder, 1, {}, None)

    def attempt(draw):
        lines = good.splitlines(keepends=True)
        # It ends after the damage, or a later line's check would refuse nearly every one.
        at = draw.randrange(len(lines))
        content = b"".join([*lines[:at], mutated_bytes(lines[at], draw), b"end exit 0\n"])
        if draw.random() < 0.1:
            content = mutated_bytes(gzip.compress(good, mtime=0), draw)
        (folder / "app.rec").write_bytes(content)
        try:
            studio.prepare(own_offers([folder / "app.rec"]), {})
        except UsageError as error:
            if "did not answer" in str(error):
                pytest.fail(f"the worker crashed: {error}")
            raise

    return attempt


def traces(folder, _):
    """The json module is the oracle: a trace reads as it does when that has rewritten it."""

    def result_of(content, window):
        (folder / "trace").write_bytes(content)
        with pytest.MonkeyPatch.context() as patch, contextlib.suppress(UsageError):
            patch.setattr(json_stream, "WINDOW", window)
            return load_trace(folder / "trace", "utf-8")
        return None

    def attempt(draw):
        content = json.dumps(TRACE, ensure_ascii=draw.random() < 0.5).encode()
        content = draw.choice(
            [mutated_bytes(content, draw), json.dumps(mutated_json(TRACE, draw)).encode()]
        )
        try:
            rewritten = json.dumps(json.loads(content.decode())).encode()
        except (ValueError, RecursionError):
            rewritten = b""
        # A number must fit in the window.
        window = max(16, *map(len, re.findall(rb"[\d.e+-]*", content))) + 1
        assert result_of(content, window) == result_of(rewritten, 1 << 16)
        load_trace(folder / "trace", "utf-8")

    return attempt


def result_folders(folder, _):
    def attempt(draw):
        source = FORMATS / draw.choice("12")
        run = json.loads((source / "run.json").read_bytes())
        samples = [*map(json.loads, (source / "samples.jsonl").read_bytes().splitlines())]
        if draw.random() < 0.5:
            run = mutated_json(run, draw)
        else:
            at = draw.randrange(len(samples))
            samples[at] = mutated_json(samples[at], draw)
        (folder / "run.json").write_text(json.dumps(run))
        (folder / "samples.jsonl").write_text("".join(f"{json.dumps(s)}\n" for s in samples))
        strbench("advise", folder)
        strbench("claims", folder)

    return attempt


def claims(folder, _):
    tables = PUBLISHED.read_bytes().split(b"[[claim]]")[1:]

    def attempt(draw):
        lines = draw.choice(tables).splitlines(keepends=True)
        conditions = [at for at, line in enumerate(lines) if line.startswith(b"condition")]
        at = draw.choice(draw.choice([conditions, []]) or range(len(lines)))
        lines[at] = mutated_bytes(lines[at], draw)
        (folder / "claims.toml").write_bytes(b"".join([b"[[claim]]", *lines]))
        strbench("claims", FORMATS / "2", "--file", folder / "claims.toml")

    return attempt


def weights(*_):
    def attempt(draw):
        weight = mutated_bytes(b"erb.*=2.5", draw).decode(errors="surrogateescape")
        try:
            strbench("advise", FORMATS / "2", f"--weight={weight}", "--weight=*=1")
        except SystemExit:
            raise UsageError(weight) from None

    return attempt


def expressions(*_):
    def attempt(draw):
        source = mutated_bytes('("ab" * 20 + "é" * 10**3)[3:-1]'.encode(), draw)
        json.dumps(compile_expression(source.decode(errors="surrogateescape")))

    return attempt


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        *((recordings, 40), (traces, 300), (result_folders, 12)),
        *((claims, 30), (weights, 15), (expressions, 500)),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_damage_never_gives_a_traceback(tmp_path, programs, kind, count):
    assert set(outcomes(kind(tmp_path, programs), count, seed=1)) == {"read", "refused"}
