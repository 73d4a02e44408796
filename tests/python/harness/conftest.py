import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def programs():
    folder = Path(os.environ.get("STRBENCH_BIN", Path(__file__).parents[3] / "build/bin"))
    assert (folder / "strbench").exists(), "run these tests with `make test-worker`"
    return folder


@pytest.fixture(scope="session")
def start(programs):
    def start_command(*arguments, worker="strbench-worker", **options):
        return subprocess.Popen(
            [programs / "strbench", *map(str, arguments)],
            env=os.environ | {"STRBENCH_WORKER": str(programs / worker)},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            **options,
        )

    return start_command


@pytest.fixture(scope="session")
def strbench(start):
    """Runs the real command to its end, and checks its exit status."""

    def run_command(*arguments, status=0, **options):
        process = start(*arguments, **options)
        output = "".join(process.communicate())
        assert "Traceback" not in output
        assert process.returncode == status, output
        return output

    return run_command
