"""The hosts file: GNU parallel's list of logins, each with optional settings after it."""

import io
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from strbench.errors import UsageError, unknown_name
from strbench.inputs.decoding import read_settings

LOCAL = ":"
# What may be set for `make`, and the values that each takes.
_VARIABLES = {"DEPS": "apt|conda|none", "JOBS": "[1-9][0-9]*", "CXX": ".+", "CMAKE_ARGS": ".*"}
_SETTING = re.compile(r"[A-Za-z_]+=.*")
# GNU parallel's count of job slots means nothing here: a host runs one job.
_SLOTS = re.compile(r"^\d+/")
_DESTINATION = re.compile(
    r"(?:ssh://)?(?P<user>\w[\w.@+-]*@)?"
    r"(?:(?P<name>\w[\w.-]*|\[[\w:.%]+\])(?::(?P<port>\d+))?|(?P<ipv6>[\da-fA-F]*:[\w:.%]*:[\w.%]+))"
)


@dataclass(frozen=True)
class Host:
    # The ssh program and the user's options for it. Empty for this machine.
    ssh: list[str]
    destination: str
    label: str
    variables: dict[str, str]

    @property
    def login(self) -> str:
        return shlex.join([*self.ssh, self.destination])

    @property
    def title(self) -> str:
        """For the terminal and the logs, and never for a result."""
        where = "this machine" if self.destination == LOCAL else self.destination
        return f"{self.label} ({where})" if self.label else where

    def is_called(self, name: str) -> bool:
        return bool(name) and name in (
            self.label,
            self.destination,
            self.destination.rpartition("@")[2],
        )


def read_hosts(path: Path) -> list[Host]:
    """Raises UsageError, naming the line."""
    hosts: dict[tuple[str, str], Host] = {}
    for number, line in enumerate(read_settings(path).splitlines(), 1):
        try:
            if words := _words(line):
                host = _parse_host(words)
                if hosts.setdefault((host.login, host.label), host) is not host:
                    raise ValueError("this host is there twice. Give each line its own label=")
        except ValueError as error:
            raise UsageError(f"{path}, line {number}: {error}") from None
    if not hosts:
        raise UsageError(f"{path} lists no host")
    return list(hosts.values())


def select_hosts(hosts: list[Host], names: list[str]) -> list[Host]:
    """All of them, if no name is given."""
    for name in names:
        if not any(host.is_called(name) for host in hosts):
            raise unknown_name("host", name, (host.label or host.destination for host in hosts))
    return [host for host in hosts if not names or any(map(host.is_called, names))]


def parse_variable(setting: str) -> tuple[str, str]:
    """Raises ValueError unless it is NAME=VALUE for a variable of `make` that a host may set."""
    name, equals, value = setting.partition("=")
    if not equals or name not in _VARIABLES:
        raise ValueError(f"'{setting}' sets none of {', '.join(_VARIABLES)}")
    if not re.fullmatch(_VARIABLES[name], value):
        raise ValueError(f"'{value}' is no value for {name}")
    # The Makefile hands this one to a shell, which must see its words and nothing else.
    return name, shlex.join(shlex.split(value)) if name == "CMAKE_ARGS" else value


def _words(line: str) -> list[str]:
    """Split as a shell would, with nothing expanded. A comment starts where a word could."""
    if re.search("[\x00-\x08\x0e-\x1f]", line):
        raise ValueError("it has a control character. Is the file UTF-8 text?")
    rest = io.StringIO(line)
    lexer = shlex.shlex(rest, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    lexer.whitespace += "\N{NO-BREAK SPACE}"
    words = []
    while not line[rest.tell() :].lstrip().startswith("#"):
        if (word := lexer.get_token()) is None:
            break
        words.append(word)
    return words


def _parse_host(words: list[str]) -> Host:
    label = ""
    variables: dict[str, str] = {}
    while len(words) > 1 and _SETTING.fullmatch(words[-1]):
        setting = words.pop()
        if setting.startswith("label="):
            label = setting.removeprefix("label=").strip()
        else:
            variables.update([parse_variable(setting)])
    words[0] = _SLOTS.sub("", words[0])
    *ssh, destination = words
    if words == [LOCAL]:
        return Host([], LOCAL, label, variables)
    if ssh and Path(ssh[0]).name != "ssh":
        raise ValueError(
            "expected [ssh OPTION...] [USER@]HOST[:PORT] [label=TEXT]. "
            "Put one host on a line, and quotes around a label with spaces"
        )
    found = _DESTINATION.fullmatch(destination)
    if not found:
        raise ValueError(f"'{destination}' is not of the form [USER@]HOST[:PORT]")
    ssh = [
        str(Path(word).expanduser()) if word.startswith("~/") else word for word in ssh or ["ssh"]
    ]
    if found["port"]:
        ssh += ["-p", found["port"]]
    name = (found["name"] or found["ipv6"]).strip("[]")
    return Host(ssh, f"{found['user'] or ''}{name}", label, variables)
