"""Measure the contenders, and write a result folder with its report."""

import argparse
import datetime
import re
import shlex
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

from strbench.archive.snapshot import keep_source
from strbench.census.likeness import stage_likeness
from strbench.commands import run_options
from strbench.commands.report import rebuild_and_print
from strbench.host import system
from strbench.host.machine import describe_machine
from strbench.inputs.staging import Stage
from strbench.planning import forecast
from strbench.planning.choices import Choices
from strbench.planning.planner import make_plan
from strbench.planning.ports import with_ports
from strbench.planning.profiles import PROFILES
from strbench.results.catalogue import CONTROL, Catalogue
from strbench.results.plan import Plan
from strbench.results.run import Noise, Run
from strbench.results.writer import claim_folder, make_numbered_folder
from strbench.running import session
from strbench.running.bench import Bench
from strbench.running.progress import progress_on
from strbench.running.worker import Worker
from strbench.runtimes.discovery import Finder
from strbench.terminal import counted, format_bytes, format_duration, make_console, print_table

configure = run_options.add_options


@dataclass(frozen=True)
class _Estimate:
    bytes: list[int]


def execute(arguments: argparse.Namespace) -> int:
    worker = Worker.from_environment()
    catalogue = worker.catalogue()
    with tempfile.TemporaryDirectory(prefix="strbench-") as scratch:
        stage = Stage(Path(scratch), catalogue, arguments.encoding)
        finder = Finder(worker.path.parent.parent / "runtimes", Path(scratch))
        plan = _plan(arguments, catalogue, stage, finder)

        megabytes = arguments.memory_limit
        memory = megabytes << 20 if megabytes else system.available_memory() * 9 // 10
        needs = _memory_needs(worker, plan, stage)
        unfit = {
            name: f"may need {format_bytes(need)}; the memory limit is {format_bytes(memory)}"
            for name, need in needs.items()
            if need > memory
        }
        if arguments.dry_run:
            _print_groups(plan, needs, unfit)
        _print_totals(plan, [need for name, need in needs.items() if name not in unfit])
        if arguments.dry_run:
            return 0

        run = Run(
            label=arguments.label,
            command=run_options.recorded_command(arguments),
            started=datetime.datetime.now(datetime.UTC).isoformat(timespec="seconds"),
            source=worker.source(),
            machine=describe_machine(catalogue.build.architecture),
            files=stage.files,
            plan=plan,
            catalogue=catalogue,
        )
        bench = Bench(
            worker,
            catalogue,
            run.machine,
            plan.profile,
            plan.seed,
            memory,
            stage.request_keys(),
            finder.launchers,
        )
        return _measure_and_report(run, bench, unfit, arguments.out or _default_folder(run))


def _plan(
    arguments: argparse.Namespace, catalogue: Catalogue, stage: Stage, finder: Finder
) -> Plan:
    settings = run_options.parse_settings(arguments.set)
    for path in arguments.corpus:
        stage.add_corpus(path)
    for path in arguments.trace:
        stage.add_trace(path)
    for path in arguments.like:
        print(stage_likeness(stage, path, arguments.seed))
    profile = PROFILES[arguments.profile]
    profile = replace(profile, limit_seconds=arguments.time_limit or profile.limit_seconds)
    choices = Choices(arguments.workload, arguments.impl, arguments.isa, settings, stage.files)
    plan = make_plan(catalogue, profile, arguments.seed, choices)

    for file in stage.files:
        key = "text" if file.kind == "corpus" else "trace"
        used = any(group.params.get(key) == file.name for group in plan.groups)
        print(f"{file.file} is {key}={file.name}{'' if used else ', which no chosen group uses'}")

    taken = [CONTROL, *(contender.name for contender in catalogue.contenders)]
    finder.find(arguments.runtimes, arguments.runtime, taken)
    plan = with_ports(plan, catalogue, list(finder.runtimes.values()), choices)
    _print_runtimes(plan)
    return plan


def _print_runtimes(plan: Plan) -> None:
    planned = {port.impl for group in plan.groups for port in group.ports}
    for runtime in plan.runtimes:
        if runtime.absent:
            print(f"Skipping {runtime.name}: {runtime.absent}")
        else:
            unused = "" if runtime.name in planned else ", but no chosen group is ported to it"
            print(f"{runtime.name} is {runtime.description}{unused}")


def _memory_needs(worker: Worker, plan: Plan, stage: Stage) -> dict[str, int]:
    groups = [{"workload": group.workload, "params": group.params} for group in plan.groups]
    request = {"command": "estimate", "groups": groups, **stage.request_keys()}
    needs = worker.ask(_Estimate, request).bytes
    return {group.name: need for group, need in zip(plan.groups, needs, strict=True)}


def _print_groups(plan: Plan, needs: dict[str, int], unfit: dict[str, str]) -> None:
    rows = []
    for group in plan.groups:
        cells = [*group.cells, *(port.cell for port in group.ports)]
        impls = " ".join(dict.fromkeys(cell.impl for cell in cells))
        isas = " ".join(dict.fromkeys(cell.isa for cell in group.cells))
        memory = format_bytes(needs[group.name]) + (", skipped" if group.name in unfit else "")
        rows.append((group.name, impls, isas, memory))
    print_table(("Group", "Contenders", "ISAs", "Memory"), rows)
    print()


def _print_totals(plan: Plan, needs: list[int]) -> None:
    cells = sum(len(group.cells) + len(group.ports) for group in plan.groups)
    print(
        f"Profile {plan.profile.name}: {counted(cells, 'cell')} in "
        f"{counted(len(plan.groups), 'group')}, {plan.profile.sweeps} sweeps. "
        f"About {format_duration(forecast.plan_seconds(plan))}, more if cells are slow. "
        f"Peak memory up to {format_bytes(max(needs, default=0))}."
    )


def _default_folder(run: Run) -> Path:
    cpu = re.sub(r"\((r|tm)\)|@.*|\d+-core|processor|\bcpu\b", "", run.machine.cpu.lower())
    words = re.findall("[a-z0-9]+", cpu) or ["cpu"]
    return make_numbered_folder(Path("results", "-".join([*words, run.started[:10]])))


def _measure_and_report(run: Run, bench: Bench, unfit: dict[str, str], folder: Path) -> int:
    with claim_folder(folder) as writer:
        keep_source(bench.worker.path, folder)
        try:
            with (
                system.announce_timing() as other_run,
                progress_on(make_console(stderr=True)) as progress,
            ):
                if other_run:
                    print(
                        "Warning: another strbench run is timing on this machine.", file=sys.stderr
                    )
                run = replace(run, noise=Noise(other_run=other_run))
                measurements = session.measure(run, bench, unfit, writer, progress)
            print("Writing the report", file=sys.stderr)
            rebuild_and_print(folder)
        except (KeyboardInterrupt, OSError):
            command = f"strbench report {shlex.quote(str(folder))}"
            print(f"\nStopped. The samples so far are kept: `{command}`", file=sys.stderr)
            raise
    return 1 if measurements.failed else 0
