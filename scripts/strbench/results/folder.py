"""Reads a result folder."""

import contextlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from strbench.compression import PIECE_BYTES, SUFFIXES, check_size, open_contents
from strbench.errors import UsageError, blaming_memory
from strbench.results import format_1
from strbench.results.codec import decode
from strbench.results.measurements import Measurements
from strbench.results.run import FORMAT, Run
from strbench.results.samples import Calibration, PortSweep, Sample, Sweep

RUN_FILE = "run.json"
SAMPLES_FILE = "samples.jsonl"
# Each is parsed whole. They are over a hundred times what a default run writes.
MOST_RUN_BYTES = 64 << 20
MOST_LINE_BYTES = 16 << 20

_SPACE = re.compile(rb"\s*")


def read_folder(folder: Path) -> Measurements:
    """Raises UsageError, naming the file, if the folder is damaged or of a newer format."""
    path = folder / RUN_FILE
    if folder.is_file():
        raise UsageError(f"{folder} is a file, not a result folder. Unpack an archive with tar")
    if not path.is_file():
        raise UsageError(f"{folder} is not a result folder: it has no {RUN_FILE}")
    with open_contents(path, MOST_RUN_BYTES, unpack=False) as file:
        measurements = planned_in(file.read(), path)
    path = samples_path(folder)
    with open_contents(path, None) as file:
        add_samples(measurements, file, path)
    return measurements


def planned_in(content: bytes, path: Path) -> Measurements:
    """From run.json, with no samples yet. `path` is what an error names."""
    check_size(path, len(content), MOST_RUN_BYTES)
    with blaming(str(path)), blaming_memory(path):
        run = _parse_run(content, path)
        if not run.plan.groups:
            raise ValueError("its plan has no groups")
        return Measurements(run)


def add_samples(measurements: Measurements, file: IO[bytes], path: Path) -> None:
    with blaming_memory(path):
        for number, line in _lines(file, path):
            with blaming(f"{path}, line {number},"):
                if sample := parse_sample(line):
                    measurements.add(sample)


def _lines(file: IO[bytes], path: Path) -> Iterator[tuple[int, bytes]]:
    """With their numbers. Blank ones are passed over in bulk."""
    number = 1
    while lines := file.read(PIECE_BYTES) + file.readline(MOST_LINE_BYTES + 1):
        start = 0
        while start < len(lines):
            space = _SPACE.match(lines, start)
            text = space.end() if space else start
            number += lines.count(b"\n", start, text)
            start = lines.find(b"\n", text) + 1 or len(lines)
            check_size(f"{path}, line {number},", start - text, MOST_LINE_BYTES)
            if line := lines[text:start]:
                yield number, line
                number += 1


def samples_path(folder: Path) -> Path:
    paths = [folder / f"{SAMPLES_FILE}{suffix}" for suffix in ("", *SUFFIXES)]
    return next(filter(Path.exists, paths), paths[0])


@contextlib.contextmanager
def blaming(place: str) -> Iterator[None]:
    """Turns what goes wrong in reading a file into a UsageError that names the place."""
    try:
        yield
    except (ValueError, OverflowError, RecursionError) as error:
        raise UsageError(f"{place} is damaged: {error}") from None
    except OSError as error:
        raise UsageError(f"{place} cannot be read: {error.strerror or error}") from None


def _parse_run(text: bytes, path: Path) -> Run:
    content = json.loads(text)
    number = content.get("format") if isinstance(content, dict) else None
    if not isinstance(number, int) or number < 1:
        raise ValueError("it has no format number")
    if number > FORMAT:
        raise UsageError(
            f"{path} is in format {number}, and this strbench reads up to format {FORMAT}. "
            "Use a newer release"
        )
    run = decode(Run, content)
    return format_1.completed(run) if number == 1 else run


def parse_sample(line: bytes) -> Sample | None:
    try:
        content = json.loads(line)
    except ValueError:
        # A run that is killed while it writes leaves a last line without its end.
        if line.isspace() or not line.endswith(b"\n"):
            return None
        raise
    kind = content.get("kind") if isinstance(content, dict) else None
    if kind == "calibration":
        return decode(Calibration, content)
    if kind == "runtimes":
        return decode(PortSweep, content)
    return decode(Sweep, content)
