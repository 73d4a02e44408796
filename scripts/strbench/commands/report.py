"""Rebuild the summary, figures and report of a result folder from its raw samples."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from strbench.commands.filters import add_filters, selection_in
from strbench.terminal import make_console, print_table

# In a narrower terminal, the column of parameters would fold every row over several lines.
_ROOM_FOR_GROUPS = 120


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="a folder that `run` wrote")
    parser.add_argument("--baseline", metavar="NAME", help="give ratios against this contender")
    parser.add_argument(
        "--paper",
        action="store_true",
        help="also write PDF and PNG figures, LaTeX tables, numbers.tex, methods.tex and BibTeX",
    )
    parser.add_argument(
        "--tidy", action="store_true", help="also write tidy/cells.csv and tidy/samples.csv"
    )
    parser.add_argument(
        "--out",
        metavar="DIR",
        type=Path,
        help="where to write (default: DIR, or for a part, a folder in DIR/selections)",
    )
    add_filters(parser)


def execute(arguments: argparse.Namespace) -> int:
    more = {"tidy": arguments.tidy, "selection": selection_in(arguments), "out": arguments.out}
    rebuild_and_print(arguments.folder, arguments.baseline, paper=arguments.paper, **more)
    return 0


def rebuild_and_print(
    folder: Path, baseline: str | None = None, *, paper: bool = False, **more: Any
) -> None:
    from strbench.report.folder import rebuild

    findings = rebuild(folder, baseline, paper=paper, **more)
    folder = findings.report.parent
    if make_console().width >= _ROOM_FOR_GROUPS:
        print_table(findings.columns, findings.rows)
    else:
        print("Each workload's headline group, whose parameters are in the report:")
        print_table((findings.columns[0], *findings.columns[2:]), _narrow(findings.rows))
    answer = ["", *findings.answer] if findings.answer else []
    print("", *findings.remarks, *answer, f"Report: {findings.report}", sep="\n")
    if paper:
        print(f"For a paper: numbers.tex, methods.tex, strbench.bib, figures/, tables/ in {folder}")


def _narrow(rows: Iterable[Sequence[str]]) -> Iterator[Sequence[str]]:
    """Without the parameters, but for those in which a row differs from its workload's first."""
    headlines: dict[str, list[str]] = {}
    for workload, group, *figures in rows:
        usual = headlines.setdefault(workload, group.split())
        yield (
            " ".join([workload, *(each for each in group.split() if each not in usual)]),
            *figures,
        )
