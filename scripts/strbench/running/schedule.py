"""The order of a run: calibrate every group, then sweep them all again and again."""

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
    bench: Bench, plan: Plan, unfit: dict[str, str], progress: Progress
) -> Iterator[Calibration]:
    """`unfit` gives, by name, the reason why a group is not to be tried."""
    groups = plan.groups
    own = sum(forecast.calibration_seconds(group) for group in groups)
    progress.begin(own, later=forecast.plan_seconds(plan) - own)

    # By a workload and all its parameters but the size.
    too_slow: dict[tuple[str, str], dict[Cell, Dropped]] = {}
    for group in sorted(groups, key=_size):
        progress.show("calibrating", group.name)
        series = (group.workload, format_params(group.params | {"size": ""}))
        slow = too_slow.setdefault(series, {})
        if reason := unfit.get(group.name):
            untried = [Dropped(cell.impl, cell.isa, "skipped", reason) for cell in group.cells]
        else:
            untried = [slow[cell] for cell in group.cells if cell in slow]

        calibration = bench.calibrate(group, untried)
        for dropped in calibration.dropped:
            if dropped.status == "timeout":
                note = f"not tried: at size={_size(group)}, {dropped.note}"
                slow.setdefault(dropped.cell, replace(dropped, note=note))
        yield calibration
        progress.advance(forecast.calibration_seconds(group))


def sweeps(
    bench: Bench, measurements: Measurements, progress: Progress
) -> Iterator[Sweep | PortSweep]:
    """The caller adds each sweep to `measurements`, which keeps a dropped cell out of the next."""
    profile = bench.profile
    forecasts = {
        (number, name): forecast.sweep_seconds(profile, cells)
        for number in range(profile.sweeps)
        for name, result in measurements.groups.items()
        if (cells := _due(bench, result, number))
    }
    seconds = sum(forecasts.values()) + forecast.runtimes_seconds(measurements.run.plan)
    progress.begin(seconds, later=0)
    for number in range(profile.sweeps):
        for name, result in measurements.groups.items():
            if result.input and (cells := _due(bench, result, number)):
                progress.show(f"sweep {number + 1}/{profile.sweeps}", name)
                yield bench.sweep(result.group, number, cells, result.input.reference)
            progress.advance(forecasts.get((number, name), 0))
        yield from PortSweeper(bench).sweep(measurements, number, progress)


def _size(group: Group) -> int:
    size = group.params.get("size", "")
    return int(size) if size.isdigit() else 0


def _due(bench: Bench, result: GroupResult, sweep: int) -> list[Calibrated]:
    return [
        cell.calibrated
        for cell in result.cells.values()
        if cell.calibrated
        and not cell.dropped
        and sweep in bench.profile.sweeps_for(cell.calibrated.iteration_ns)
    ]
