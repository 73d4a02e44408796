"""The `strbench` command: runs a sub-command, and turns errors into exit statuses."""

import argparse
import importlib
import io
import os
import signal
import sys
from collections.abc import Sequence

from strbench.errors import UsageError
from strbench.host.interruption import Interrupted, stoppable
from strbench.terminal import guarded_output, visible

# The modules of strbench.commands, in the order of --help.
COMMANDS = (
    *("list", "doctor", "record", "run", "hunt", "report", "advise", "compare", "gate", "fleet"),
    *("claims", "census", "explain", "archive", "verify"),
)


def make_parser(names: Sequence[str] = COMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="strbench",
        description="Benchmarks how language runtimes represent strings and instance variables.",
        epilog="Exit status: 0 done, 1 a cell or a check failed, 2 bad usage or input, 3 a gate "
        "cannot tell.",
    )
    parsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name in names:
        module = importlib.import_module(f"strbench.commands.{name}")
        # An abbreviation that works today could become ambiguous in a later release.
        command = parsers.add_parser(
            name, help=module.__doc__, description=module.__doc__, allow_abbrev=False
        )
        module.configure(command)
        command.set_defaults(execute=module.execute)
    return parser


def main(argv: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    named = [name for name in argv[:1] if name in COMMANDS]
    try:
        with stoppable():
            arguments = make_parser(named or COMMANDS).parse_args(argv)
            with guarded_output():
                return int(arguments.execute(arguments))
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
    print(f"strbench: {visible(message)}", file=sys.stderr)
    return 2
