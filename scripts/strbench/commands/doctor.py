"""Say whether this machine is fit to measure on, and how to improve it. Changes nothing."""

import argparse
import statistics
import time

from strbench.host import fitness, system
from strbench.host.machine import describe_machine
from strbench.host.noise import NoiseMeter
from strbench.planning.choices import Choices
from strbench.planning.planner import make_plan
from strbench.planning.profiles import PROFILES
from strbench.results.catalogue import CONTROL, Catalogue
from strbench.results.run import Machine
from strbench.running.bench import Bench
from strbench.running.worker import Worker
from strbench.terminal import print_table

# The kernel counts CPU time in hundredths of a second, so a share needs about this long.
_LISTEN_SECONDS = 1.0


def configure(_parser: argparse.ArgumentParser) -> None:
    pass


def execute(_arguments: argparse.Namespace) -> int:
    worker = Worker.from_environment()
    catalogue = worker.catalogue()
    machine = describe_machine(catalogue.build.architecture)
    print(f"{machine.cpu}, {machine.system} {machine.kernel}, {catalogue.build.compiler}")
    print(f"ISAs: {', '.join(isa.name for isa in catalogue.isas)}\n")

    meter = NoiseMeter()
    time.sleep(_LISTEN_SECONDS)
    spread = _control_spread(worker, catalogue, machine)
    checks = fitness.check(machine, meter.read(), system.available_memory(), spread)
    print_table(
        ("Check", "Found", "Advice"),
        ((check.subject, check.found, check.advice or "") for check in checks),
    )
    print(f"\n{fitness.verdict(checks)}")
    return 0


def _control_spread(worker: Worker, catalogue: Catalogue, machine: Machine) -> float | None:
    """Times a baseline against its own copy: the deviation of their ratio between processes."""
    plan = make_plan(catalogue, PROFILES["default"], 1, Choices(impls=[CONTROL]))
    group = plan.groups[0]
    no_files: dict[str, dict[str, str]] = {"corpora": {}, "traces": {}}
    memory = system.available_memory()
    bench = Bench(worker, catalogue, machine, plan.profile, plan.seed, memory, no_files)
    calibration = bench.calibrate(group, [])
    cells = [cell for cell in calibration.cells if cell.isa == group.baseline.isa]
    if not calibration.input or len(cells) != 2:
        return None
    ratios = []
    for number in range(plan.profile.sweeps):
        sweep = bench.sweep(group, number, cells, calibration.input.reference)
        if sweep.dropped:
            return None
        baseline, control = sweep.cells
        ratios.append(
            statistics.median(c / b for b, c in zip(baseline.ns, control.ns, strict=False))
        )
    return statistics.stdev(ratios)
