"""How long processes take, roughly: for --dry-run and for the time left."""

from strbench.results.plan import Group, Plan, Profile
from strbench.results.samples import Calibrated

# Starting a worker, making its input and saving its line.
_PROCESS_SECONDS = 0.02
# Building a cell's state, and checking and sending its result.
_SLICE_OVERHEAD_NS = 100_000
# A typical cell's, with its memory pass.
_CALIBRATION_SECONDS = 0.005


def calibration_seconds(group: Group) -> float:
    return _PROCESS_SECONDS + len(group.cells) * _CALIBRATION_SECONDS


def sweep_seconds(profile: Profile, cells: list[Calibrated]) -> float:
    busy_ns = sum(
        profile.rounds_for(cell.iteration_ns) * _slice_ns(cell.iterations, cell.iteration_ns)
        for cell in cells
    )
    return _PROCESS_SECONDS + busy_ns / 1e9


def group_seconds(profile: Profile, group: Group) -> float:
    """Before calibration, when no cell is yet known to be slow."""
    slices = len(group.cells) * profile.rounds
    sweep = _PROCESS_SECONDS + slices * _slice_ns(1, profile.slice_ns) / 1e9
    return calibration_seconds(group) + profile.sweeps * sweep


def plan_seconds(plan: Plan) -> float:
    return sum(group_seconds(plan.profile, group) for group in plan.groups)


def _slice_ns(iterations: int, iteration_ns: float) -> float:
    untimed = 1 + iterations // 4
    return _SLICE_OVERHEAD_NS + (untimed + iterations) * iteration_ns
