"""Runs what is left of a plan into a folder, keeping run.json up to date however the run ends."""

import contextlib
import time
from collections.abc import Callable, Iterator
from dataclasses import replace

from strbench.host.noise import NoiseMeter, worst_of
from strbench.results.measurements import Measurements
from strbench.results.run import Run
from strbench.results.samples import Sample
from strbench.results.writer import FolderWriter
from strbench.running import schedule
from strbench.running.bench import Bench
from strbench.running.progress import Progress
from strbench.running.revisits import revisits

# A run that is killed loses no more than this of its record of the noise.
_SAVE_SECONDS = 60


def measure(
    measurements: Measurements,
    bench: Bench,
    unfit: dict[str, str],
    writer: FolderWriter,
    progress: Progress,
    has_company: Callable[[], bool],
) -> None:
    """Adds to `measurements`. `has_company` says whether another run is timing at this moment."""
    with keeping(measurements, writer, progress, has_company) as (keep, record):
        for calibration in schedule.calibrations(bench, measurements, unfit, progress):
            keep(calibration)
        record.save()
        for sweep in schedule.sweeps(bench, measurements, progress):
            keep(sweep)
        for sweep in revisits(bench, measurements, record.spent_seconds(), progress):
            keep(sweep)


@contextlib.contextmanager
def keeping(
    measurements: Measurements,
    writer: FolderWriter,
    progress: Progress,
    has_company: Callable[[], bool],
) -> Iterator[tuple[Callable[[Sample], None], "_Record"]]:
    """Yields a function that adds a sample to `measurements` and to the folder."""
    record = _Record(measurements, writer)

    def look_for_company() -> None:
        if not record.other_run and has_company():
            progress.warn("Warning: another strbench run is timing on this machine.")
            record.other_run = True
            record.save()

    def keep(sample: Sample) -> None:
        look_for_company()
        measurements.add(sample)
        writer.append(sample)
        if time.monotonic() - record.saved > _SAVE_SECONDS:
            record.save()

    writer.prepare_samples()
    record.save()
    try:
        look_for_company()
        yield keep, record
    finally:
        record.save(ended=True)


class _Record:
    """The parts of run.json that change while the run goes on."""

    def __init__(self, measurements: Measurements, writer: FolderWriter) -> None:
        self.other_run = False
        self.saved = self._started = time.monotonic()
        self._measurements = measurements
        self._writer = writer
        self._meter = NoiseMeter(measurements.run.machine.pinned_cpu)

    def save(self, *, ended: bool = False) -> None:
        run = self._measurements.run
        noise = replace(self._meter.read(), other_run=self.other_run)
        self._writer.write_run(
            replace(
                run,
                seconds=self._seconds(run) if ended else None,
                noise=worst_of(run.noise, noise),
                fingerprints=self._measurements.fingerprints,
            )
        )
        self.saved = time.monotonic()

    def spent_seconds(self) -> float:
        """With the earlier parts of the run, as far as they are known."""
        return self._seconds(self._measurements.run) or time.monotonic() - self._started

    def _seconds(self, run: Run) -> float | None:
        """Unknown if an earlier part of the run was killed."""
        before = run.seconds if run.resumed else 0
        return None if before is None else round(before + time.monotonic() - self._started, 1)
