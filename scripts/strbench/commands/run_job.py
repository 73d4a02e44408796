"""From the options of a run to all that it needs to start: its plan, its inputs and its worker."""

import contextlib
import datetime
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from strbench.archive.bundle import kept_recordings, read_results
from strbench.archive.snapshot import KEPT_FILE, snapshot_of
from strbench.commands import run_plan, run_programs
from strbench.commands.run_request import Request
from strbench.host import system
from strbench.host.machine import describe_machine
from strbench.inputs.staging import Stage
from strbench.results.options import Options
from strbench.results.plan import Plan
from strbench.results.programs import PARAMETER, Program
from strbench.results.run import Run
from strbench.results.writer import (
    FolderWriter,
)
from strbench.running.allocator import with_allocator
from strbench.running.bench import Bench
from strbench.running.programs import LOADING_SECONDS, Studio
from strbench.running.worker import Worker
from strbench.runtimes.discovery import Finder
from strbench.terminal import format_bytes


@dataclass(frozen=True)
class _Estimate:
    bytes: list[int]


@dataclass(frozen=True)
class Job:
    """A run that is ready to start."""

    run: Run
    bench: Bench
    unfit: dict[str, str]  # By group, why it is not to be tried.
    options: Options  # With their paths.
    recordings: dict[str, Path]  # By the program's name.


@contextlib.contextmanager
def prepared(
    worker: Worker,
    request: Request,
    dry_run: bool = False,
    resumed: Run | None = None,
    folder: Path | None = None,
) -> Iterator[Job]:
    # A resumed run has its origin's plan, so the origin itself may be gone.
    named = request.options.origin
    origin = request.part_of(resumed or read_results(Path(named)).run) if named else None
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
        machine = describe_machine(catalogue.build.architecture, catalogue.build.emulator)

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
        yield Job(run, bench, unfit, options.absolute(), studio.paths)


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


def keep_inputs(job: Job, run: Run, writer: FolderWriter) -> None:
    """Copies the source and the recordings into the folder of `run`."""
    snapshot = snapshot_of(job.bench.worker.path)
    lacking = not (writer.has_samples() and (writer.folder / KEPT_FILE).exists())
    if lacking and snapshot.is_file() and job.run.source == run.source:
        writer.write_file(KEPT_FILE, snapshot.read_bytes())
    for program in job.run.programs:
        if program.recording and (job.options.keep_programs or not program.private):
            content = job.recordings[program.name].read_bytes()
            writer.write_file(program.recording.kept_path, content)
