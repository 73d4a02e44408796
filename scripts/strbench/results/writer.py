"""Writes a result folder, so that a run can be killed at any moment and lose no finished work."""

import contextlib
import itertools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from strbench.errors import UsageError
from strbench.host import system
from strbench.results.codec import encode
from strbench.results.folder import RUN_FILE, SAMPLES_FILE
from strbench.results.run import Run
from strbench.results.samples import Sample


class FolderWriter:
    def __init__(self, folder: Path, samples: BinaryIO) -> None:
        self.folder = folder
        self._samples = samples

    def write_run(self, run: Run) -> None:
        draft = self.folder / f".{RUN_FILE}.new"
        try:
            with draft.open("wb") as file:
                _write_line(file, encode(run, indent=1))
            draft.replace(self.folder / RUN_FILE)
        finally:
            draft.unlink(missing_ok=True)

    def append(self, sample: Sample) -> None:
        _write_line(self._samples, encode(sample))


def _write_line(file: BinaryIO, line: str) -> None:
    file.write(f"{line}\n".encode())
    file.flush()
    os.fsync(file.fileno())


def make_numbered_folder(stem: Path) -> Path:
    """Makes the first of STEM-1, STEM-2... that does not exist."""
    stem.parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count(1):
        folder = stem.with_name(f"{stem.name}-{number}")
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            break
    return folder


@contextlib.contextmanager
def claim_folder(folder: Path) -> Iterator[FolderWriter]:
    """Holds a new or empty folder for one run alone."""
    folder.mkdir(parents=True, exist_ok=True)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        if not system.try_lock(descriptor):
            raise UsageError(f"another run is writing to {folder}")
        if any(folder.iterdir()):
            raise UsageError(f"{folder} is not empty, and results are never overwritten")
        with (folder / SAMPLES_FILE).open("xb") as samples:
            yield FolderWriter(folder, samples)
    finally:
        os.close(descriptor)
