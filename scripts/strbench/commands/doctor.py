"""Say whether this machine is fit to measure on, and how to improve it. Changes nothing."""

import argparse
import math
import time
from dataclasses import replace
from statistics import median

from strbench.host import fitness, system
from strbench.host.machine import describe_machine
from strbench.host.noise import NoiseMeter
from strbench.planning.choices import Choices
from strbench.planning.planner import make_plan
from strbench.planning.profiles import PROFILES
from strbench.results.catalogue import CONTROL, Catalogue
from strbench.results.measurements import Measurements
from strbench.results.plan import Plan
from strbench.results.run import Machine, Run
from strbench.running import schedule
from strbench.running.bench import Bench
from strbench.running.progress import progress_on
from strbench.running.worker import Worker
from strbench.terminal import make_console, print_table

# The kernel counts CPU time in hundredths of a second, so a share needs about this long.
_LISTEN_SECONDS = 1.0
# Enough controls to show that they lean one way, in a few seconds.
_MOST_GROUPS = 24


def configure(_parser: argparse.ArgumentParser) -> None:
    pass


def execute(_arguments: argparse.Namespace) -> int:
    worker = Worker.from_environment()
    catalogue = worker.catalogue()
    machine = describe_machine(catalogue.build.architecture, catalogue.build.emulator)
    print(f"{machine.full_name}, {machine.system} {machine.kernel}, {catalogue.build.compiler}")
    print(f"ISAs: {', '.join(isa.name for isa in catalogue.isas)}\n")

    meter = NoiseMeter(machine.pinned_cpu)
    time.sleep(_LISTEN_SECONDS)
    asleep = meter.read()
    spread, trial = _findings(_time_controls(worker, catalogue, machine))
    # Other work is plainest while this program sleeps, but time is stolen only from a busy core.
    noise = replace(meter.read(), pinned_other_work_share=asleep.pinned_other_work_share)
    checks = fitness.check(machine, noise, system.available_memory(), spread, trial)
    print_table(
        ("Check", "Found", "Advice"),
        ((check.subject, check.found, check.advice or "") for check in checks),
    )
    print(f"\n{fitness.verdict(checks)}")
    return 0


def _plan(catalogue: Catalogue) -> Plan:
    """Baselines and their controls alone, in the headline groups of an even spread of workloads."""
    choices = Choices(impls=[CONTROL], isas=[catalogue.isas[0].name])
    plan = make_plan(catalogue, PROFILES["default"], 1, choices)
    headlines = [
        group
        for group in plan.groups
        if not (workload := catalogue.workload(group.workload)).threaded
        if group.params == workload.headline
    ]
    return replace(plan, groups=headlines[:: math.ceil(len(headlines) / _MOST_GROUPS)])


def _time_controls(worker: Worker, catalogue: Catalogue, machine: Machine) -> Measurements:
    """As a run would, but without revisits, and keeping nothing."""
    plan = _plan(catalogue)
    plan = replace(plan, profile=replace(plan.profile, most_sweeps=0))
    run = Run(
        command=[],
        started="",
        source=worker.source(),
        machine=machine,
        plan=plan,
        catalogue=catalogue,
    )
    measurements, memory = Measurements(run), system.available_memory()
    bench = Bench(worker, catalogue, machine, plan.profile, plan.seed, memory, {})
    with progress_on(make_console(stderr=True)) as progress:
        for calibration in schedule.calibrations(bench, measurements, {}, progress):
            measurements.add(calibration)
        for sweep in schedule.sweeps(bench, measurements, progress):
            measurements.add(sweep)
    return measurements


def _findings(measurements: Measurements) -> tuple[float | None, fitness.Trial | None]:
    """The first is the deviation of a control's ratio from one process to the next."""
    from strbench.analysis.groups import Analysis
    from strbench.analysis.noise import tally_noise
    from strbench.report.sections.core import clock_ghz

    analysis = Analysis(measurements)
    tally = tally_noise(analysis)
    ratios = (control.ratio for control in tally.controls)
    spreads = [r.error * math.sqrt(r.degrees_of_freedom + 1) for r in ratios if r.error is not None]
    spread = median(spreads) if spreads else None
    if not analysis.probes.slices or not tally.centre:
        return spread, None
    quiet_share = analysis.probes.quiet_share()
    return spread, fitness.Trial(quiet_share, clock_ghz(analysis), tally.centre.value, tally.biased)
