"""Writes a result folder, so that a run can be killed at any moment and lose no finished work."""

import contextlib
import itertools
import json
import os
from collections.abc import Iterator
from pathlib import Path

from strbench.errors import UsageError
from strbench.host import system
from strbench.host.files import DRAFT_FILE, write_whole
from strbench.results.codec import decode, encode
from strbench.results.folder import RUN_FILE, SAMPLES_FILE, blaming, parse_sample, samples_path
from strbench.results.options import Options, options_in
from strbench.results.run import Run
from strbench.results.samples import Sample

# The options with their paths, which run.json may not hold. It goes with the last sample.
COMMAND_FILE = ".resume.json"


class FolderWriter:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def is_empty(self) -> bool:
        return all(path.name == DRAFT_FILE for path in self.folder.iterdir())

    def has_samples(self) -> bool:
        path = samples_path(self.folder)
        return path.exists() and path.stat().st_size > 0

    def write_file(self, name: str, content: bytes) -> None:
        with _blaming_disk(self.folder / name):
            (self.folder / name).parent.mkdir(exist_ok=True)
            write_whole(self.folder / name, content, durably=True)

    def write_run(self, run: Run) -> None:
        self.write_file(RUN_FILE, f"{encode(run, indent=1)}\n".encode())

    def write_options(self, options: Options) -> None:
        self.write_file(COMMAND_FILE, f"{encode(options)}\n".encode())

    def read_options(self) -> Options | None:
        path = self.folder / COMMAND_FILE
        if not path.exists():
            return None
        with blaming(str(path)):
            content = json.loads(path.read_bytes())
            if isinstance(content, list):
                return options_in(decode(list[str], content))
            return decode(Options, content)

    def forget_options(self) -> None:
        (self.folder / COMMAND_FILE).unlink(missing_ok=True)

    def prepare_samples(self) -> None:
        """Makes the file, or ends it where its reader does: a last line may have been cut short."""
        path = samples_path(self.folder)
        if path.name != SAMPLES_FILE:
            raise UsageError(f"{path} cannot be added to. Unpack it first")
        path.touch()
        whole, newline, rest = path.read_bytes().rpartition(b"\n")
        if parse_sample(rest):
            _append(path, b"\n")
        elif rest:
            os.truncate(path, len(whole) + len(newline))

    def append(self, sample: Sample) -> None:
        _append(self.folder / SAMPLES_FILE, f"{encode(sample)}\n".encode())


def _append(path: Path, content: bytes) -> None:
    with _blaming_disk(path), path.open("ab") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


@contextlib.contextmanager
def _blaming_disk(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UsageError(f"{path} cannot be written: {error.strerror}") from None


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
