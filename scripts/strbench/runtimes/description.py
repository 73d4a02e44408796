"""What a folder of workloads/runtimes/ says of its language, as LANGUAGE in its runtime.py."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

# The first two numbers of a runtime's version.
Version = tuple[int, ...]


@dataclass(frozen=True)
class Known:
    """A runtime that `--runtimes` looks for."""

    flags: tuple[str, ...] = ()
    # If it differs from another in one family of workloads alone.
    only_family: str | None = None


@dataclass(frozen=True)
class Engine:
    """What a port's `describe` names first."""

    # Takes the version and the flags. Returns the contenders that stand for it.
    models: Callable[[Version, list[str]], list[str]] = lambda _version, _flags: []
    # At least. The default suits an engine that runs on a JVM, which has to warm up first.
    warm_up_ms: int = 3000
    # Those of its models that were made after another engine, and so stand for that in a claim.
    borrowed_models: tuple[str, ...] = ()
    # Whether it makes a string by bumping a pointer. Its models are then timed on the region.
    has_young_generation: bool = True


@dataclass(frozen=True)
class Packages:
    """What `make runtimes` installs."""

    conda: str  # With its version.
    debian: str | None = None
    # If this is on PATH the package is not needed. By default, the language's program.
    provides: str | None = None

    @property
    def advice(self) -> str:
        conda = self.conda.partition("=")[0]
        return f"Debian's {self.debian}" if self.debian else f"conda-forge's {conda}"


@dataclass(frozen=True)
class FixedHeap:
    least_mib: int
    # Takes the size in MiB, and whether the run is to be cited.
    flags: Callable[[int, bool], list[str]]


@dataclass(frozen=True, kw_only=True)
class Language:
    title: str
    position: int  # In tables, the lowest first.

    # How to find it.
    program: str
    folder: str = "bin"  # Of the program, in a conda environment.
    banner: str  # Matches what the program prints for --version.
    known: dict[str, Known]  # By name. The first is the program as it is.
    families: tuple[str, ...] = ("strings", "objects")  # Those whose workloads are ported.
    needs: str
    packages: Packages

    # How to build and start its port.
    # Takes the program and an empty folder. Returns the arguments that start the port.
    build: Callable[[Path, Path], list[str]]
    flags: tuple[str, ...] = ()
    environment: dict[str, str] = field(default_factory=dict)
    # Prefixes of variables that would change its settings without the result folder knowing.
    tuning: tuple[str, ...] = ()

    # How to warm it up and weigh it.
    engines: dict[str, Engine]
    fixed_heap: FixedHeap | None = None  # Without one it sizes its own, and no heaps are swept.
    counts_allocations: bool = False  # Whether the port answers `allocated`.
    lazy_strings: bool = False  # Only those can afford a heavy group.
    counts_utf16: bool = True  # Whether its positions are UTF-16 units, and not code points.
