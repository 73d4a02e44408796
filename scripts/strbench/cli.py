"""The `strbench` command: finds the sub-command, and turns errors into exit statuses."""

import argparse
import importlib
import io
import os
import pkgutil
import signal
import sys

from strbench import commands
from strbench.errors import UsageError
from strbench.running.interruption import Interrupted, raise_on_stop_signals

_MODULES = [
    importlib.import_module(found.name)
    for found in pkgutil.iter_modules(commands.__path__, "strbench.commands.")
]
# A command is a module with `configure` and `execute`.
_COMMANDS = {m.__name__.rpartition(".")[2]: m for m in _MODULES if hasattr(m, "execute")}


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="strbench",
        description="Benchmarks how language runtimes represent strings and instance variables.",
        epilog="Exit status: 0 done, 1 a cell failed, 2 bad usage or input.",
    )
    parsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in _COMMANDS.items():
        # An abbreviation that works today could become ambiguous in a later release.
        command = parsers.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.configure(command)
    return parser


def main(argv: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    arguments = make_parser().parse_args(argv)
    raise_on_stop_signals()
    try:
        return int(_COMMANDS[arguments.command].execute(arguments))
    except Interrupted as interruption:
        return interruption.status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except UsageError as error:
        message = str(error)
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory"
    print(f"strbench: {message}", file=sys.stderr)
    return 2
