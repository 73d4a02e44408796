"""Make the same run on several machines over ssh, and compare them."""

import argparse
import datetime
import shlex
import sys
from dataclasses import replace
from pathlib import Path

from strbench.commands import run_options
from strbench.commands.compare import compare_and_print
from strbench.comparison.names import distinct_names
from strbench.errors import UsageError
from strbench.fleet import dispatch, parcel
from strbench.fleet.folder import claim_fleet_folder
from strbench.fleet.hosts import Host, parse_variable, read_hosts, select_hosts
from strbench.fleet.order import Order, make_order
from strbench.results.folder import read_folder
from strbench.results.writer import make_numbered_folder
from strbench.running.worker import Worker
from strbench.terminal import counted


def configure(parser: argparse.ArgumentParser) -> None:
    # A few of run's options get another meaning below.
    parser.conflict_handler = "resolve"
    fleet = parser.add_argument_group("where to run")
    run_options.add_options(parser)
    fleet.add_argument(
        "--hosts",
        metavar="FILE",
        type=Path,
        required=True,
        help="a line for each: [ssh OPTION...] [USER@]HOST[:PORT] [label=TEXT] [NAME=VALUE]...",
    )
    fleet.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        help="a new folder (default: results/fleet-DATE-N), or an earlier one to retry the hosts "
        "that have no result in it",
    )
    fleet.add_argument(
        "--only",
        metavar="HOST",
        action="append",
        default=[],
        help="contact only this host or label; can be repeated",
    )
    fleet.add_argument(
        "--make",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        type=_variable,
        help="DEPS, JOBS, CXX or CMAKE_ARGS, for the hosts whose lines do not set it",
    )
    fleet.add_argument(
        "--at-once", metavar="N", type=count, default=0, help="hosts at a time (default: all)"
    )
    fleet.add_argument(
        "--remote-dir",
        metavar="DIR",
        default=".cache/strbench/fleet",
        help="where each host builds, from its home folder (default: %(default)s)",
    )
    fleet.add_argument(
        "--dry-run", action="store_true", help="print each host's command, and contact none"
    )
    fleet.add_argument("--label", help=argparse.SUPPRESS)


def execute(arguments: argparse.Namespace) -> int:
    if arguments.label is not None:
        raise UsageError(
            "a label belongs to one host: put label=TEXT on its line of the hosts file"
        )
    hosts = [
        replace(host, variables=dict(arguments.make) | host.variables)
        for host in read_hosts(arguments.hosts)
    ]
    chosen = select_hosts(hosts, arguments.only)
    order = _order(arguments)
    if arguments.dry_run:
        for host in chosen:
            print(f"{host.title}: {shlex.join(parcel.make_command(host, order))}")
        return 0
    dispatch.check_programs(chosen)
    source = parcel.read_source(Worker.from_environment().path)

    today = datetime.datetime.now(datetime.UTC).date()
    out = arguments.out or make_numbered_folder(Path("results", f"fleet-{today}"))
    retry = ["strbench", *sys.argv[1:], *([] if arguments.out else ["--out", str(out)])]
    with claim_fleet_folder(out, order) as folder:

        def missing(among: list[Host]) -> list[Host]:
            return [host for host in among if not folder.run_of(host).exists()]

        print(f"{counted(len(missing(chosen)), 'host')} to run, of {len(hosts)}, into {out}")
        try:
            if due := missing(chosen):
                dispatch.dispatch(
                    due, source, order, folder, arguments.remote_dir, arguments.at_once
                )
            runs = [(h, folder.run_of(h)) for h in hosts if h not in missing(hosts)]
            all_ok = _compare(runs, folder.comparison)
        finally:
            for host in missing(hosts):
                log = folder.log_of(host)
                print(f"No result from {host.title}: {log if log.exists() else 'not tried'}")
            if missing(chosen):
                print(f"To retry, keeping the other results: {shlex.join(retry)}")
        return 0 if all_ok and not missing(chosen) else 1


def _order(arguments: argparse.Namespace) -> Order:
    run_options.parse_settings(arguments.set)
    run_parser = argparse.ArgumentParser()
    run_options.add_options(run_parser)
    return make_order(arguments, run_parser)


def _compare(runs: list[tuple[Host, Path]], out: Path) -> bool:
    """Returns whether no cell failed."""
    results = [read_folder(folder) for _, folder in runs]
    # A host's name is private, so one without a label goes by its CPU.
    cpus = [result.run.machine.full_name for result in results]
    labels = distinct_names([host.label for host, _ in runs], cpus)
    print()
    for label, (_, folder) in zip(labels, runs, strict=True):
        print(f"{label} is {folder}")
    try:
        if len(set(labels)) > 1:
            compare_and_print([folder for _, folder in runs], labels, out)
        else:
            print("There is no comparison, which needs results from two machines or labels.")
    except UsageError as error:
        raise UsageError(f"the results are kept, but `strbench compare` says: {error}") from None
    return not any(result.failed for result in results)


def _variable(setting: str) -> tuple[str, str]:
    try:
        return parse_variable(setting)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)
