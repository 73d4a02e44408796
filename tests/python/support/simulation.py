"""Runs whose true answers are known, with noise of the kinds that a machine adds."""

import math
import random
from dataclasses import dataclass, field, replace

from strbench.analysis.groups import Analysis
from strbench.results import catalogue as cat
from strbench.results.codec import encode
from strbench.results.measurements import Measurements
from strbench.results.plan import Cell, Group, Plan, Profile
from strbench.results.run import Machine, Run, Source, UserFile
from strbench.results.samples import Calibrated, Calibration, Dropped, Input, Sweep, Timing

ISAS = [cat.Isa("avx2", "AVX2", 32), cat.Isa("sse4", "SSE4", 16), cat.Isa("scalar", "", 0)]
PEERS = {"std", "boost", "cord", "crope", "glibc", "simdutf", "stringzilla"}


@dataclass
class Timeout:
    at_least_ns: float | None


@dataclass
class Truth:
    """A group. Its first cell is the baseline; a cell is named `impl` or `impl@isa`."""

    name: str
    # A time for one operation, a Timeout, "failed" or "skipped".
    cells: dict
    # By cell: keyword arguments of Calibrated.
    counts: dict = field(default_factory=dict)
    family: str = "strings"
    unit: str = "call"
    focus: str = "time"
    operations: int = 10
    note: str = ""
    threads: int = 1
    control_bias: float = 1.0
    fingerprint: str = "0"
    # Further fields of its Workload.
    spec: dict = field(default_factory=dict)

    @property
    def workload(self):
        return self.name.split(" ")[0]

    @property
    def params(self):
        return dict(pair.split("=", 1) for pair in self.name.split(" ")[1:])


@dataclass
class Simulation:
    truths: list
    sweeps: int = 10
    seed: int = 1
    # Standard deviations of a logarithm: of a slice, of a cell in one process (its code and data
    # placement), and of all the cells of a process together.
    slice_noise: float = 0.01
    placement_noise: float = 0.01
    process_noise: float = 0.02
    # Each sweep is this much slower than the one before.
    drift: float = 0.0
    # Standard deviations of a logarithm that hold for a whole run: of each cell, and of them all.
    cell_drift: float = 0.0
    run_drift: float = 0.0
    # The share of slices that an interrupt makes three times as long.
    spikes: float = 0.0
    profile: str = "default"
    label: str = ""
    corpora: tuple = ()
    emulation: str | None = None
    cpu: str = "Simulated CPU"
    cpu_model: str | None = None
    architecture: str = "x86_64"
    # With other ISAs than the usual ones, name every cell's.
    isas: tuple = tuple(ISAS)
    compiler: str = "c++ 1.0"
    allocator: str = "malloc"
    # The run is killed after so many samples.
    stop_after: int | None = None

    def analyse(self, baseline=None):
        measurements = Measurements(self._run())
        for sample in self._samples():
            measurements.add(sample)
        return Analysis(measurements, baseline)

    def write(self, folder):
        folder.mkdir(exist_ok=True)
        (folder / "run.json").write_text(encode(self._run()))
        (folder / "samples.jsonl").write_text("".join(f"{encode(s)}\n" for s in self._samples()))
        return folder

    def _profile(self):
        citable = self.profile != "smoke"
        return Profile(
            self.profile, citable, self.sweeps, 5, 2 * 10**6, 2.0, 2 * 10**7, 2 * 10**8, 5
        )

    def _run(self):
        groups = [_group(truth) for truth in self.truths]
        build = cat.Build(
            self.compiler, "-O3", "libc++", {"library": "1"}, self.allocator, {}, self.architecture
        )
        machine = Machine(self.cpu, self.architecture, "Linux", "6", 2, emulation=self.emulation)
        return Run(
            label=self.label,
            command=["strbench", "run"],
            started="2030-01-02T03:04:05Z",
            source=Source("0.0"),
            machine=replace(machine, cpu_model=self.cpu_model),
            files=[UserFile("corpus", name, f"{name}.txt", 1, "0") for name in self.corpora],
            fingerprints={_group(truth).name: truth.fingerprint for truth in self.truths},
            plan=Plan(self._profile(), self.seed, groups),
            catalogue=_catalogue(self.truths, build, list(self.isas)),
        )

    def _samples(self):
        rng = random.Random(self.seed)
        samples = [_calibration(truth) for truth in self.truths]
        samples += [self._sweep(t, sweep, rng) for sweep in range(self.sweeps) for t in self.truths]
        return samples[: self.stop_after]

    def _luck(self, spread, *whose):
        return spread and random.Random(repr((self.seed, whose))).gauss(0, spread)

    def _sweep(self, truth, sweep, rng):
        profile = self._profile()
        process = sweep * math.log1p(self.drift) + rng.gauss(0, self.process_noise)
        timings = []
        for cell, fate in _fates(truth).items():
            if isinstance(fate, str | Timeout):
                continue
            iteration = fate * truth.operations
            if sweep not in profile.sweeps_for(iteration):
                continue
            luck = self._luck(self.run_drift) + self._luck(self.cell_drift, truth.name, cell)
            level = iteration * math.exp(process + luck + rng.gauss(0, self.placement_noise))
            ns = [
                level
                * rng.lognormvariate(0, self.slice_noise)
                * (1 + 2 * (rng.random() < self.spikes))
                for _ in range(profile.rounds_for(iteration))
            ]
            timings.append(Timing(cell.impl, cell.isa, 1, ns, ns[0], list(range(len(ns)))))
        return Sweep(group=_group(truth).name, sweep=sweep, layout_seed=0, cells=timings)


