"""Runs a plan into a folder, keeping run.json up to date however the run ends."""

import time
from dataclasses import replace

from strbench.host.noise import NoiseMeter
from strbench.results.measurements import Measurements
from strbench.results.run import Run
from strbench.results.writer import FolderWriter
from strbench.running import schedule
from strbench.running.bench import Bench
from strbench.running.progress import Progress


def measure(
    run: Run, bench: Bench, unfit: dict[str, str], writer: FolderWriter, progress: Progress
) -> Measurements:
    started = time.monotonic()
    noise = NoiseMeter(other_run=run.noise.other_run)
    measurements = Measurements(run)

    def so_far() -> Run:
        return replace(run, noise=noise.read(), fingerprints=_fingerprints(measurements))

    writer.write_run(so_far())
    try:
        for calibration in schedule.calibrations(bench, run.plan, unfit, progress):
            measurements.add(calibration)
            writer.append(calibration)
        writer.write_run(so_far())
        for sweep in schedule.sweeps(bench, measurements, progress):
            measurements.add(sweep)
            writer.append(sweep)
    finally:
        writer.write_run(replace(so_far(), seconds=round(time.monotonic() - started, 1)))
    return measurements


def _fingerprints(measurements: Measurements) -> dict[str, str]:
    return {
        name: f"v{result.workload.version}-{result.input.fingerprint}-{result.input.reference}"
        for name, result in measurements.groups.items()
        if result.input
    }
