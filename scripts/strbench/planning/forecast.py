"""How long processes take, roughly: for --dry-run and for the time left."""

from strbench.results.plan import Group, Plan, Profile
from strbench.results.samples import Calibrated

# Starting a worker, making its input and saving its line.
_PROCESS_SECONDS = 0.01
# Calibration runs a cell for about this many slices.
_CALIBRATION_SLICES = 4


def calibration_seconds(profile: Profile, group: Group) -> float:
    return _PROCESS_SECONDS + len(group.cells) * _CALIBRATION_SLICES * profile.slice_ns / 1e9


def sweep_seconds(profile: Profile, cells: list[Calibrated]) -> float:
    """Each slice follows one untimed iteration."""
    busy_ns = sum(
        profile.rounds_for(cell.iteration_ns) * (cell.iterations + 1) * cell.iteration_ns
        for cell in cells
    )
    return _PROCESS_SECONDS + busy_ns / 1e9


def group_seconds(profile: Profile, group: Group) -> float:
    """Before calibration, when no cell is yet known to be slow."""
    sweep = _PROCESS_SECONDS + len(group.cells) * profile.rounds * profile.slice_ns / 1e9
    return calibration_seconds(profile, group) + profile.sweeps * sweep


def plan_seconds(plan: Plan) -> float:
    return sum(group_seconds(plan.profile, group) for group in plan.groups)
