"""Starts the recorder, and then steps aside. `strbench record` puts this folder on PYTHONPATH."""

import os
import sys


def _start() -> None:
    descriptor = os.environ.pop("STRBENCH_RECORDING_FD", None)
    limit = os.environ.pop("STRBENCH_RECORDING_LIMIT", None)
    no_loading = os.environ.pop("STRBENCH_RECORDING_NO_LOADING", None)
    if descriptor is None:
        _leave_the_path()
        return
    if sys.version_info < (3, 11):  # noqa: UP036 (the user chooses the interpreter)
        print("strbench: recording needs Python 3.11 or later", file=sys.stderr, flush=True)
        os._exit(2)

    loaded = set(sys.modules)
    from _strbench_recorder import loading, tape

    # The program may have modules of the same names. Also, Python empties what is in sys.modules
    # as it shuts down, while a destructor in rewritten code can still call the recorder.
    # _sre stays: imported again, it would have new types, and no match would be recognised.
    for name in set(sys.modules) - loaded - {"_sre"}:
        del sys.modules[name]
    _leave_the_path()
    tape.begin(int(descriptor), int(limit) if limit else sys.maxsize)
    loading.install()
    if no_loading:
        loading.leave_imports_out()


def _leave_the_path() -> None:
    folder = os.path.dirname(__file__)
    sys.path[:] = [entry for entry in sys.path if entry != folder]
    entries = os.environ.pop("PYTHONPATH", folder).split(os.pathsep)
    if others := [entry for entry in entries if os.path.abspath(entry) != folder]:
        os.environ["PYTHONPATH"] = os.pathsep.join(others)


_start()
# Now the user's own. If there is none, `site` takes the ImportError as it would without us.
del sys.modules["sitecustomize"]
__import__("sitecustomize")
