"""Rank the strings for your own mix of workloads, text and programs."""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from strbench.archive.bundle import read_results
from strbench.errors import UsageError
from strbench.report.document import citation_warning
from strbench.report.markup import names, to_plain
from strbench.terminal import print_table

if TYPE_CHECKING:
    from strbench.analysis.advice import Advice, Candidate


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="a folder that `run` wrote, or an archive")
    add(
        "--weight",
        metavar="GLOB=W",
        type=_weight,
        action="append",
        default=[],
        help="the workloads or programs that match share this weight; can be repeated (default: "
        "your programs, or else the recorded libraries, or else the micro-workloads)",
    )
    add("--text", metavar="NAME", help="only the groups on this kind of text, or this corpus")
    add("--json", action="store_true", help="print a list of objects, the fastest string first")


def execute(arguments: argparse.Namespace) -> int:
    from strbench.analysis.advice import advise
    from strbench.analysis.groups import Analysis
    from strbench.analysis.uses import contests, usual_uses, weighted_use
    from strbench.report.advice import advice_sentences, advice_table, tipping_sentences
    from strbench.report.sections.caveats import contender_caveats

    analysis = Analysis(read_results(arguments.folder))
    uses = [weighted_use(analysis, arguments.text, *each) for each in arguments.weight]
    uses = uses or usual_uses(analysis, contests(analysis, arguments.text))[:1]
    if not uses or not (advice := advise(uses, analysis.judge)):
        raise UsageError("no string of this run has finished all the work that is to be weighed")

    lines = advice_sentences(advice, "your weights" if arguments.weight else uses[0].name)
    if arguments.json:
        print(json.dumps([_record(each, advice) for each in advice.candidates], indent=2))
        lines = []
    else:
        table = advice_table(advice)
        print_table(table.headings, ([*map(to_plain, row)] for row in table.rows))
        lines = ["", table.caption, "", " ".join(lines)]
        lines += tipping_sentences(advice) if len(uses) > 1 else []
        lines += contender_caveats(analysis, [advice.candidates[0].impl])
    if advice.left_out:
        lines.append(f"Groups not weighed: {names(group.name for group in advice.left_out)}.")
    if advice.unfit:
        lines.append(f"Left out, for lack of a time in one of the uses: {names(advice.unfit)}.")
    if warning := citation_warning(analysis.not_citable):
        lines.append(f"{warning}.")
    for line in lines:
        print(to_plain(line), file=sys.stderr if arguments.json else sys.stdout)
    return 0


def _weight(text: str) -> tuple[str, float]:
    pattern, _, number = text.rpartition("=")
    pattern = pattern.strip()
    if "=" in pattern:
        raise argparse.ArgumentTypeError(f"'{text}' has several weights. Give --weight for each")
    try:
        weight = float(number.strip().removesuffix("%"))
    except ValueError:
        weight = math.nan
    if not pattern or not 1e-9 <= weight <= 1e9:
        raise argparse.ArgumentTypeError(f"'{text}' is not like 'erb.*=3', with a weight above 0")
    return pattern, weight


def _record(candidate: "Candidate", advice: "Advice") -> dict[str, object]:
    time, worst = candidate.time, candidate.worst
    return {
        "impl": candidate.impl,
        "time": time.value,
        "time_low": time.low,
        "time_high": time.high,
        "verdict": candidate.verdict,
        "memory": candidate.memory,
        "worst": worst and {"group": worst[0].name, "regret": worst[1].value},
        "would_win": [
            {"weight": each.use, "factor": each.factor}
            for each in advice.tippings
            if each.winner == candidate.impl
        ],
    }
