"""Check an archive's checksums and source, and recompute its summary from its samples."""

import argparse
from pathlib import Path

from strbench.archive import bundle
from strbench.archive.recompute import summary_faults
from strbench.archive.snapshot import source_sha256
from strbench.errors import UsageError
from strbench.report.document import citation_warning
from strbench.terminal import counted

_MOST_FAULTS_SHOWN = 10


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a file that `archive` wrote")


def execute(arguments: argparse.Namespace) -> int:
    from strbench.analysis.groups import Analysis
    from strbench.analysis.summary import summary_csv

    path = arguments.file
    if path.is_dir():
        raise UsageError(f"{path} is a folder. `strbench archive` makes an archive of one")
    tree = bundle.read_archive(path)
    if not _passes("Checksums", bundle.checksum_faults(tree), f"{len(tree) - 1:,} files match"):
        return 1

    analysis = Analysis(bundle.measurements_in(tree, path))
    run = analysis.run
    built = source_sha256(bundle.source_in(tree)) == run.source.tree_sha256
    commit = f", from commit {run.source.commit[:12]}" if run.source.commit else ""
    changes = " with changes" if run.source.clean is False else ""
    stored = tree[bundle.SUMMARY_FILE].content.decode(errors="replace")
    cells = sum(len(group.ratios | group.side_ratios) for group in analysis.groups)
    checks = [
        _passes(
            "Source",
            [] if built else ["it is not the source that run.json records"],
            f"it is what was built{commit}{changes}",
        ),
        _passes(
            "Summary",
            list(summary_faults(stored, summary_csv(analysis))),
            f"{counted(cells, 'cell')} recomputed from the samples",
        ),
    ]
    print(f"The run: {run.plan.profile.name} profile on {run.machine.full_name}, {run.started}.")
    if warning := citation_warning(analysis.not_citable):
        print(f"{warning}.")
    return 0 if all(checks) else 1


def _passes(check: str, faults: list[str], success: str) -> bool:
    if faults:
        print(f"{check}: FAILED, with {counted(len(faults), 'fault')}")
        print(*(f"  {fault}" for fault in faults[:_MOST_FAULTS_SHOWN]), sep="\n")
    else:
        print(f"{check}: ok, {success}")
    return not faults
