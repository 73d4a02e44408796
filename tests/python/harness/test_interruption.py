"""A stop signal gives its status and no traceback, wherever it lands."""

import os
import signal
import subprocess
import sys

import pytest

# Stands in for a module that the command imports, and signals from within that import.
MODULES = {
    "before the handlers": ("argparse", "stop()"),
    "in a library that raises its own error": (
        "rich",
        "try: stop()\nexcept BaseException: raise ImportError('broken')",
    ),
    "in a finaliser": (
        "rich",
        "class Dying:\n  def __del__(self): stop()\nDying()\nimport time; time.sleep(600)",
    ),
}


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("moment", MODULES)
def test_a_signal_during_start_up(tmp_path, moment, stop):
    name, body = MODULES[moment]
    preamble = f"import signal\ndef stop(): signal.raise_signal({stop.value})\n"
    (tmp_path / f"{name}.py").write_text(preamble + body)
    done = subprocess.run(
        [sys.executable, "-m", "strbench", "run", "--dry-run"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),
        capture_output=True,
        timeout=60,
    )
    # A shell gives 128 + n for both.
    assert (done.returncode in (128 + stop, -stop), done.stderr) == (True, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only GNU env can block a signal")
def test_ctrl_c_while_python_itself_starts(start, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    process = start("list")
    assert (process.communicate()[1], process.returncode) == ("", -signal.SIGINT)
