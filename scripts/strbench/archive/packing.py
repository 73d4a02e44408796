"""A .tar.gz whose bytes depend on its files alone: no times, no owners, and a fixed order."""

import gzip
import hashlib
import io
import shutil
import tarfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import IO, cast

from strbench.compression import PIECE_BYTES, open_contents
from strbench.errors import UsageError, blaming_memory

# Some tools take a time of 0 for a missing file. This is 1 January 2000.
_FIXED_TIME = 946_684_800
# Of the unpacked files together, which are held in memory.
MOST_BYTES = 1 << 30
_MOST_HEADER_BYTES = 1 << 20


@dataclass(frozen=True)
class Member:
    content: bytes
    executable: bool = False


# By path, with `/` between its parts.
Tree = Mapping[str, Member]


def checksums(tree: Tree) -> str:
    """As `sha256sum` prints them, and `sha256sum --check` reads them."""
    return "".join(
        f"{hashlib.sha256(tree[name].content).hexdigest()}  {name}\n" for name in sorted(tree)
    )


def tree_sha256(tree: Tree) -> str:
    return hashlib.sha256(checksums(tree).encode(errors="surrogateescape")).hexdigest()


def pack(tree: Tree, top: str) -> bytes:
    """The files go into one folder, named `top`."""
    packed = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w") as tar,
    ):
        for name, member in sorted(tree.items()):
            header = tarfile.TarInfo(f"{top}/{name}")
            header.size, header.mtime = len(member.content), _FIXED_TIME
            header.mode = 0o755 if member.executable else 0o644
            tar.addfile(header, io.BytesIO(member.content))
    return packed.getvalue()


class _Fence:
    """Stops tarfile soon after each file, since it holds a header whole, whatever its size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.allow(0)

    def allow(self, file_bytes: int) -> None:
        self._left = file_bytes + _MOST_HEADER_BYTES

    def read(self, size: int) -> bytes:
        self._left -= size
        if self._left < 0:
            raise ValueError("a file's header is too long")
        return self._file.read(size)


def unpack(path: Path) -> dict[str, Member]:
    """The files under the top folder. Nothing is written, so no name in it can do harm."""
    tree: dict[str, Member] = {}
    total = 0
    with (
        blaming_memory(path),
        # The headers count too, or empty files could fill the memory.
        open_contents(path, 2 * MOST_BYTES) as contents,
        tarfile.open(fileobj=cast(IO[bytes], fence := _Fence(contents)), mode="r|") as tar,
    ):
        for header in tar:
            fence.allow(header.size)
            if header.isdir():
                continue
            name = header.name.removeprefix("./").partition("/")[2]
            file = tar.extractfile(header) if header.isfile() else None
            if not file or not name or name in tree:
                raise ValueError(f"'{header.name}' is a link, a repeat or outside the top folder")
            if (total := total + header.size) > MOST_BYTES:
                raise UsageError(f"{path} unpacks to more than the limit of {MOST_BYTES >> 30} GiB")
            # One large read would be copied several times over inside tarfile.
            content = io.BytesIO()
            shutil.copyfileobj(file, content, PIECE_BYTES)
            tree[name] = Member(content.getvalue(), bool(header.mode & 0o100))
        # The compression's checksum comes at the end, which tar stops short of.
        while contents.read(PIECE_BYTES):
            pass
    return tree
