"""Opens a file that may be compressed, and holds what comes out of it to a limit."""

import bz2
import gzip
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from strbench.errors import UsageError

PIECE_BYTES = 1 << 20
GZIP_MAGIC = b"\x1f\x8b"
SUFFIXES = (".gz", ".bz2", ".xz")

_STARTS = {
    "gzip": GZIP_MAGIC,
    # With the mark of its first block or of its end, since a text could start with "BZh".
    "bzip2": rb"BZh[1-9](1AY&SY|\x17rE8P\x90)",
    "xz": rb"\xfd7zXZ\x00",
    "zstd": rb"\x28\xb5\x2f\xfd",
    "zip": rb"PK\x03\x04",
}
_OPENERS: dict[str, Callable[[Any], Any]] = {"gzip": gzip.open, "bzip2": bz2.open, "xz": lzma.open}


def compression_of(file: io.BufferedReader) -> str | None:
    """By its first bytes, which stay unread."""
    head = file.peek()
    return next((name for name, start in _STARTS.items() if re.match(start, head)), None)


@contextmanager
def open_contents(
    path: Path, limit: int | None, *, unpack: bool = True
) -> Iterator[io.BufferedReader]:
    """A pipe or a compressed file shows its size only when read, so a read past the limit fails.

    Every fault in reading is a UsageError that names the file.
    """
    with ExitStack() as stack:
        with _blaming(path, None):
            check_size(path, path.stat().st_size, limit)
            file = stack.enter_context(path.open("rb"))
            compression = compression_of(file) if unpack else None
        if compression in _OPENERS:
            file = stack.enter_context(_OPENERS[compression](file))
        elif compression:
            raise UsageError(
                f"{path} is a {compression} file, and only gzip, bzip2 and xz are opened. Unpack it"
            )
        yield io.BufferedReader(_Contents(file, path, compression, limit), PIECE_BYTES)


def check_unpacked_size(path: Path, limit: int) -> None:
    """Unpacks and keeps nothing, so that a refusal waits for no slow parser and takes no memory."""
    if not path.is_file():
        return
    with _blaming(path, None), path.open("rb") as file:
        if not compression_of(file):
            return
    with open_contents(path, limit) as contents:
        while contents.read(PIECE_BYTES):
            pass


def check_size(path: Path | str, size: int, limit: int | None) -> None:
    if limit is not None and size > limit:
        stated = f"{limit >> 30} GiB" if limit >> 30 else f"{limit >> 20} MiB"
        raise UsageError(f"{path} holds more than the limit of {stated}")


class _Contents(io.RawIOBase):
    def __init__(
        self, file: io.BufferedIOBase, path: Path, compression: str | None, limit: int | None
    ) -> None:
        self._file, self._path, self._compression, self._limit = file, path, compression, limit
        self._size = 0

    def readable(self) -> bool:
        return True

    def tell(self) -> int:
        return self._size

    def readinto(self, buffer: Any) -> int:
        with _blaming(self._path, self._compression):
            count = self._file.readinto(memoryview(buffer)[:PIECE_BYTES])
        self._size += count
        check_size(self._path, self._size, self._limit)
        return count


@contextmanager
def _blaming(path: Path, compression: str | None) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError, zlib.error, lzma.LZMAError) as error:
        # gzip and bz2 report bad data as an OSError too, but without a number.
        if isinstance(error, OSError) and error.errno:
            raise UsageError(f"{path} cannot be read: {error.strerror}") from None
        cause = "it is truncated" if isinstance(error, EOFError) else error
        raise UsageError(f"{path} is a damaged {compression} file: {cause}") from None
