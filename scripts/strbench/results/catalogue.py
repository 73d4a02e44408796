"""What a worker can run. The worker is the only source of it; run.json keeps a copy."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Literal

Params = dict[str, str]

# The baseline compiled a second time. It is in every group, and not among the contenders.
CONTROL = "control"
# Before the name of the allocator that is left the large blocks.
REGION_OVER = "region over "


def format_params(params: Params) -> str:
    return " ".join(f"{key}={value}" for key, value in sorted(params.items()))


def value_name(text: str) -> str:
    """Spaces and `=` separate the parts of `params`, and commas the values of --set."""
    composed = unicodedata.normalize("NFC", text)
    return "".join(c if c.isprintable() and c not in " ,=" else "_" for c in composed)


def parts_of_mix(text: str) -> list[tuple[str, int]]:
    """Each name and percentage of a text such as ascii:95+cjk:5. None for any other text."""
    parts = [re.fullmatch(r"(.+):([0-9]{1,3})", part) for part in text.split("+")]
    return [(part[1], int(part[2])) for part in parts if part] if all(parts) else []


@dataclass(frozen=True)
class Build:
    compiler: str
    flags: str
    standard_library: str
    libraries: dict[str, str]
    allocator: str
    malloc_settings: dict[str, int]
    architecture: str
    emulator: str = ""  # The program that the worker ran under, such as qemu-aarch64.

    @property
    def on_region(self) -> bool:
        return self.allocator.startswith(REGION_OVER)


@dataclass(frozen=True)
class Isa:
    name: str
    target: str
    vector_bytes: int
    libc_tunables: str = ""  # The GLIBC_TUNABLES that hold glibc to it.


@dataclass(frozen=True)
class Contender:
    name: str
    family: str
    about: str
    peer: bool
    on_request: bool
    heavy: bool
    caveat: str = ""  # Completes a sentence that starts with its name.
    limit: bool = False  # It shows what can be had, and is no choice for a runtime.


@dataclass(frozen=True)
class Parameter:
    name: str
    about: str
    kind: Literal["number", "choice", "text", "trace", "program"]
    values: list[str]
    min: int
    max: int


@dataclass(frozen=True)
class ProfileGroups:
    smoke: list[Params]
    default: list[Params]
    heavy: list[Params]
    ported: list[Params] = field(default_factory=list)  # Those that real runtimes run too.


@dataclass(frozen=True)
class BreakEven:
    """A plot of the share at which `contender` stops being faster than the baseline."""

    contender: str
    parameter: str  # It holds the share, in percent, and is also the adjective: "25% wide".
    noun: str  # What the share is of.


@dataclass(frozen=True)
class Slide:
    """A bar chart in the form of Benoit Daloze's slides. Workloads with one `figure` share it."""

    figure: str
    title: str
    group: Params  # Enough to pick the group. The headline group if empty.
    bars: Literal["ten-million", "ten-million-less-loop", "whole-run"]
    remark: str = ""


@dataclass(frozen=True)
class Workload:
    """workloads/spec.h explains the fields."""

    name: str
    version: int
    family: str
    question: str
    unit: str
    timed: str
    baseline: str
    threaded: bool
    uses_kernels: bool
    parameters: list[Parameter]
    groups: ProfileGroups
    focus: str = "time"  # What answers the question: "time", "memory" or a metric's name.
    laps: bool = False  # Whether each operation's latency is measured.
    holds_libc: bool = False  # Whether glibc is a contender, and so held to each cell's ISA.
    caveat: str = ""  # What decides the result, where that is not the representation.
    role: Literal["contest", "bare-loop", "limit"] = "contest"
    sweeps_isas: bool = False
    heaps_mib: list[int] = field(default_factory=list)
    plots_throughput: bool = False
    break_even: BreakEven | None = None
    slide: Slide | None = None
    displaces: bool = False  # It is an outside project's, and took a built-in workload's name.
    real_programs: bool = False
    baseline_only: bool = False

    @property
    def headline(self) -> Params:
        return next(iter(self.groups.default), {})

    @property
    def replays(self) -> bool:
        """Whether its groups are recorded programs. It has none until a run gives it some."""
        return any(parameter.kind == "program" for parameter in self.parameters)


@dataclass(frozen=True)
class Catalogue:
    build: Build
    isas: list[Isa]  # Best first.
    contenders: list[Contender]
    workloads: list[Workload]
    placements: int = 1  # Copies of each contender's timed loop. Sweep n runs copy n, in a circle.

    def workload(self, name: str) -> Workload:
        return {workload.name: workload for workload in self.workloads}[name]

    def isa(self, name: str) -> Isa:
        return {isa.name: isa for isa in self.isas}[name]

    def contenders_of(self, workload: Workload) -> list[Contender]:
        return [contender for contender in self.contenders if contender.family == workload.family]

    def built_in(self, kind: str) -> list[str]:
        parameters = (p for workload in self.workloads for p in workload.parameters)
        return list(dict.fromkeys(v for p in parameters if p.kind == kind for v in p.values))
