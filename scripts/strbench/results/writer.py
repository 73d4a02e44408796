"""Writes a result folder, so that a run can be killed at any moment and lose no finished work."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path

from strbench.errors import UsageError
from strbench.host import system
from strbench.results.codec import decode, encode
from strbench.results.folder import RUN_FILE, SAMPLES_FILE, blaming, parse_sample, samples_path
from strbench.results.run import Run
from strbench.results.samples import Sample

# The command with its paths, which run.json may not hold. It is there until the last sample is.
COMMAND_FILE = ".resume.json"
_DRAFT_FILE = ".draft"


class FolderWriter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def is_empty(self) -> bool:
        return all(path.name == _DRAFT_FILE for path in self.folder.iterdir())

    def has_samples(self) -> bool:
        path = samples_path(self.folder)
        return path.exists() and path.stat().st_size > 0

    def write_file(self, name: str, content: bytes) -> None:
        """Whole or not at all."""
        draft = self.folder / _DRAFT_FILE
        try:
            _write(draft, "wb", content, self.folder / name)
            draft.replace(self.folder / name)
        finally:
            draft.unlink(missing_ok=True)

    def write_run(self, run: Run) -> None:
        self.write_file(RUN_FILE, f"{encode(run, indent=1)}\n".encode())

    def write_command(self, command: list[str]) -> None:
        self.write_file(COMMAND_FILE, f"{encode(command)}\n".encode())

    def read_command(self) -> list[str] | None:
        path = self.folder / COMMAND_FILE
        with blaming(str(path)):
            return decode(list[str], json.loads(path.read_bytes())) if path.exists() else None

    def forget_command(self) -> None:
        (self.folder / COMMAND_FILE).unlink(missing_ok=True)

    def prepare_samples(self) -> None:
        """Makes the file, or ends it where its reader does: a last line may have been cut short."""
        path = samples_path(self.folder)
        if path.name != SAMPLES_FILE:
            raise UsageError(f"{path} cannot be added to. Unpack it with gunzip")
        path.touch()
        whole, newline, rest = path.read_bytes().rpartition(b"\n")
        if parse_sample(rest):
            _write(path, "ab", b"\n", path)
        elif rest:
            os.truncate(path, len(whole) + len(newline))

    def append(self, sample: Sample) -> None:
        path = self.folder / SAMPLES_FILE
        _write(path, "ab", f"{encode(sample)}\n".encode(), path)


def _write(path: Path, mode: str, content: bytes, known_as: Path) -> None:
    try:
        with path.open(mode) as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise UsageError(f"{known_as} cannot be written: {error.strerror}") from None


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
def hold_folder(folder: Path) -> Iterator[FolderWriter]:
    """Keeps every other run out of a folder."""
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        if not system.try_lock(descriptor):
            raise UsageError(f"another run is writing to {folder}")
        yield FolderWriter(folder)
    finally:
        os.close(descriptor)


@contextlib.contextmanager
def claim_folder(folder: Path) -> Iterator[FolderWriter]:
    """Holds a new or empty folder."""
    folder.mkdir(parents=True, exist_ok=True)
    with hold_folder(folder) as writer:
        if not writer.is_empty():
            hint = ". --resume finishes its run" if (folder / COMMAND_FILE).exists() else ""
            raise UsageError(f"{folder} is not empty, and results are never overwritten{hint}")
        yield writer