def analyse(*truths, baseline=None, **settings):
    return Simulation(list(truths), **settings).analyse(baseline)


def _cell(name):
    impl, _, isa = name.partition("@")
    return Cell(impl, isa or ISAS[0].name)


def _fates(truth):
    fates = {_cell(name): fate for name, fate in truth.cells.items()}
    baseline, fate = next(iter(fates.items()))
    copy = fate if isinstance(fate, str | Timeout) else fate * truth.control_bias
    return fates | {Cell(cat.CONTROL, baseline.isa): copy}


def _group(truth):
    cells = list(_fates(truth))
    return Group(truth.workload, truth.params, cells[0], cells)


def _calibration(truth):
    counts = {_cell(name): each for name, each in truth.counts.items()}
    cells, dropped = [], []
    for cell, fate in _fates(truth).items():
        if isinstance(fate, Timeout):
            bound = fate.at_least_ns and fate.at_least_ns * truth.operations
            dropped.append(Dropped(cell.impl, cell.isa, "timeout", "too slow", bound))
        elif isinstance(fate, str):
            dropped.append(Dropped(cell.impl, cell.isa, fate, f"why it {fate}"))
        else:
            ns = fate * truth.operations
            cells.append(Calibrated(cell.impl, cell.isa, ns, 1, "0000abcd", **counts.get(cell, {})))
    given = Input(truth.operations, "0000abcd", "0", truth.note, truth.threads)
    return Calibration(group=_group(truth).name, input=given, cells=cells, dropped=dropped)


def _catalogue(truths, build, isas):
    families = {_cell(name).impl: truth.family for truth in truths for name in truth.cells}
    contenders = [
        cat.Contender(
            name, family, f"All about {name}", name in PEERS, False, False, limit=name == "struct"
        )
        for name, family in families.items()
    ]
    workloads = {}
    for truth in truths:
        workloads.setdefault(truth.workload, _workload(truth))
    return cat.Catalogue(build, isas, contenders, list(workloads.values()))


def _workload(headline):
    parameters = [
        cat.Parameter(name, f"its {name}", "number" if value.isdecimal() else "text", [value], 0, 0)
        for name, value in headline.params.items()
    ]
    return cat.Workload(
        name=headline.workload,
        version=1,
        family=headline.family,
        question=f"What does {headline.workload} cost?",
        unit=headline.unit,
        timed="Everything.",
        baseline=_cell(next(iter(headline.cells))).impl,
        focus=headline.focus,
        threaded=headline.threads > 1,
        uses_kernels=True,
        parameters=parameters,
        groups=cat.ProfileGroups([], [headline.params], []),
        plots_throughput=headline.family == "kernels",
        **headline.spec,
    )
