"""The planned part of a run: calibrate every group, then sweep them all again and again."""

from collections.abc import Iterator
from dataclasses import replace

from strbench.planning import forecast
from strbench.results.catalogue import format_params
from strbench.results.measurements import GroupResult, Measurements
from strbench.results.plan import Cell, Group, Plan
from strbench.results.samples import Calibrated, Calibration, Dropped, PortSweep, Sweep
from strbench.running.bench import Bench
from strbench.running.ports import PortSweeper
from strbench.running.progress import Progress


def calibrations(
    bench: Bench, measurements: Measurements, unfit: dict[str, str], progress: Progress
) -> Iterator[Calibration]:
    """Those still to make. `unfit` gives, by name, the reason why a group is not to be tried."""
    plan = measurements.run.plan
    own = {group.name: forecast.calibration_seconds(group) for group in plan.groups}
    due = sum(seconds for name, seconds in own.items() if not measurements.has_calibration(name))
    later = forecast.plan_seconds(plan, measurements.run.programs) - sum(own.values())
    progress.begin(due, later=later + _likely_revisits(plan, later))

    # By a workload and all its parameters but the size.
    too_slow: dict[tuple[str, str], dict[Cell, Dropped]] = {}
    for group in sorted(plan.groups, key=_size):
        series = (group.workload, format_params(group.params | {"size": ""}))
        slow = too_slow.setdefault(series, {})
        if not measurements.has_calibration(group.name):
            progress.show("calibrating", group.name)
            if reason := unfit.get(group.name):
                untried = [Dropped.of(cell, "skipped", reason) for cell in group.cells]
            else:
                untried = [slow[cell] for cell in group.cells if cell in slow]
            yield bench.calibrate(group, untried)
            progress.advance(own[group.name])

        # From what the caller has added, so that a resumed run knows as much as an unbroken one.
        for cell, result in measurements.groups[group.name].cells.items():
            if result.dropped and result.status == "timeout":
                note = f"not tried: at size={_size(group)}, {result.note}"
                slow.setdefault(cell, replace(result.dropped, note=note))


def sweeps(
    bench: Bench, measurements: Measurements, progress: Progress
) -> Iterator[Sweep | PortSweep]:
    """The caller adds each sweep to `measurements`, which keeps a dropped cell out of the next."""
    profile = bench.profile
    forecasts = {
        (number, name): forecast.sweep_seconds(profile, cells)
        for number in range(profile.sweeps)
        for name, result in measurements.groups.items()
        if (cells := cells_due(bench, result, number))
    }
    seconds = sum(forecasts.values()) + sum(
        forecast.port_seconds(profile, result.ports[cell].port)
        for number in range(profile.revisits.stop)
        for result in measurements.groups.values()
        for cell in result.ports_due(number)
    )
    progress.begin(seconds, later=_likely_revisits(measurements.run.plan, seconds))
    sweeper = PortSweeper(bench)
    for number in range(profile.sweeps):
        for name, result in measurements.groups.items():
            if result.input and (cells := cells_due(bench, result, number)):
                progress.show(f"sweep {number + 1}/{profile.sweeps}", name)
                yield bench.sweep(result.group, number, cells, result.input.reference)
            progress.advance(forecasts.get((number, name), 0))
        # A runtime may get more processes than there are sweeps.
        for own in range(number, profile.revisits.stop, profile.sweeps):
            yield from sweeper.sweep(measurements, own, progress)


def _likely_revisits(plan: Plan, seconds: float) -> float:
    """For the time left: about a quarter of the groups go on to the last sweep."""
    own = max(seconds - forecast.runtimes_seconds(plan), 0)
    return forecast.likely_revisit_seconds(plan.profile, own, 1 / 4)


def _size(group: Group) -> int:
    size = group.params.get("size", "")
    return int(size) if size.isdigit() else 0


def cells_due(bench: Bench, result: GroupResult, sweep: int) -> list[Calibrated]:
    return [
        cell.calibrated
        for cell in result.cells.values()
        if cell.calibrated
        and not cell.dropped
        and sweep not in cell.timings
        and sweep in bench.profile.sweeps_for(cell.calibrated.iteration_ns)
    ]
