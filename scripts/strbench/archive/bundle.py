"""Writes and reads an archive. Unpacked, it is a result folder with the source inside."""

import contextlib
import hashlib
import io
import json
import os
import tarfile
from pathlib import Path

from strbench.archive.packing import MOST_BYTES, Member, Tree, checksums, pack, unpack
from strbench.archive.snapshot import KEPT_FILE, snapshot_of, source_sha256
from strbench.compression import check_size, open_contents
from strbench.errors import UsageError
from strbench.results.folder import (
    RUN_FILE,
    SAMPLES_FILE,
    add_samples,
    planned_in,
    read_folder,
    samples_path,
)
from strbench.results.measurements import Measurements
from strbench.results.programs import KEPT_FOLDER
from strbench.results.run import Run, Source

FORMAT = 1
FORMAT_FILE = "archive.json"
CHECKSUMS_FILE = "SHA256SUMS"
SUMMARY_FILE = "summary.csv"
SOURCE_FOLDER = "source/"
_TOP_FOLDER = "strbench-archive"
# Parsing takes many times a file's size. Each is over a hundred times what a default run writes.
_MOST_PARSED_BYTES = {FORMAT_FILE: 1 << 20, CHECKSUMS_FILE: 32 << 20, SUMMARY_FILE: 128 << 20}


def read_results(path: Path) -> Measurements:
    """Of a result folder or an archive. Raises UsageError if it is damaged."""
    if not path.is_file():
        return read_folder(path)
    tree = read_archive(path)
    if faults := checksum_faults(tree):
        raise UsageError(f"{path} is damaged: {faults[0]}")
    return measurements_in(tree, path)


def raw_data(folder: Path) -> dict[str, Member]:
    """Read once, so that a run that is still going cannot change it half-way."""
    read_folder(folder)
    with open_contents(samples_path(folder), MOST_BYTES) as file:
        samples = file.read()
    return {RUN_FILE: Member((folder / RUN_FILE).read_bytes()), SAMPLES_FILE: Member(samples)}


def kept_recordings(path: Path, run: Run) -> dict[str, bytes]:
    """Those that a result folder or an archive holds unchanged, by the program's name."""
    recordings = {each.name: each.recording for each in run.programs if each.recording}
    if path.is_file():
        held = {
            name: member.content
            for name, member in (read_archive(path) if recordings else {}).items()
        }
    else:
        held = {
            f"{KEPT_FOLDER}/{file.name}": file.read_bytes()
            for file in (path / KEPT_FOLDER).glob("*.rec")
        }
    return {
        name: content
        for name, recording in recordings.items()
        if (content := held.get(recording.kept_path))
        if hashlib.sha256(content).hexdigest() == recording.sha256
    }


def built_source(folder: Path, source: Source) -> Tree:
    """The folder's own copy or else this build's, and only if it is what the run recorded."""
    if not source.tree_sha256:
        raise UsageError(
            f"{folder} was measured by a worker with no snapshot of its source beside it, so the "
            "source is unknown. Build with `make build`, and run again"
        )
    places = [folder / KEPT_FILE]
    if worker := os.environ.get("STRBENCH_WORKER"):
        places.append(snapshot_of(Path(worker)))
    for place in filter(Path.is_file, places):
        with contextlib.suppress(UsageError):
            if source_sha256(tree := _unpacked(place)) == source.tree_sha256:
                return tree
    state = "is damaged or another run's" if places[0].exists() else "is missing"
    advice = f". Build commit {source.commit}, and archive with that" if source.clean else ""
    raise UsageError(f"{places[0]} {state}, and this strbench was built from other source{advice}")


def archive_bytes(data: Tree, summary: str, source: Tree) -> bytes:
    tree = {
        FORMAT_FILE: Member(f"{json.dumps({'format': FORMAT})}\n".encode()),
        **data,
        SUMMARY_FILE: Member(summary.encode(errors="replace")),
        **{SOURCE_FOLDER + name: member for name, member in source.items()},
    }
    tree[CHECKSUMS_FILE] = Member(checksums(tree).encode(errors="surrogateescape"))
    if sum(len(member.content) for member in tree.values()) > MOST_BYTES:
        raise UsageError(
            f"the archive would unpack to more than the limit of {MOST_BYTES >> 30} GiB"
        )
    return pack(tree, _TOP_FOLDER)


def read_archive(path: Path) -> Tree:
    """Raises UsageError unless it is an archive, of a format that this release reads."""
    tree = _unpacked(path)
    for name in filter(tree.__contains__, _MOST_PARSED_BYTES):
        check_size(path / name, len(tree[name].content), _MOST_PARSED_BYTES[name])
    try:
        number = int(json.loads(tree[FORMAT_FILE].content)["format"])
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
        raise UsageError(f"{path} is no strbench archive: it has no valid {FORMAT_FILE}") from None
    if number > FORMAT:
        raise UsageError(
            f"{path} is in format {number}, and this strbench reads up to format {FORMAT}. "
            "Use a newer release"
        )
    for name in (CHECKSUMS_FILE, RUN_FILE, SAMPLES_FILE, SUMMARY_FILE):
        if name not in tree:
            raise UsageError(f"{path} is damaged: it has no {name}")
    return tree


def checksum_faults(tree: Tree) -> list[str]:
    def by_name(lines: str) -> dict[str, str]:
        return {name: sha for sha, _, name in (line.partition("  ") for line in lines.splitlines())}

    listed = by_name(tree[CHECKSUMS_FILE].content.decode(errors="surrogateescape"))
    found = by_name(checksums({name: tree[name] for name in tree if name != CHECKSUMS_FILE}))
    return [
        *(f"{name} is missing" for name in listed if name not in found),
        *(f"{name} has no checksum" for name in found if name not in listed),
        *(f"{name} has changed" for name, sha in found.items() if listed.get(name, sha) != sha),
    ]


def source_in(tree: Tree) -> Tree:
    own = (name for name in tree if name.startswith(SOURCE_FOLDER))
    return {name.removeprefix(SOURCE_FOLDER): tree[name] for name in own}


def measurements_in(tree: Tree, origin: Path) -> Measurements:
    """`origin` is what an error names."""
    measurements = planned_in(tree[RUN_FILE].content, origin / RUN_FILE)
    add_samples(measurements, io.BytesIO(tree[SAMPLES_FILE].content), origin / SAMPLES_FILE)
    return measurements


def _unpacked(path: Path) -> Tree:
    try:
        return unpack(path)
    except (tarfile.TarError, ValueError) as error:
        raise UsageError(f"{path} is damaged, or is no strbench archive: {error}") from None
