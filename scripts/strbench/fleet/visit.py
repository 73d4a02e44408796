"""One job of GNU parallel: for each visit in a file, send the parcel, run it and fetch the result.

A result is put in place by its own job, so nothing that befalls another host can lose it.
"""

import json
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zlib
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from strbench.archive.packing import unpack
from strbench.errors import UsageError
from strbench.fleet.hosts import Host
from strbench.results.codec import decode
from strbench.results.folder import read_folder

# ssh takes the first value that it is given, so the user's own options override these.
_SSH_OPTIONS = (
    *("-T", "-o", "BatchMode=yes", "-o", "ConnectTimeout=30"),
    *("-o", "ServerAliveInterval=60", "-o", "ServerAliveCountMax=5"),
)
_LINES_QUOTED = 4


@dataclass(frozen=True)
class Visit:
    host: Host
    # On the host. The first is this visit's alone, and holds the others.
    home: str
    script: str
    result: str
    # On this machine.
    parcel: str
    log: str
    run: str
    partial_run: str


class _Failure(Exception):
    """Its text says at which step."""


def main(job_file: str) -> int:
    visits = decode(list[Visit], json.loads(Path(job_file).read_bytes()))
    failures = sum(not _attempt(visit) for visit in visits)
    return 1 if failures else 0


def _attempt(visit: Visit) -> bool:
    path = Path(visit.log)
    path.parent.mkdir(exist_ok=True)
    with path.open("a+b", buffering=0) as log:
        start = log.tell()
        try:
            _carry_out(visit, log)
        except (_Failure, OSError) as error:
            log.seek(start)
            lines = log.read().decode(errors="replace").strip().splitlines()[-_LINES_QUOTED:]
            log.write(f"strbench: {error}\n".encode(errors="replace"))
            _tell(visit, f"FAILED: {error}", *lines)
            return False
    _tell(visit, f"fetched {visit.run}")
    return True


def _carry_out(visit: Visit, log: BinaryIO) -> None:
    home = shlex.quote(visit.home)
    with Path(visit.parcel).open("rb") as parcel:
        if _call(visit.host, f"mkdir -p {home} && tar -xzf - -C {home}", parcel, log, log):
            raise _Failure("the source could not be sent")
    _tell(visit, f"building and running; see {visit.log}")
    status = _call(visit.host, f"exec sh {shlex.quote(visit.script)}", subprocess.PIPE, log, log)

    # A run with a failed cell fails `make` too, and is still a result.
    if not _fetch(visit, log, expected=status == 0):
        raise _Failure("`make bench` failed, or the connection was lost")
    _call(visit.host, f"rm -rf {home}", subprocess.DEVNULL, log, log)


def _fetch(visit: Visit, log: BinaryIO, *, expected: bool) -> bool:
    """Whether there was a whole run. One that stopped early is kept apart."""
    result = PurePosixPath(visit.result)
    # Without the variable, the tar of macOS adds a file of attributes for each file.
    tar = ["env", "COPYFILE_DISABLE=1", "tar", "-czf", "-", "-C", str(result.parent), result.name]
    # Beside its place, so that it arrives there whole or not at all.
    with tempfile.TemporaryDirectory(prefix=".fetch-", dir=Path(visit.log).parent) as scratch:
        packed, folder = Path(scratch, "result.tar.gz"), Path(scratch, "result")
        with packed.open("wb") as file:
            complaints = log if expected else subprocess.DEVNULL
            status = _call(visit.host, shlex.join(tar), subprocess.DEVNULL, file, complaints)
        try:
            if status:
                raise ValueError(f"ssh or tar ended with status {status}")
            _extract(packed, folder)
            partial = read_folder(folder).partial
        except (ValueError, EOFError, OSError, zlib.error, tarfile.TarError, UsageError) as error:
            if expected:
                raise _Failure(f"the result is on the host, but did not arrive: {error}") from None
            return False
        shutil.rmtree(visit.partial_run, ignore_errors=True)
        place = Path(visit.partial_run if partial else visit.run)
        place.parent.mkdir(exist_ok=True)
        folder.rename(place)
    if partial:
        raise _Failure(f"the run stopped early; its samples are in {place}")
    return True


def _extract(packed: Path, folder: Path) -> None:
    for name, member in unpack(packed).items():
        if not (folder / name).resolve().is_relative_to(folder.resolve()):
            raise ValueError(f"'{name}' is outside the folder")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(member.content)


def _call(
    host: Host, command: str, stdin: BinaryIO | int, stdout: BinaryIO, stderr: BinaryIO | int
) -> int:
    """Runs a shell command in the host's home folder. A pipe for `stdin` is held open and empty."""
    local = not host.ssh
    program = ["sh", "-c"] if local else [*host.ssh, *_SSH_OPTIONS, "--", host.destination]
    with subprocess.Popen(
        [*program, command],
        stdin=stdin,
        stdout=stdout,
        stderr=stderr,
        cwd=Path.home() if local else None,
        start_new_session=local,
    ) as process:
        return process.wait()


def _tell(visit: Visit, news: str, *details: str) -> None:
    lines = [f"{visit.host.title}: {news}", *(f"    {line}" for line in details)]
    # A host's output must not reach the terminal as escape sequences.
    text = "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)
    sys.stdout.buffer.write(f"{text}\n".encode())
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
