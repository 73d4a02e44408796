"""Measure the contenders, and write a result folder with its report."""

import argparse
import contextlib
import datetime
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from strbench.archive.bundle import kept_recordings, read_results
from strbench.archive.snapshot import KEPT_FILE, snapshot_of
from strbench.commands import run_options, run_plan, run_programs
from strbench.commands.report import rebuild_and_print
from strbench.commands.run_request import Request
from strbench.errors import UsageError
from strbench.host import system
from strbench.host.machine import describe_machine
from strbench.inputs.staging import Stage
from strbench.results.folder import read_folder
from strbench.results.measurements import Measurements
from strbench.results.options import Options
from strbench.results.plan import Plan
from strbench.results.programs import PARAMETER, Program
from strbench.results.run import Run
from strbench.results.writer import (
    FolderWriter,
    claim_folder,
    hold_folder,
    make_numbered_folder,
)
from strbench.running import session
from strbench.running.allocator import with_allocator
from strbench.running.bench import Bench
from strbench.running.programs import LOADING_SECONDS, Studio
from strbench.running.progress import progress_on
from strbench.running.resumption import continued
from strbench.running.revisits import has_revisits_left
from strbench.running.worker import Worker
from strbench.runtimes.discovery import Finder
from strbench.terminal import counted, format_bytes, make_console


@dataclass(frozen=True)
class _Estimate:
    bytes: list[int]


@dataclass(frozen=True)
class _Job:
    """A run that is ready to start."""

    run: Run
    bench: Bench
    unfit: dict[str, str]  # By group, why it is not to be tried.
    options: Options  # With their paths.
    recordings: dict[str, Path]  # By the program's name.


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
    with _prepared(request, dry_run) as job:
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
    with _prepared(request, dry_run, earlier.run if earlier else None, folder) as job:
        measurements = earlier or Measurements(job.run)
        if earlier:
            earlier.run = continued(earlier.run, job.run)
        print(f"Resuming after {counted(measurements.sample_count, 'sample')}.")
        return 0 if dry_run else _carry_out(job, measurements, writer)


@contextlib.contextmanager
def _prepared(
    request: Request, dry_run: bool, resumed: Run | None = None, folder: Path | None = None
) -> Iterator[_Job]:
    worker = Worker.from_environment()
    # A resumed run has its origin's plan, so the origin itself may be gone.
    named = request.options.origin
    origin = (resumed or read_results(Path(named)).run) if named else None
    options = (request.repeating(origin, worker.catalogue()) if origin else request).options
    if options.allocator:
        worker = with_allocator(worker, options.allocator)
    catalogue = worker.catalogue()
    kept: dict[str, bytes] = {}
    if resumed and folder:
        kept = kept_recordings(folder, resumed)
    elif origin and named:
        kept = kept_recordings(Path(named), origin)

    with tempfile.TemporaryDirectory(prefix="strbench-") as scratch:
        stage = Stage(Path(scratch), catalogue, options.encoding)
        finder = Finder(worker.runtimes_folder, Path(scratch))
        planned = run_plan.plan_run(options, origin, catalogue, stage, finder, kept)
        plan, catalogue = planned.plan, planned.catalogue
        machine = describe_machine(catalogue.build.architecture)

        files = stage.request_keys()
        studio = Studio(worker, Path(scratch), plan.seed, files["corpora"], finder.which("ruby"))
        programs = run_programs.prepare(
            studio, planned.offers, kept, resumed=bool(resumed), dry_run=dry_run
        )
        if origin:
            run_programs.warn_of_changes(origin, programs)
        files["programs"] = {name: str(path) for name, path in studio.paths.items()}

        megabytes = options.memory_limit
        memory = megabytes << 20 if megabytes else system.available_memory() * 9 // 10
        needs = _memory_needs(worker, plan, files)
        unfit = _unrecorded(plan, programs) | {
            name: f"may need {format_bytes(need)}; the memory limit is {format_bytes(memory)}"
            for name, need in needs.items()
            if need > memory
        }
        if dry_run:
            run_plan.print_groups(plan, needs, unfit)
        fitting = [need for name, need in needs.items() if name not in unfit]
        run_plan.print_totals(plan, fitting, programs)

        run = Run(
            label=options.label,
            command=options.without_folders().command(),
            options=options.without_folders(),
            started=datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
            source=worker.source(),
            machine=machine,
            files=stage.files,
            programs=programs,
            plan=plan,
            catalogue=catalogue,
        )
        launchers = finder.launchers
        bench = Bench(worker, catalogue, machine, plan.profile, plan.seed, memory, files, launchers)
        yield _Job(run, bench, unfit, options.absolute(), studio.paths)


def _memory_needs(worker: Worker, plan: Plan, files: dict[str, dict[str, str]]) -> dict[str, int]:
    """Of the groups that have their input."""
    ready = [g for g in plan.groups if g.params.get(PARAMETER) in (None, *files["programs"])]
    groups = [{"workload": group.workload, "params": group.params} for group in ready]
    request = {"command": "estimate", "groups": groups, **files}
    needs = worker.ask(_Estimate, request, LOADING_SECONDS).bytes
    return {group.name: need for group, need in zip(ready, needs, strict=True)}


def _unrecorded(plan: Plan, programs: list[Program]) -> dict[str, str]:
    reasons = {program.name: program.absent for program in programs}
    return {g.name: why for g in plan.groups if (why := reasons.get(g.params.get(PARAMETER, "")))}


def _default_folder(run: Run) -> Path:
    cpu = re.sub(r"\((r|tm)\)|@.*|\d+-core|processor|\bcpu\b", "", run.machine.cpu.lower())
    words = re.findall("[a-z0-9]+", cpu) or ["cpu"]
    return make_numbered_folder(Path("results", "-".join([*words, run.started[:10]])))


def _carry_out(job: _Job, measurements: Measurements, writer: FolderWriter) -> int:
    writer.write_options(job.options)
    with _saying_how_to_resume(writer.folder):
        snapshot = snapshot_of(job.bench.worker.path)
        lacking = not (writer.has_samples() and (writer.folder / KEPT_FILE).exists())
        if lacking and snapshot.is_file() and job.run.source == measurements.run.source:
            writer.write_file(KEPT_FILE, snapshot.read_bytes())
        for program in job.run.programs:
            if program.recording and (job.options.keep_programs or not program.private):
                content = job.recordings[program.name].read_bytes()
                writer.write_file(program.recording.kept_path, content)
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
