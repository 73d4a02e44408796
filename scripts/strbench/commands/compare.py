"""Compare result folders: CPUs, compilers, ISAs, allocators or commits."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from strbench.analysis.selection import EVERYTHING, Selection
from strbench.commands.filters import add_filters, selection_in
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
        "--fail-memory-above",
        metavar="PERCENT",
        type=percentage,
        help="the same for a cell's retained bytes, peak bytes and allocations",
    )
    parser.add_argument(
        "--strict",
        action="store_true",
        help="exit with status 3 unless every cell is shown to be within those limits",
    )
    parser.add_argument(
        "--relative",
        action="store_true",
        help="make --fail-above judge each time over the baseline's, which drifts less",
    )
    parser.add_argument(
        "--paper",
        action="store_true",
        help="also write PDF and PNG figures, LaTeX tables, numbers.tex, methods.tex and BibTeX",
    )
    add_filters(parser)


def execute(arguments: argparse.Namespace) -> int:
    if len(arguments.folders) < 2:
        raise UsageError("compare needs two result folders or more")
    if arguments.relative and arguments.fail_above is None:
        raise UsageError("--relative needs --fail-above")
    if arguments.strict and arguments.fail_above is arguments.fail_memory_above is None:
        raise UsageError("--strict needs --fail-above or --fail-memory-above")
    return compare_and_print(
        arguments.folders,
        arguments.label,
        arguments.out,
        arguments.fail_above,
        relative=arguments.relative,
        fail_memory_above=arguments.fail_memory_above,
        strict=arguments.strict,
        selection=selection_in(arguments),
        paper=arguments.paper,
    )


def compare_and_print(
    folders: Sequence[Path],
    labels: Sequence[str],
    out: Path,
    fail_above: float | None = None,
    *,
    relative: bool = False,
    fail_memory_above: float | None = None,
    strict: bool = False,
    selection: Selection = EVERYTHING,
    paper: bool = False,
) -> int:
    from strbench.comparison import output
    from strbench.comparison.contrast import Comparison
    from strbench.comparison.gate import apply_gate
    from strbench.comparison.sides import read_sides

    output.check_destination(out)
    comparison = Comparison(read_sides(folders, labels, selection))
    gate = None
    if fail_above is not None or fail_memory_above is not None:
        gate = apply_gate(
            comparison, fail_above, relative=relative, memory_percent=fail_memory_above
        )
    page = output.write_comparison(comparison, gate, out, strict=strict, paper=paper)
    output.print_findings(comparison, gate, strict=strict)
    print(f"Report: {page}")
    return gate.status(strict=strict) if gate else 0


def percentage(text: str) -> float:
    percent = float(text.removesuffix("%"))
    if not 0 <= percent < math.inf:
        raise argparse.ArgumentTypeError("must be 0 or more")
    return percent
