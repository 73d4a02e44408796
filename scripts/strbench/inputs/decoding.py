"""Turns a user's file into text."""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TextIO

from strbench.compression import GZIP_MAGIC as GZIP_MAGIC  # Released under these names.
from strbench.compression import PIECE_BYTES, check_unpacked_size, open_contents
from strbench.compression import check_size as check_size
from strbench.errors import UsageError

BOM = "\ufeff"
_HEAD_LENGTH = 4096
_MOST_STRAY_NULS = 3
_MOST_SETTINGS_BYTES = 1 << 20


def read_settings(path: Path) -> str:
    """A file that is written by hand: small, UTF-8, and with no option for another encoding."""
    data = io.BytesIO()
    copy_contents(path, data, _MOST_SETTINGS_BYTES, unpack=False)
    try:
        return data.getvalue().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text. Save it as UTF-8") from None


def copy_contents(path: Path, target: IO[bytes], limit: int, *, unpack: bool) -> None:
    with open_contents(path, limit, unpack=unpack) as file:
        shutil.copyfileobj(file, target)


def read_text(path: Path, encoding: str, limit: int, *, unpack: bool = False) -> str:
    return "".join(text_pieces(path, encoding, limit, unpack=unpack))


def text_pieces(path: Path, encoding: str, limit: int, *, unpack: bool) -> Iterator[str]:
    """Without a leading BOM, and with every line end as \\n."""
    if unpack:
        check_unpacked_size(path, limit)
    with open_contents(path, limit, unpack=unpack) as file, decoded(file, path, encoding) as text:
        head = text.read(_HEAD_LENGTH)
        # UTF-16 has a NUL for each line end, and a tar header is mostly NULs. A stray one is text.
        if head.count("\0") > min(max(head.count("\n") - 1, 0), _MOST_STRAY_NULS):
            raise UsageError(
                f"{path} holds NUL characters, so it is not {encoding} text. If it is UTF-16, say "
                "so with --encoding utf-16le or utf-16be. If it is a tar file, unpack it"
            )
        yield head.removeprefix(BOM)
        while piece := text.read(PIECE_BYTES):
            yield piece


@contextmanager
def decoded(file: IO[bytes], path: Path, encoding: str) -> Iterator[TextIO]:
    """The text of a file, which it closes. A bad byte is reported with its offset."""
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
