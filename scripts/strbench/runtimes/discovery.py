"""Finds the runtimes that a run asks for, and builds their ports."""

import contextlib
import re
import shutil
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from strbench.errors import UsageError, unknown_name
from strbench.results.plan import Runtime
from strbench.running.worker import without_folders
from strbench.runtimes import languages
from strbench.runtimes.languages import Language
from strbench.runtimes.process import PortError, PortProcess

_START_SECONDS = 120
_LEAST_JVM_HEAP_MIB = 128


@dataclass(frozen=True)
class _Known:
    program: str
    language: Language
    source: str
    flags: tuple[str, ...] = ()


_JDK = "Debian's default-jdk-headless"
_KNOWN = {
    "ruby": _Known("ruby", languages.RUBY, "Debian's ruby"),
    "node": _Known("node", languages.JAVASCRIPT, "Debian's nodejs"),
    "java": _Known("java", languages.JAVA, _JDK),
    "java-utf16": _Known("java", languages.JAVA, _JDK, ("-XX:-CompactStrings",)),
    "dotnet": _Known("dotnet", languages.CSHARP, "conda-forge's dotnet-sdk"),
}


@dataclass(frozen=True)
class Launcher:
    """How to start one runtime's port. Unlike the Runtime, it holds paths, and is not recorded."""

    runtime: Runtime
    program: Path
    arguments: list[str]

    def heap_for(self, needed_bytes: int) -> int | None:
        """In MiB, or None for a runtime that is left to size its own."""
        if self.runtime.language != "java":
            return None
        return max(_LEAST_JVM_HEAP_MIB, 2 * needed_bytes >> 20)

    def start(self, heap_mib: int | None, *, citable: bool) -> PortProcess:
        """A JVM gets a fixed heap: growing it would stall it for longer than it is timed."""
        heap = [f"-Xms{heap_mib}m", f"-Xmx{heap_mib}m"] if heap_mib else []
        if heap and citable:
            # The page faults of a heap's first use would pass for the cost of allocating.
            heap.append("-XX:+AlwaysPreTouch")
        return PortProcess([str(self.program), *self.runtime.flags, *heap, *self.arguments])


@dataclass
class Finder:
    installed_in: Path  # Where `make runtimes` puts what is not the system's. It comes before PATH.
    scratch: Path
    runtimes: dict[str, Runtime] = field(default_factory=dict)
    launchers: dict[str, Launcher] = field(default_factory=dict)
    _built: dict[Path, list[str]] = field(default_factory=dict)

    def find(self, every_known: bool, options: list[str], taken: list[str]) -> None:
        """`options` are the values of --runtime, and `taken` the names that they cannot use."""
        asked = dict(_parse(option, taken) for option in options)
        if len(asked) < len(options):
            raise UsageError("--runtime gives one name twice")
        for name in dict.fromkeys([*(_KNOWN if every_known else []), *asked]):
            known = _KNOWN.get(name)
            # `java-utf16` is `java` with a flag, so it follows `java` to another JDK.
            if program := asked.get(name) or (known and asked.get(known.program)):
                try:
                    self._add(name, program, known.language if known else None)
                except PortError as error:
                    raise UsageError(f"--runtime {name}={program}: {error}") from None
            elif known:
                self._add_if_installed(name, known)

    def _add_if_installed(self, name: str, known: _Known) -> None:
        folders = [str(self.installed_in / folder) for folder in ("bin", "lib/dotnet")]
        found = next(filter(None, (shutil.which(known.program, path=p) for p in folders)), None)
        trouble = "is not installed"
        if found := found or shutil.which(known.program):
            try:
                self._add(name, Path(found).absolute(), known.language)
                return
            except PortError as error:
                trouble = f"cannot run its port ({without_folders(str(error))})"
        absent = (
            f"{known.program} {trouble}. It takes {known.language.needs}: "
            f"run `make runtimes`, or install {known.source}"
        )
        self.runtimes[name] = Runtime(name, known.language.name, absent=absent)

    def _add(self, name: str, program: Path, language: Language | None) -> None:
        language = language or languages.language_of(program)
        if program not in self._built:
            folder = Path(tempfile.mkdtemp(dir=self.scratch))
            self._built[program] = language.build(program, folder)
        flags = [*language.flags, *(_KNOWN[name].flags if name in _KNOWN else [])]
        launcher = Launcher(
            Runtime(name, language.name, flags=flags), program, self._built[program]
        )

        with contextlib.closing(launcher.start(launcher.heap_for(0), citable=False)) as port:
            answer = port.ask("describe", seconds=_START_SECONDS)
        engine, version, description = without_folders(answer).split(" ", 2)
        self.runtimes[name] = Runtime(name, language.name, engine, version, description, flags)
        self.launchers[name] = replace(launcher, runtime=self.runtimes[name])


def is_known(name: str) -> bool:
    """Whether it can be found without a path."""
    return name in _KNOWN


def _parse(option: str, taken: list[str]) -> tuple[str, Path | None]:
    name, has_path, path = option.partition("=")
    if not has_path:
        if name not in _KNOWN:
            raise UsageError(f"{unknown_name('runtime', name, _KNOWN)}. Give another as NAME=PATH")
        return name, None
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]*", name):
        raise UsageError(f"--runtime {option}: a name is letters, digits, '.', '_' and '-'")
    if name in taken:
        raise UsageError(f"--runtime {option}: '{name}' is a contender. Choose another name")
    if not (program := shutil.which(path) or shutil.which(Path(path).expanduser())):
        raise UsageError(f"--runtime {option}: '{path}' is not a program that can be run")
    return name, Path(program).absolute()
