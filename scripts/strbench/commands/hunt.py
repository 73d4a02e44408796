"""Search for the small programs on which a string does worst against its rivals."""

import argparse
import fnmatch
import json
import sys
import tempfile
import time
from pathlib import Path
from typing import TYPE_CHECKING

from strbench.commands.run_options import between
from strbench.errors import UsageError, unknown_name
from strbench.host import system
from strbench.host.machine import describe_machine
from strbench.planning.profiles import PROFILES
from strbench.results.catalogue import Catalogue
from strbench.results.writer import claim_folder
from strbench.running.bench import Bench
from strbench.running.progress import progress_on
from strbench.running.worker import Worker
from strbench.runtimes.discovery import Finder, Launcher
from strbench.runtimes.languages import models_of
from strbench.terminal import make_console, print_table

if TYPE_CHECKING:
    from strbench.hunting.hunt import Hunt

# Many times what any candidate's strings hold, so that only a runaway meets it.
_MEMORY_BYTES = 4 << 30


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("subject", metavar="IMPL", help="the string whose cliffs are sought")
    parser.add_argument(
        "--impl",
        metavar="RIVAL",
        action="append",
        default=[],
        help="only this rival, or those that match; can be repeated (default: every other string)",
    )
    parser.add_argument("--memory", action="store_true", help="seek cliffs in retained bytes")
    parser.add_argument(
        "--runtimes",
        action="store_true",
        help="replay each find on the installed runtimes that IMPL models",
    )
    parser.add_argument(
        "--minutes",
        metavar="N",
        type=between(float, 0.01, 10_000),
        default=5,
        help="the time for searching, confirming and the page together; it ends at most a few "
        "seconds later (default: 5)",
    )
    parser.add_argument(
        "--seed",
        metavar="N",
        type=between(int, 0, 2**53),
        default=1,
        help="seeds the search (default: 1)",
    )
    parser.add_argument(
        "--out", metavar="DIR", type=Path, required=True, help="a new or empty folder"
    )
    parser.add_argument("--json", action="store_true", help="print the list of finds as JSON")


def execute(arguments: argparse.Namespace) -> int:
    with tempfile.TemporaryDirectory(prefix="strbench-") as scratch:
        return _hunt(arguments, Path(scratch))


def _hunt(arguments: argparse.Namespace, scratch: Path) -> int:
    started = time.monotonic()
    from strbench.hunting.folder import HuntFolder
    from strbench.hunting.hunt import Hunt
    from strbench.hunting.scouting import Scout
    from strbench.hunting.search import Search

    worker, seed = Worker.from_environment(), arguments.seed
    catalogue = worker.catalogue()
    rivals = _rivals(catalogue, arguments.subject, arguments.impl)
    machine = describe_machine(catalogue.build.architecture, catalogue.build.emulator)
    memory = min(_MEMORY_BYTES, system.available_memory() * 9 // 10)
    launchers = _modelled(arguments.subject, worker, scratch) if arguments.runtimes else {}
    bench = Bench(worker, catalogue, machine, PROFILES["default"], seed, memory, {}, launchers)
    scout = Scout(bench, arguments.subject, rivals, arguments.memory)
    hunt = Hunt(Search(scout, seed), arguments.minutes * 60, seed, started, tuple(launchers))

    with claim_folder(arguments.out) as writer:
        folder = HuntFolder(writer)
        try:
            with system.announce_timing(), progress_on(make_console(stderr=True)) as progress:
                hunt.run(progress, lambda: folder.save(hunt))
        finally:
            folder.save(hunt)
            _report(hunt, arguments.out, as_json=arguments.json)
    return 1 if hunt.search.faults else 0


def _modelled(model: str, worker: Worker, scratch: Path) -> dict[str, Launcher]:
    finder = Finder(worker.runtimes_folder, scratch)
    finder.find(True, [], [each.name for each in worker.catalogue().contenders])
    found = {n: each for n, each in finder.launchers.items() if model in models_of(each.runtime)}
    if not found:
        here = (f"{n} ({', '.join(models_of(e.runtime))})" for n, e in finder.launchers.items())
        raise UsageError(
            f"--runtimes: {model} models none of the runtimes here. They are, with their models: "
            f"{', '.join(here) or 'none'}. `make runtimes` installs any that are missing"
        )
    return found


def _rivals(catalogue: Catalogue, subject: str, patterns: list[str]) -> list[str]:
    replay = next((each for each in catalogue.workloads if each.replays), None)
    strings = [each.name for each in catalogue.contenders_of(replay)] if replay else []
    if subject not in strings:
        raise unknown_name("string", subject, strings)
    for pattern in patterns:
        if not fnmatch.filter(strings, pattern):
            raise unknown_name("string", pattern, strings)
    chosen = {name for pattern in patterns or ["*"] for name in fnmatch.filter(strings, pattern)}
    if chosen == {subject}:
        raise UsageError(f"{subject} needs a rival other than itself")
    return [name for name in strings if name in chosen and name != subject]


def _report(hunt: "Hunt", folder: Path, *, as_json: bool) -> None:
    from strbench.hunting import words
    from strbench.hunting.folder import listing_of
    from strbench.hunting.page import document_of
    from strbench.report.markup import to_plain
    from strbench.report.output import write_document

    page = write_document(document_of(hunt), folder)
    if as_json:
        print(json.dumps(listing_of(hunt), indent=1))
    elif rows := words.rows(hunt):
        headings = [column.removeprefix(">") for column in words.columns(hunt)]
        print_table(headings, ([*map(to_plain, row)] for row in rows))
        print()
    for line in (words.verdict(hunt), *words.caveats(hunt), f"Page: {page}"):
        print(to_plain(line), file=sys.stderr if as_json else sys.stdout)
