"""Hands the hosts to GNU parallel, one job for each.

parallel sees only the numbers of job files. Its own remote mode would put logins and arguments
through a shell, and would need Perl and rsync on every host.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path, PurePosixPath

from strbench.archive.packing import Tree
from strbench.errors import UsageError, blaming_scratch
from strbench.fleet import parcel, visit
from strbench.fleet.folder import FleetFolder
from strbench.fleet.hosts import Host
from strbench.fleet.order import Order
from strbench.host import system
from strbench.results.codec import encode

_JOB = 'exec "$STRBENCH_PYTHON" -P -m ' + visit.__name__ + ' "$STRBENCH_JOBS"/{}.json'


def check_programs(hosts: list[Host]) -> None:
    # moreutils has another program of this name.
    if "GNU parallel" not in (system.ask("parallel", "--plain", "--version") or ""):
        raise UsageError("fleet needs GNU parallel: install the package `parallel`")
    for program in {host.ssh[0] for host in hosts if host.ssh}:
        if not shutil.which(program):
            raise UsageError(f"fleet needs {program}: install OpenSSH's client")


def dispatch(
    hosts: list[Host], source: Tree, order: Order, folder: FleetFolder, remote: str, at_once: int
) -> None:
    """Returns when every host has finished or failed. `at_once` is 0 for all together."""
    with tempfile.TemporaryDirectory(prefix="strbench-") as scratch:
        # Lines with one login take turns, or each would disturb the other's timing.
        jobs: dict[str, list[visit.Visit]] = {}
        for host in hosts:
            packed = Path(scratch, f"{folder.key(host)}.tar.gz")
            with blaming_scratch("the source for a host"):
                packed.write_bytes(parcel.pack_parcel(source, host, order))
            home = _remote_path(remote) / folder.key(host)
            work = home / parcel.work_folder(source, host)
            there = (home, work / parcel.SCRIPT_FILE, work / parcel.result_folder(order))
            here = (packed, folder.log_of(host), folder.run_of(host), folder.partial_run_of(host))
            # The prefix keeps a name that starts with a dash from being an option.
            paths = [str(path) if path.is_absolute() else f"./{path}" for path in there]
            jobs.setdefault(host.login, []).append(visit.Visit(host, *paths, *map(str, here)))
        for number, visits in enumerate(jobs.values()):
            Path(scratch, f"{number}.json").write_text(encode(visits))
        _run_parallel(len(jobs), scratch, at_once)


def _remote_path(folder: str) -> PurePosixPath:
    """A relative path starts at the home folder, where ssh puts us."""
    return PurePosixPath(f"{folder}/".removeprefix("~/"))


def _run_parallel(jobs: int, scratch: str, at_once: int) -> None:
    environment = os.environ | {
        "PARALLEL_SHELL": "/bin/sh",
        "PYTHONPATH": os.pathsep.join(sys.path),
        "STRBENCH_PYTHON": sys.executable,
        "STRBENCH_JOBS": scratch,
    }
    options = ["--plain", "--line-buffer", f"--jobs={at_once or jobs}"]
    command = ["parallel", *options, _JOB, ":::", *map(str, range(jobs))]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment) as process:
        try:
            process.wait()
        finally:
            # It ends its jobs, and their connections end the runs.
            process.terminate()
            process.wait()
