"""Compare result folders: CPUs, compilers, ISAs, allocators or commits."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from strbench.errors import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folders",
        metavar="DIR",
        nargs="+",
        type=Path,
        help="two or more folders that `run` wrote, or archives. The first is the reference, "
        "and runs with one label are pooled as repeats",
    )
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        required=True,
        help="a new folder, or an earlier comparison",
    )
    parser.add_argument(
        "--label",
        metavar="TEXT",
        action="append",
        default=[],
        help="replace the runs' labels: give it once for each folder, in order",
    )
    parser.add_argument(
        "--fail-above",
        metavar="PERCENT",
        type=percentage,
        help="exit with status 1 if a cell is slower than the reference's by more than this",
    )
    parser.add_argument(
        "--relative",
        action="store_true",
        help="make --fail-above judge each time over the baseline's, which drifts less",
    )


def execute(arguments: argparse.Namespace) -> int:
    if len(arguments.folders) < 2:
        raise UsageError("compare needs two result folders or more")
    if arguments.relative and arguments.fail_above is None:
        raise UsageError("--relative needs --fail-above")
    return compare_and_print(
        arguments.folders,
        arguments.label,
        arguments.out,
        arguments.fail_above,
        relative=arguments.relative,
    )


def compare_and_print(
    folders: Sequence[Path],
    labels: Sequence[str],
    out: Path,
    fail_above: float | None = None,
    *,
    relative: bool = False,
) -> int:
    from strbench.comparison import output
    from strbench.comparison.contrast import Comparison
    from strbench.comparison.gate import apply_gate
    from strbench.comparison.sides import read_sides

    output.check_destination(out)
    comparison = Comparison(read_sides(folders, labels))
    gate = None if fail_above is None else apply_gate(comparison, fail_above, relative=relative)
    page = output.write_comparison(comparison, gate, out)
    output.print_findings(comparison, gate)
    print(f"Report: {page}")
    return 1 if gate and gate.regressions else 0


def percentage(text: str) -> float:
    percent = float(text.removesuffix("%"))
    if not 0 <= percent < math.inf:
        raise argparse.ArgumentTypeError("must be 0 or more")
    return percent
