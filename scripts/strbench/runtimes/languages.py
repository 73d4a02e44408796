"""For each language: how to recognise its runtimes, build its port, and start it."""

import json
import re
import subprocess
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from strbench.results.plan import LanguageName
from strbench.runtimes.process import PortError, complaint_in, environment

PORTS = Path(__file__).resolve().parents[3] / "workloads/runtimes"
_TOOL_SECONDS = 300


@dataclass(frozen=True)
class Language:
    name: LanguageName
    needs: str
    # Matches what a runtime prints for --version.
    banner: str
    # Takes the runtime's program and an empty folder. Returns the arguments that start the port.
    build: Callable[[Path, Path], list[str]]
    flags: tuple[str, ...] = ()


def run_tool(*command: str | Path) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
            env=environment(),
            timeout=_TOOL_SECONDS,
        )
    except OSError as error:
        raise PortError(f"it cannot be started: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise PortError("it hung, and was killed") from None
    if done.returncode != 0:
        raise PortError(complaint_in(done.stderr + done.stdout))
    return done.stdout


def _build_java(java: Path, folder: Path) -> list[str]:
    """With the compiler inside this very JDK, which another `javac` on PATH need not match."""
    compiler = ("-XX:TieredStopAtLevel=1", "--module", "jdk.compiler/com.sun.tools.javac.Main")
    run_tool(java, *compiler, "-d", folder, *sorted(PORTS.glob("java/*.java")))
    agent = folder / "scale.jar"
    with zipfile.ZipFile(agent, "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Premain-Class: Scale\n")
    access = "--add-opens=java.base/java.lang=ALL-UNNAMED"
    return [f"-javaagent:{agent}", access, "--class-path", str(folder), "Port"]


def _build_csharp(dotnet: Path, folder: Path) -> list[str]:
    """Calls the compiler itself: `dotnet build` is slow, and may go to the network to restore."""
    _, sdk = _newest(run_tool(dotnet, "--list-sdks"), "", "SDK")
    framework = "Microsoft.NETCore.App"
    version, libraries = _newest(run_tool(dotnet, "--list-runtimes"), f"{framework} ", "runtime")
    port = folder / "port.dll"
    run_tool(
        *(dotnet, sdk / "Roslyn/bincore/csc.dll", "-nologo", "-optimize+", f'-out:"{port}"'),
        *(f'-reference:"{library}"' for library in libraries.glob("System.*.dll")),
        *sorted(PORTS.glob("csharp/*.cs")),
    )
    options = {"runtimeOptions": {"framework": {"name": framework, "version": version}}}
    port.with_suffix(".runtimeconfig.json").write_text(json.dumps(options))
    return [str(port)]


def _newest(listing: str, prefix: str, what: str) -> tuple[str, Path]:
    """The version and the folder, from lines of `PREFIX VERSION [PARENT]`, oldest first."""
    found = re.findall(rf"^{re.escape(prefix)}(\S+) \[(.*)\]$", listing, re.MULTILINE)
    if not found:
        raise PortError(f"it has no {what}")
    version, parent = found[-1]
    return version, Path(parent, version)


RUBY = Language(
    "ruby",
    "Ruby 3.0 or later",
    r"(j|truffle)?ruby ",
    lambda _program, _folder: [str(PORTS / "ruby/port.rb")],
)
JAVASCRIPT = Language(
    "javascript",
    "Node.js 18 or later",
    r"v\d+\.\d+",
    lambda _program, _folder: [str(PORTS / "javascript/port.mjs")],
    flags=("--expose-gc",),
)
JAVA = Language(
    "java",
    "a JDK, 17 or later",
    r"(openjdk|java) \d+",
    _build_java,
    flags=(
        # A method that runs once an iteration would otherwise be optimised only after the warm-up.
        "-XX:CompileThresholdScaling=0.1",
        # A killed JVM would leave its file of counters behind.
        "-XX:-UsePerfData",
    ),
)
CSHARP = Language("csharp", "the .NET SDK, 8 or later", r"\d+\.\d+\.\d+", _build_csharp)


def language_of(program: Path) -> Language:
    banner = run_tool(program, "--version")
    for language in (RUBY, JAVASCRIPT, JAVA, CSHARP):
        if re.match(language.banner, banner):
            return language
    raise PortError("its --version is not that of a Ruby, Node.js, Java or .NET")
