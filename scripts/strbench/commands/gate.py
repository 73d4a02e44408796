"""Time two builds in turns, and say whether the new one has regressed."""

import argparse
import contextlib
import io
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from strbench.commands import run_options
from strbench.commands.compare import percentage
from strbench.commands.run_job import Job, keep_inputs, prepared
from strbench.commands.run_request import Request
from strbench.errors import UsageError
from strbench.host import system
from strbench.results.measurements import Measurements
from strbench.results.options import flag_of
from strbench.results.writer import claim_folder
from strbench.running.progress import progress_on
from strbench.running.session import keeping
from strbench.running.worker import Worker
from strbench.terminal import make_console

SUMMARY_FILE = "summary.md"
_SIDES = ("old", "new")
_NOT_FOR_A_GATE = ("origin", "runtimes", "runtime", "label", "profile")
# One for each placement, and then as many as there is time for.
_SWEEPS, _MOST_SWEEPS = 10, 10_000


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("old", metavar="OLD", type=Path, help="the build folder, or installation, to judge by")
    add("new", metavar="NEW", type=Path, help="the one to judge")
    add(
        "--fail-above",
        metavar="PERCENT",
        type=percentage,
        required=True,
        help="the slow-down that fails",
    )
    add(
        "--fail-memory-above",
        metavar="PERCENT",
        type=percentage,
        help="the growth in retained bytes, peak bytes or allocations that fails "
        "(default: the same)",
    )
    add(
        "--seconds",
        metavar="N",
        type=run_options.between(float, 0, 10**6),
        default=50,
        help=f"when to give up, once each cell has had {_SWEEPS} processes (default: 50)",
    )
    run_options.add_options(parser, hidden=(*_NOT_FOR_A_GATE, "dry_run"))


def execute(arguments: argparse.Namespace) -> int:
    deadline = time.monotonic() + arguments.seconds
    from strbench.comparison.output import gate_markdown, print_gate
    from strbench.comparison.paired import apply_paired_gate
    from strbench.comparison.turns import Build, sample_until_decided

    request = Request.of(arguments)
    if unwanted := [flag_of(name) for name in _NOT_FOR_A_GATE if name in request.typed]:
        raise UsageError(f"gate does not take {unwanted[0]}")
    if not arguments.out or arguments.dry_run:
        raise UsageError("gate needs --out DIR, and has no --dry-run")
    paths = [_worker_in(folder) for folder in (arguments.old, arguments.new)]
    memory = (
        arguments.fail_above if arguments.fail_memory_above is None else arguments.fail_memory_above
    )
    judge = partial(apply_paired_gate, percent=arguments.fail_above, memory_percent=memory)

    with contextlib.ExitStack() as stack:
        # What each would say of its plan is of a run alone.
        with contextlib.redirect_stdout(io.StringIO()):
            jobs = [stack.enter_context(prepared(Worker.at(path), request)) for path in paths]
        jobs = _alike(jobs[0], jobs[1], arguments.seconds)
        summary = stack.enter_context(claim_folder(arguments.out))
        has_company = stack.enter_context(system.announce_timing())
        progress = stack.enter_context(progress_on(make_console(stderr=True)))
        builds = []
        for name, job in zip(_SIDES, jobs, strict=True):
            writer = stack.enter_context(claim_folder(arguments.out / name))
            measurements = Measurements(replace(job.run, label=name))
            keep_inputs(job, job.run, writer)
            keep, _ = stack.enter_context(keeping(measurements, writer, progress, has_company))
            builds.append(Build(name, job.bench, measurements, job.unfit, keep))
        gate = sample_until_decided(builds, judge, deadline, progress)
        summary.write_file(SUMMARY_FILE, gate_markdown(gate, str(paths[1])).encode())
    print_gate(gate, strict=True, worker=str(paths[1]))
    return gate.status(strict=True)


def _worker_in(folder: Path) -> Path:
    for place in ("bin", "libexec/strbench", "."):
        if (path := folder / place / "strbench-worker").is_file():
            return path
    raise UsageError(f"{folder} has no strbench-worker. Build it with `make build BUILD={folder}`")


def _alike(old: Job, new: Job, seconds: float) -> list[Job]:
    """Gives both the old build's cells. The new one must have them all, and may have more."""
    theirs = {group.name: group.cells for group in new.run.plan.groups}
    groups = []
    for group in old.run.plan.groups:
        cells = [cell for cell in group.cells if not cell.on_region]
        if lacking := [cell.impl for cell in cells if cell not in theirs.get(group.name, [])]:
            raise UsageError(
                f"the new build lacks {lacking[0]} in {group.name}, so the gate cannot judge it. "
                "Choose what both have, with --workload, --impl or --set"
            )
        groups.append(replace(group, cells=cells))
    profile = replace(
        old.run.plan.profile, sweeps=_SWEEPS, most_sweeps=_MOST_SWEEPS, budget_seconds=seconds
    )
    plan = replace(old.run.plan, profile=profile, groups=groups)
    return [
        replace(job, run=replace(job.run, plan=plan), bench=replace(job.bench, profile=profile))
        for job in (old, new)
    ]
