"""Check published claims, or your own, against a result folder."""

import argparse
import json
import sys
from pathlib import Path

from strbench.archive.bundle import read_results
from strbench.claims.file import PUBLISHED, read_claims
from strbench.errors import UsageError
from strbench.report.document import Table, citation_warning
from strbench.report.markup import to_plain
from strbench.terminal import print_table


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="a folder that `run` wrote, or an archive")
    add("--file", type=Path, default=PUBLISHED, help="a TOML file of claims to check instead")
    add("--census", metavar="FILE", type=Path, help="a heap dump, or what `census --json` wrote")
    add("--json", action="store_true", help="print a list of objects, one for each claim")
    add("--models", action="store_true", help="list how well each model predicts its runtime")
    add("--strict", action="store_true", help="exit with status 1 unless every claim holds")


def execute(arguments: argparse.Namespace) -> int:
    from strbench.analysis.groups import Analysis
    from strbench.census.reading import read_census
    from strbench.claims.evidence import Evidence
    from strbench.claims.judgement import Verdict, judge
    from strbench.report.sections.claim_figures import claim_record
    from strbench.report.sections.claims import (
        changes_table,
        claims_table,
        notes_on_failures,
        tally,
    )

    if arguments.models:
        return _list_models(arguments)
    claims = read_claims(arguments.file).claims
    census = read_census(arguments.census) if arguments.census else None
    analysis = Analysis(read_results(arguments.folder))
    evidence = Evidence(analysis, census)
    judgements = [judge(claim, evidence) for claim in claims]

    if arguments.json:
        records = [claim_record(each, citable=not analysis.not_citable) for each in judgements]
        print(json.dumps(records, indent=2))
    else:
        _print(claims_table(judgements))
        _print(changes_table(judgements))
        print(*map(to_plain, [*notes_on_failures(judgements), tally(judgements)]), sep="\n")
    _warn(analysis.not_citable, arguments)
    return int(arguments.strict and any(each.verdict is not Verdict.HOLDS for each in judgements))


def _list_models(arguments: argparse.Namespace) -> int:
    from strbench.analysis.groups import Analysis
    from strbench.claims.evidence import Evidence
    from strbench.claims.validation import pairings
    from strbench.report.sections.agreements import agreement_records, agreements_table, tally

    if arguments.census or arguments.strict or arguments.file != PUBLISHED:
        raise UsageError("--models judges no claim, so it takes no --file, --census or --strict")
    analysis = Analysis(read_results(arguments.folder))
    pairs = pairings(Evidence(analysis))
    if arguments.json:
        print(json.dumps(agreement_records(pairs, citable=not analysis.not_citable), indent=2))
    else:
        _print(agreements_table(pairs))
        print(*tally(pairs), sep="\n")
    if not analysis.run.plan.runtimes:
        print("The run was made without --runtimes.", file=sys.stderr)
    _warn(analysis.not_citable, arguments)
    return 0


def _print(table: Table) -> None:
    if table.rows:
        print_table(table.headings, ([to_plain(text) for text in row] for row in table.rows))
        print()


def _warn(not_citable: list[str], arguments: argparse.Namespace) -> None:
    if warning := citation_warning(not_citable):
        print(f"{warning}.", file=sys.stderr if arguments.json else sys.stdout)
