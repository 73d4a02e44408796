"""Every call that depends on the operating system. A facility that is missing gives None."""

import contextlib
import ctypes
import fcntl
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

_PR_SET_PDEATHSIG = 1
# Not under TMPDIR, which a batch scheduler sets apart for each job.
_TIMING_MARK = Path("/tmp/strbench.lock")
_libc = ctypes.CDLL(None)


def limit_memory_of(process: int, most_bytes: int) -> None:
    if hasattr(resource, "prlimit"):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            resource.prlimit(process, resource.RLIMIT_DATA, (most_bytes, most_bytes))


def read_fact(path: str | Path) -> str | None:
    try:
        return Path(path).read_text(errors="replace").strip()
    except OSError:
        return None


def read_table(path: str) -> dict[str, str]:
    """The `key: value` lines of a file such as /proc/meminfo."""
    return parse_table(read_fact(path) or "")


def parse_table(text: str) -> dict[str, str]:
    rows = (line.partition(":") for line in text.splitlines())
    return {key.strip(): value.strip() for key, _, value in rows}


def ask(*command: str) -> str | None:
    """What a program prints, if it is installed."""
    if not shutil.which(command[0]):
        return None
    environment = os.environ | {"LC_ALL": "C"}
    done = subprocess.run(command, capture_output=True, errors="replace", env=environment)
    return done.stdout.strip() or None


def allowed_cpus() -> list[int]:
    """Empty where a process cannot be pinned."""
    return sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


@contextlib.contextmanager
def pinning(thread: int, cpu: int) -> Iterator[None]:
    """Holds one thread of any process to a CPU, and then gives it this process's CPUs again."""

    def allow(cpus: list[int]) -> None:
        with contextlib.suppress(ProcessLookupError):
            os.sched_setaffinity(thread, cpus)

    allow([cpu])
    try:
        yield
    finally:
        allow(allowed_cpus())


def total_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


def available_memory() -> int:
    """The least of what the machine has free and what a container or a batch job may use."""
    free = read_table("/proc/meminfo").get("MemAvailable")
    limits = [int(free.split()[0]) * 1024 if free else total_memory() // 2]
    for folder in _cgroup_folders():
        found = read_fact(folder / "memory.max") or read_fact(folder / "memory.limit_in_bytes")
        if found and found.isdigit():
            limits.append(int(found))
    return min(limits)


def cpu_quota(root: Path = Path("/")) -> float | None:
    """How many CPUs' worth of time a container or a batch job may use."""
    quotas = []
    for folder in _cgroup_folders(root):
        older = (read_fact(folder / f"cpu.cfs_{name}_us") or "" for name in ("quota", "period"))
        quota, _, period = (read_fact(folder / "cpu.max") or " ".join(older)).partition(" ")
        if quota.isdigit() and period.isdigit():
            quotas.append(int(quota) / int(period))
    return min(quotas, default=None)


def _cgroup_folders(root: Path = Path("/")) -> Iterator[Path]:
    """Of this process's control groups, of either version, and of all those above them."""
    for line in (read_fact(root / "proc/self/cgroup") or "").splitlines():
        _, controller, group = line.split(":", 2)
        for folder in (Path(group), *Path(group).parents):
            yield root / f"sys/fs/cgroup/{controller}{folder}"


def scratch_file() -> BinaryIO:
    """In memory where possible, so that a full disk cannot cut a worker's output short."""
    if hasattr(os, "memfd_create"):
        return os.fdopen(os.memfd_create("strbench"), "w+b")
    return tempfile.TemporaryFile()


def bind_to_parent() -> None:
    """For a child, before it becomes a runtime: die with the parent, and leave no core file."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        _libc.prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))


def try_lock(descriptor: int) -> bool:
    """False if another process holds the lock. It lasts until the descriptor is closed."""
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except OSError:
        pass  # Some network file systems have no locks.
    return True


@contextlib.contextmanager
def announce_timing(path: Path = _TIMING_MARK) -> Iterator[Callable[[], bool]]:
    """Marks this machine as in use for timing. Yields a test for another run's mark."""
    with contextlib.suppress(OSError):
        path.touch(exist_ok=False)
        path.chmod(0o444)
    if not os.access(path, os.R_OK):
        yield lambda: False
        return
    with path.open("rb") as mark:

        def has_company() -> bool:
            alone = try_lock(mark.fileno())
            with contextlib.suppress(OSError):
                fcntl.flock(mark, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return not alone

        has_company()
        yield has_company


def without_folders(text: str) -> str:
    """Results are published, and a path can give away a user's name."""
    return re.sub(r"(?:(?<![\w./])|(?<=-[IL]))/(?:[^\s/]+/)+", "", text)
