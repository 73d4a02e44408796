"""How a program is started so that its recorder is loaded first."""

import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from strbench.errors import UsageError

_MODULES = Path(__file__).parents[2]
_RECORDERS = _MODULES / "recorders"
INTERPRETERS = {".py": "python3", ".rb": "ruby"}


@dataclass(frozen=True)
class Launch:
    command: list[str]
    environment: dict[str, str]


def users_environment() -> dict[str, str]:
    """Without what the `strbench` launcher added for its own sake."""
    environment = dict(os.environ)
    entries = environment.pop("PYTHONPATH", "").split(os.pathsep)
    if Path(entries[0]).resolve() == _MODULES.resolve():
        del entries[0]
    if path := os.pathsep.join(entries):
        environment["PYTHONPATH"] = path
    return environment


def impersonal_environment() -> dict[str, str]:
    """So that a program of ours does the same work for every user."""
    personal = ("PYTHON", "RUBYOPT")
    plain = {name: value for name, value in os.environ.items() if not name.startswith(personal)}
    return plain | {
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
        "LC_ALL": "C.UTF-8",
        # As it loads, a library handles the paths of its own files, which name the user's folders.
        "STRBENCH_RECORDING_NO_LOADING": "1",
    }


def launch_of(command: Sequence[str], environment: Mapping[str, str]) -> Launch:
    """`command` starts with an interpreter, or with a script for the one that is on PATH."""
    first, *rest = command
    if interpreter := INTERPRETERS.get(Path(first).suffix.lower()):
        # A relative path that starts with a dash would be taken for an option.
        first, rest = interpreter, [f"./{first}" if first.startswith("-") else first, *rest]
    language = re.fullmatch(r"(python|ruby)[\d.]*t?", Path(first).name)
    if not language:
        raise UsageError(
            f"'{first}' cannot be recorded: the command must start with python3 or ruby, "
            "or with a .py or .rb script"
        )
    program = shutil.which(first) or (sys.executable if first == "python3" else None)
    if not program:
        raise UsageError(f"'{first}' is not installed, or is not a program that can be run")
    if language[1] == "ruby":
        return Launch([program, "-r", str(_RECORDERS / "ruby/record.rb"), *rest], dict(environment))

    path = [str(_RECORDERS / "python"), *filter(None, [environment.get("PYTHONPATH")])]
    # With random hashes, a set gives its strings in another order each time.
    fixed = {"PYTHONHASHSEED": "0", **environment, "PYTHONPATH": os.pathsep.join(path)}
    return Launch([program, *rest], fixed)
