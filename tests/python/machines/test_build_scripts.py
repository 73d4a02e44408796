"""scripts/tasks/jobs.sh and apt.sh, on made-up systems."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

TASKS = Path(__file__).parents[3] / "scripts/tasks"
GIB = 1 << 30
UBUNTU_22 = {"cmake": "3.22.1-1ubuntu1", "g++": "4:11.2.0-1ubuntu1", "python3": "3.10.6-1~22.04"}
DEBIAN_12 = {"cmake": "3.25.1-1", "g++": "4:12.2.0-3", "python3": "3.11.2-1+b1"}
needs_dpkg = pytest.mark.skipif(not shutil.which("dpkg"), reason="dpkg is not installed")


def run(folder, programs, *command):
    """With these shell scripts in place of the system's programs."""
    for name, body in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{body}\n")
        (folder / name).chmod(0o755)
    environment = os.environ | {"PATH": f"{folder}:{os.environ['PATH']}", "OMP_NUM_THREADS": "1"}
    return subprocess.run(
        command, cwd=folder, env=environment, capture_output=True, text=True, check=False
    )


@pytest.mark.skipif(not shutil.which("taskset"), reason="taskset is not installed")
def test_jobs_are_the_allowed_cpus(tmp_path):
    allowed = sorted(os.sched_getaffinity(0))
    for cpus in (allowed[:1], allowed):
        listed = ",".join(map(str, cpus))
        done = run(tmp_path, {}, "taskset", "-c", listed, TASKS / "jobs.sh", tmp_path)
        assert int(done.stdout) == len(cpus)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"sys/fs/cgroup/job/memory.max": "max", "sys/fs/cgroup/job/cpu.max": "max 100000"}, 128),
        ({"proc/meminfo": "MemTotal: 99999999 kB\nMemAvailable: 6291456 kB"}, 4),
        ({"proc/meminfo": "MemAvailable: 1000 kB"}, 1),
        ({"sys/fs/cgroup/job/memory.max": 12 * GIB}, 8),
        ({"sys/fs/cgroup/memory/memory.limit_in_bytes": 3 * GIB}, 2),
        ({"sys/fs/cgroup/cpu.max": "300000 100000"}, 3),
        ({"sys/fs/cgroup/cpu/cpu.cfs_quota_us": -1, "sys/fs/cgroup/cpu/cpu.cfs_period_us": 9}, 128),
    ],
)
def test_jobs_fit_the_memory_and_the_quota(tmp_path, files, expected):
    groups = {"proc/self/cgroup": "5:memory:/docker/1f\n4:cpu:/\n0::/job/step"}
    for name, text in (groups | files).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    done = run(tmp_path, {"nproc": "echo 128", "sysctl": "false"}, TASKS / "jobs.sh", tmp_path)
    assert int(done.stdout) == expected


def bare_system(versions, has_lists=True):
    """Nothing is installed, and apt-get writes down what it is asked to do."""
    offers = "".join(f"{name}) echo '  Candidate: {v}' ;; " for name, v in versions.items())
    return {
        "dpkg-query": "false",
        "apt-cache": f"{'' if has_lists else '[ -f asked ] && '}case $2 in {offers} esac",
        "apt-get": 'echo "$1" >>asked',
        "sudo": '"$@"',
    }


@needs_dpkg
@pytest.mark.parametrize(("versions", "choice"), [(UBUNTU_22, "conda"), (DEBIAN_12, "apt")])
def test_apt_is_chosen_only_if_its_packages_are_new_enough(tmp_path, versions, choice):
    done = run(tmp_path, bare_system(versions), TASKS / "apt.sh", "--choose")
    assert done.stdout.split() == [choice]


@needs_dpkg
@pytest.mark.parametrize("has_lists", [True, False])
def test_old_packages_are_refused_before_any_is_installed(tmp_path, has_lists):
    done = run(tmp_path, bare_system(UBUNTU_22, has_lists), TASKS / "apt.sh")
    assert done.returncode == 1
    for words in ("cmake is 3.22.1, and 3.25", "g++ is 11.2.0, and 12", "DEPS=conda"):
        assert words in done.stderr
    asked = tmp_path / "asked"
    assert not asked.exists() if has_lists else asked.read_text().split() == ["update"]


@needs_dpkg
def test_new_enough_packages_are_installed(tmp_path):
    assert run(tmp_path, bare_system(DEBIAN_12), TASKS / "apt.sh").returncode == 0
    assert (tmp_path / "asked").read_text().split() == ["update", "install"]
