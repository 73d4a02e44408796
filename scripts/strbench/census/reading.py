"""Takes the census of a file, whose format shows in its first bytes."""

import codecs
import mmap
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from strbench.census import hprof, ruby, text, v8
from strbench.census.dump import DumpError, Heap, truncated
from strbench.census.record import Census, Source, load_census
from strbench.census.tally import Tally
from strbench.errors import UsageError
from strbench.inputs.decoding import GZIP_MAGIC, check_size, copy_contents, decoded

MAX_BYTES = 32 << 30

_HEAD_BYTES = 4096
# How each dump starts, leaving out white space.
_STARTS: dict[bytes, Source] = {
    b"JAVAPROFILE1.0": "hprof",
    b'{"snapshot":': "v8",
    b'{"type":"ROOT"': "ruby",
    b'{"address":"0x': "ruby",
}
# Such a file would otherwise pass for text, and give a census of its own lines.
_TRACES_OF_A_DUMP = re.compile(rb'"(address|references)":\[?"0x[0-9a-f]{6,16}"|"node_fields":\[')
_DUMP_SUFFIXES = {".hprof", ".heapsnapshot"}


def take_census(path: Path, encoding: str) -> Census:
    tally = Tally()
    try:
        with _unpacked(path) as file:
            source = _source(path, file.read(_HEAD_BYTES))
            file.seek(0)
            heap = _read(source, file, path, encoding, tally)
    except DumpError as error:
        raise UsageError(f"{path} {error}") from None
    census = tally.census(path.name.encode(errors="replace").decode(), source, heap)
    if census.strings == 0:
        raise UsageError(f"{path} holds no strings")
    return census


def read_census(path: Path) -> Census:
    """Of a heap dump, or as `census --json` wrote it."""
    try:
        return load_census(path)
    except UsageError:
        # Any file at all is text in Latin-1, a damaged census included, so text is refused.
        census = take_census(path, "latin-1")
        if census.source == "text":
            raise
        return census


@contextmanager
def _unpacked(path: Path) -> Iterator[IO[bytes]]:
    """The readers seek, so a gzip file or a pipe goes into a file that has no name."""
    if path.is_file():
        check_size(path, path.stat().st_size, MAX_BYTES)
        with path.open("rb") as file:
            if not file.peek().startswith(GZIP_MAGIC):
                yield file
                return
    with tempfile.TemporaryFile() as copy:
        copy_contents(path, copy, MAX_BYTES, unpack=True)
        copy.seek(0)
        yield copy


def _source(path: Path, head: bytes) -> Source:
    start = re.sub(rb"\s", b"", head.removeprefix(codecs.BOM_UTF8))
    for known, source in _STARTS.items():
        if start.startswith(known):
            return source
        if len(start) > 1 and known.startswith(start):
            raise truncated("it ends inside its header")
    if _TRACES_OF_A_DUMP.search(start.replace(b"\0", b"")):
        raise DumpError("is a heap dump that was edited or re-encoded. Use it as it was written")
    if _DUMP_SUFFIXES.intersection(path.suffixes[-2:]) and path.suffix != ".txt":
        if len(start) <= 1:
            raise truncated("it ends before its header")
        raise DumpError("is named like a heap dump, but does not start like one")
    return "text"


def _read(source: Source, file: IO[bytes], path: Path, encoding: str, tally: Tally) -> Heap:
    if source == "text":
        with decoded(file, path, encoding) as lines:
            return text.read(lines, tally)
    if source == "ruby":
        return ruby.read(file, tally)
    data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return v8.read(data, tally) if source == "v8" else hprof.read(data, tally)
