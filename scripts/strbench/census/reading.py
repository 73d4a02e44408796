"""Takes the census of a file, whose format shows in its first bytes."""

import io
import mmap
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import IO

from strbench.census import hprof, ruby, text, v8
from strbench.census.dump import DumpError, Heap
from strbench.census.formats import HEAD_BYTES, dump_source, refuse_json
from strbench.census.record import Census, Source, load_census
from strbench.census.tally import Tally
from strbench.compression import PIECE_BYTES, check_unpacked_size, compression_of, open_contents
from strbench.errors import UsageError, blaming_memory, blaming_scratch
from strbench.inputs.decoding import BOM, decoded

MAX_BYTES = 32 << 30


def take_census(path: Path, encoding: str, *, as_text: bool = False) -> Census:
    def source_of(head: bytes) -> Source:
        if not as_text and (source := dump_source(path, head)):
            return source
        with decoded(io.BytesIO(head), path, encoding) as file:
            # The head may end inside a character.
            start = text.refuse_nuls(head.decode(file.encoding, "replace")).removeprefix(BOM)
        if not as_text:
            refuse_json(start, is_whole=len(head) < HEAD_BYTES)
        return "text"

    return _take(path, encoding, source_of)


def read_census(path: Path) -> Census:
    """Of a heap dump, or as `census --json` wrote it."""
    try:
        return load_census(path)
    except UsageError as error:
        not_a_census = error

    def source_of(head: bytes) -> Source:
        # A damaged census would pass for text, so text is refused.
        if source := dump_source(path, head):
            return source
        raise not_a_census

    return _take(path, "utf-8", source_of)


def _take(path: Path, encoding: str, source_of: Callable[[bytes], Source]) -> Census:
    tally = Tally()
    try:
        with blaming_memory(path), open_contents(path, MAX_BYTES) as contents:
            # Before the rest is unpacked, so that a file of the wrong kind is refused at once.
            source = source_of(contents.peek()[:HEAD_BYTES])
            heap = _read(source, contents, path, encoding, tally)
            census = tally.census(path.name.encode(errors="replace").decode(), source, heap)
    except DumpError as error:
        raise UsageError(f"{path} {error}") from None
    if census.strings == 0:
        raise UsageError(f"{path} holds no strings")
    return census


def _read(source: Source, contents: IO[bytes], path: Path, encoding: str, tally: Tally) -> Heap:
    if source in ("v8", "hprof"):
        data = _mapped(path, contents)
        return v8.read(data, tally) if source == "v8" else hprof.read(data, tally)
    check_unpacked_size(path, MAX_BYTES)
    if source == "ruby":
        return ruby.read(contents, tally)
    with decoded(contents, path, encoding) as lines:
        return text.read(lines, tally)


def _mapped(path: Path, contents: IO[bytes]) -> mmap.mmap:
    """A compressed file or a pipe first goes into a file that has no name."""
    if path.is_file():
        with path.open("rb") as file:
            if not compression_of(file):
                return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    with blaming_scratch(f"a copy of {path}"), tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(contents, copy, PIECE_BYTES)
        copy.flush()
        return mmap.mmap(copy.fileno(), 0, access=mmap.ACCESS_READ)
