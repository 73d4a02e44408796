"""Turns a user's file into text."""

import gzip
import io
import zlib
from pathlib import Path

from strbench.errors import UsageError

_GZIP_MAGIC = b"\x1f\x8b"


def read_text(path: Path, encoding: str, limit: int, *, unpack: bool = False) -> str:
    """Without a leading BOM, and with every line end as \\n."""
    data = _read_bytes(path, limit, unpack)
    try:
        return io.TextIOWrapper(io.BytesIO(data), encoding).read().removeprefix("\ufeff")
    except LookupError:
        raise UsageError(f"--encoding: '{encoding}' is not a text encoding") from None
    except UnicodeError as error:
        where = f" at byte {error.start}" if isinstance(error, UnicodeDecodeError) else ""
        raise UsageError(
            f"{path} is not {encoding}{where}. Name its encoding with --encoding"
        ) from None


def _read_bytes(path: Path, limit: int, unpack: bool) -> bytes:
    too_large = UsageError(f"{path} holds more than the limit of {limit >> 20} MiB")
    try:
        if path.stat().st_size > limit:
            raise too_large
        with path.open("rb") as file:
            packed = unpack and file.peek().startswith(_GZIP_MAGIC)
            data = (gzip.GzipFile(fileobj=file) if packed else file).read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UsageError(f"{path} is a damaged gzip file: {error}") from None
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror}") from None
    if len(data) > limit:
        raise too_large
    return data
