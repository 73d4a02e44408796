"""Turns a user's file into text."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO

from strbench.errors import UsageError

BOM = "\ufeff"
GZIP_MAGIC = b"\x1f\x8b"
_PIECE_BYTES = 1 << 20
_MOST_SETTINGS_BYTES = 1 << 20


def read_settings(path: Path) -> str:
    """A file that is written by hand: small, UTF-8, and with no option for another encoding."""
    data = io.BytesIO()
    copy_contents(path, data, _MOST_SETTINGS_BYTES, unpack=False)
    try:
        return data.getvalue().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8") from None


def read_text(path: Path, encoding: str, limit: int, *, unpack: bool = False) -> str:
    """Without a leading BOM, and with every line end as \\n."""
    data = io.BytesIO()
    copy_contents(path, data, limit, unpack=unpack)
    data.seek(0)
    with decoded(data, path, encoding) as text:
        return text.read().removeprefix(BOM)


@contextmanager
def decoded(file: IO[bytes], path: Path, encoding: str) -> Iterator[TextIO]:
    """The text of a seekable file, which it closes. A bad byte is reported with its offset."""
    try:
        text = io.TextIOWrapper(file, encoding)
    except LookupError:
        raise UsageError(f"--encoding: '{encoding}' is not a text encoding") from None
    with text:
        try:
            yield text
        except UnicodeError as error:
            where = ""
            if isinstance(error, UnicodeDecodeError):
                where = f" at byte {file.tell() - len(error.object) + error.start}"
            raise UsageError(
                f"{path} is not {encoding}{where}. Name its encoding with --encoding"
            ) from None


def copy_contents(path: Path, target: IO[bytes], limit: int, *, unpack: bool) -> None:
    """A pipe or a gzip file shows its size only when read, so reading stops at the limit."""
    for piece in _pieces(path, limit, unpack):
        target.write(piece)
        check_size(path, target.tell(), limit)


def check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        stated = f"{limit >> 30} GiB" if limit >> 30 else f"{limit >> 20} MiB"
        raise UsageError(f"{path} holds more than the limit of {stated}")


def _pieces(path: Path, limit: int, unpack: bool) -> Iterator[bytes]:
    try:
        check_size(path, path.stat().st_size, limit)
        with path.open("rb") as file:
            packed = unpack and file.peek().startswith(GZIP_MAGIC)
            source = gzip.GzipFile(fileobj=file) if packed else file
            while piece := source.read(_PIECE_BYTES):
                yield piece
    except EOFError:
        raise UsageError(f"{path} is a damaged gzip file: it is truncated") from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise UsageError(f"{path} is a damaged gzip file: {error}") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}") from None
