"""Measures how much of the machine went to anything but this program and its workers."""

import os
from dataclasses import dataclass

from strbench.host.system import read_fact
from strbench.results.run import Noise


@dataclass(frozen=True)
class _CpuSeconds:
    total: float
    others: float
    stolen: float


def _cpu_seconds() -> _CpuSeconds | None:
    stat = read_fact("/proc/stat")
    if stat is None:
        return None
    seconds = [int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in stat.split()[1:9]]
    user, nice, kernel, *_, stolen = seconds
    return _CpuSeconds(sum(seconds), user + nice + kernel - sum(os.times()[:4]), stolen)


class NoiseMeter:
    def __init__(self) -> None:
        self._load = round(os.getloadavg()[0], 2)
        self._start = _cpu_seconds()

    def read(self) -> Noise:
        start, now = self._start, _cpu_seconds()
        if not start or not now or now.total <= start.total:
            return Noise(load_before=self._load)
        total = now.total - start.total
        return Noise(
            load_before=self._load,
            other_work_share=round(max(now.others - start.others, 0) / total, 4),
            steal_share=round((now.stolen - start.stolen) / total, 4),
        )


def worst_of(first: Noise, second: Noise) -> Noise:
    """For a run in several parts, each of whose samples had the noise of its own part."""

    def worst(*values: float | None) -> float | None:
        return max((value for value in values if value is not None), default=None)

    return Noise(
        load_before=worst(first.load_before, second.load_before),
        other_work_share=worst(first.other_work_share, second.other_work_share),
        steal_share=worst(first.steal_share, second.steal_share),
        other_run=first.other_run or second.other_run,
    )
