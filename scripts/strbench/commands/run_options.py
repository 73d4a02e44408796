"""The options of `strbench run`."""

import argparse
from collections.abc import Callable, Collection
from pathlib import Path

from strbench.errors import UsageError
from strbench.planning.profiles import PROFILES
from strbench.results.options import Options, as_text
from strbench.running.allocator import ALLOCATORS
from strbench.runtimes.languages import known_runtimes


class _Typed(argparse.Action):
    """Notes that an option was typed, which its value does not show if that is the default."""

    def __call__(
        self, _: object, namespace: argparse.Namespace, value: object, __: object = None
    ) -> None:
        setattr(namespace, self.dest, value)
        namespace.typed = {*namespace.typed, self.dest}


def add_options(
    parser: argparse.ArgumentParser, hidden: Collection[str] = ()
) -> "argparse._ArgumentGroup":
    """Returns the group of those that say how to run. The help leaves out the `hidden` ones."""

    def repeatable(
        group: "argparse._ArgumentGroup", name: str, metavar: str, about: str, kind: type = str
    ) -> None:
        group.add_argument(
            name, metavar=metavar, help=about, type=kind, action="append", default=[]
        )

    parser.set_defaults(typed=set())
    what = parser.add_argument_group(
        "what to run (all but --profile, --runtimes and --from can be repeated)"
    )
    what.add_argument(
        "--profile",
        action=_Typed,
        choices=PROFILES,
        default=Options.profile,
        help="smoke checks that everything works, default takes minutes, paper takes hours",
    )
    repeatable(what, "--workload", "GLOB", "only these workloads")
    repeatable(what, "--impl", "GLOB", "only these contenders, with the baseline and the control")
    repeatable(what, "--isa", "NAME|all", "the kernels' instruction set (default: the best)")
    repeatable(what, "--set", "KEY=V1,V2", "replace the values of a parameter")
    repeatable(what, "--corpus", "FILE", "add a text file as a value of `text`", Path)
    repeatable(what, "--trace", "FILE", "add an editing trace (JSON, compressed or not)", Path)
    like = "add a value of `text` with the lengths and widths of a census"
    repeatable(what, "--like", "CENSUS.json", like, Path)
    what.add_argument(
        "--program",
        metavar="FILE",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        help="replay a recording, or record and replay a .py or .rb script; and run nothing else, "
        "unless --workload says so",
    )
    what.add_argument(
        "--runtimes",
        action="store_true",
        help=f"also run the ports on those that are installed: {', '.join(known_runtimes())}",
    )
    runtime = "also run them on this build, such as JRuby; or, without =PATH, on one of those"
    repeatable(what, "--runtime", "NAME=PATH", runtime)
    what.add_argument(
        "--from",
        dest="origin",
        metavar="DIR|ARCHIVE",
        type=Path,
        help="repeat that run's plan here; give its corpora, traces and programs again",
    )

    limits = ", ".join(f"{name} {profile.limit_seconds:g}" for name, profile in PROFILES.items())
    how = parser.add_argument_group("how to run it")
    how.add_argument(
        "--encoding",
        action=_Typed,
        metavar="NAME",
        default=Options.encoding,
        help="of corpora and traces (default: utf-8)",
    )
    how.add_argument(
        "--keep-programs",
        action="store_true",
        help="copy the recordings that hold your text into the result folder",
    )
    how.add_argument(
        "--allocator",
        choices=ALLOCATORS,
        help="the contenders' malloc (default: the system's); region bumps a pointer, as a young "
        "generation does",
    )
    how.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=between(float, 0.01, 86400),
        help=f"a cell whose iteration takes longer is a timeout ({limits})",
    )
    how.add_argument(
        "--memory-limit",
        metavar="MIB",
        type=between(int, 64, 2**30),
        help="the memory that a worker may use (default: 90%% of what is available)",
    )
    how.add_argument(
        "--seed",
        action=_Typed,
        metavar="N",
        type=between(int, 0, 2**53),
        default=Options.seed,
        help="for the inputs and the running order (default: 1)",
    )
    how.add_argument(
        "--label", metavar="TEXT", default="", type=as_text, help="a name for the run in reports"
    )
    how.add_argument(
        "--out", metavar="DIR", type=Path, help="a new folder (default: results/CPU-DATE-N)"
    )
    how.add_argument(
        "--dry-run", action="store_true", help="print the plan, its time and its peak memory"
    )
    for action in parser._actions:
        if action.dest in hidden:
            action.help = argparse.SUPPRESS
    return how


def parse_settings(settings: list[str]) -> dict[str, list[str]]:
    parsed: dict[str, list[str]] = {}
    for setting in settings:
        key, _, listed = setting.partition("=")
        values = [value.strip() for value in listed.split(",")]
        if not key or not all(values):
            raise UsageError(f"--set {setting}: expected KEY=VALUE or KEY=V1,V2")
        parsed.setdefault(key.strip(), []).extend(values)
    return parsed


def between(kind: type[int] | type[float], low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low} to {high}")
        return kind(text)

    return number
