"""Rebuild the summary, figures and report of a result folder from its raw samples."""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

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


def execute(arguments: argparse.Namespace) -> int:
    rebuild_and_print(arguments.folder, arguments.baseline, paper=arguments.paper)
    return 0


def rebuild_and_print(folder: Path, baseline: str | None = None, *, paper: bool = False) -> None:
    from strbench.report.folder import rebuild

    findings = rebuild(folder, baseline, paper=paper)
    if make_console().width >= _ROOM_FOR_GROUPS:
        print_table(findings.columns, findings.rows)
    else:
        print("Each workload's headline group, whose parameters are in the report:")
        print_table((findings.columns[0], *findings.columns[2:]), _narrow(findings.rows))
    print("", *findings.remarks, f"Report: {findings.report}", sep="\n")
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
