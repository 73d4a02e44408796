"""Measure the contenders, and write a result folder with its report."""

import argparse
import contextlib
import re
import shlex
import sys
from collections.abc import Iterator
from pathlib import Path

from strbench.commands import run_options
from strbench.commands.report import rebuild_and_print
from strbench.commands.run_job import Job, keep_inputs, prepared
from strbench.commands.run_request import Request
from strbench.errors import UsageError
from strbench.host import system
from strbench.results.folder import read_folder
from strbench.results.measurements import Measurements
from strbench.results.run import Run
from strbench.results.writer import (
    FolderWriter,
    claim_folder,
    hold_folder,
    make_numbered_folder,
)
from strbench.running import session
from strbench.running.progress import progress_on
from strbench.running.resumption import continued
from strbench.running.revisits import has_revisits_left
from strbench.running.worker import Worker
from strbench.terminal import counted, make_console


def configure(parser: argparse.ArgumentParser) -> None:
    run_options.add_options(parser).add_argument(
        "--resume", action="store_true", help="finish the stopped run in --out, with its options"
    )


def execute(arguments: argparse.Namespace) -> int:
    request, folder, dry_run = Request.of(arguments), arguments.out, arguments.dry_run
    if not arguments.resume:
        return _start(request, folder, dry_run)
    if not folder:
        raise UsageError("--resume needs --out DIR, the folder of the run that was stopped")
    if folder.exists():
        with hold_folder(folder) as writer:
            if not writer.is_empty():
                return _resume(request, writer, dry_run)
    # A batch script can always say --resume. But a bare one does not say which run is wanted.
    if not request.typed:
        raise UsageError(f"{folder} holds no run to resume. Repeat the command that started it")
    return _start(request, folder, dry_run)


def _start(request: Request, folder: Path | None, dry_run: bool) -> int:
    with prepared(Worker.from_environment(), request, dry_run) as job:
        if dry_run:
            return 0
        with claim_folder(folder or _default_folder(job.run)) as writer:
            return _carry_out(job, Measurements(job.run), writer)


def _resume(request: Request, writer: FolderWriter, dry_run: bool) -> int:
    folder, unfinished = writer.folder, writer.read_options()
    # With no samples there is nothing to lose or to match, and run.json may not be there yet.
    earlier = None if unfinished and not writer.has_samples() else read_folder(folder)
    if options := unfinished or (earlier and earlier.run.options):
        request = request.resuming(options)

    if earlier and not earlier.partial and not (unfinished and has_revisits_left(earlier)):
        print(f"{folder} has all its samples.")
        if dry_run:
            return 0
        with _saying_how_to_resume(folder):
            return _finish(earlier, writer)
    with prepared(
        Worker.from_environment(), request, dry_run, earlier.run if earlier else None, folder
    ) as job:
        measurements = earlier or Measurements(job.run)
        if earlier:
            earlier.run = continued(earlier.run, job.run)
        print(f"Resuming after {counted(measurements.sample_count, 'sample')}.")
        return 0 if dry_run else _carry_out(job, measurements, writer)


def _default_folder(run: Run) -> Path:
    cpu = re.sub(r"\((r|tm)\)|@.*|\d+-core|processor|\bcpu\b", "", run.machine.cpu.lower())
    words = re.findall("[a-z0-9]+", cpu) or ["cpu"]
    return make_numbered_folder(Path("results", "-".join([*words, run.started[:10]])))


def _carry_out(job: Job, measurements: Measurements, writer: FolderWriter) -> int:
    writer.write_options(job.options)
    with _saying_how_to_resume(writer.folder):
        keep_inputs(job, measurements.run, writer)
        with (
            system.announce_timing() as has_company,
            progress_on(make_console(stderr=True)) as progress,
        ):
            session.measure(measurements, job.bench, job.unfit, writer, progress, has_company)
        return _finish(measurements, writer)


def _finish(measurements: Measurements, writer: FolderWriter) -> int:
    writer.forget_options()
    print("Writing the report", file=sys.stderr)
    rebuild_and_print(writer.folder)
    return 1 if measurements.failed else 0


@contextlib.contextmanager
def _saying_how_to_resume(folder: Path) -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, OSError, UsageError):
        command = shlex.join(["strbench", "run", "--resume", "--out", str(folder)])
        print(f"\nStopped. The samples so far are kept. To finish: {command}", file=sys.stderr)
        raise
