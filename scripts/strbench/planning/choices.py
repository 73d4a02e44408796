"""What the user asked to run."""

import fnmatch
from dataclasses import dataclass, field

from strbench.errors import unknown_name
from strbench.results.run import UserFile


@dataclass(frozen=True)
class Choices:
    """An empty list asks for the default."""

    workloads: list[str] = field(default_factory=list)
    impls: list[str] = field(default_factory=list)
    isas: list[str] = field(default_factory=list)
    settings: dict[str, list[str]] = field(default_factory=dict)
    files: list[UserFile] = field(default_factory=list)

    def file_names(self, parameter_kind: str) -> list[str]:
        """The values that the user's files add to a parameter of this kind."""
        kind = {"text": "corpus", "trace": "trace"}.get(parameter_kind)
        return [file.name for file in self.files if file.kind == kind]


def select(what: str, patterns: list[str], names: list[str]) -> set[str]:
    """The names that the patterns match. Each pattern must match some."""
    selected: set[str] = set()
    for pattern in patterns:
        matches = {name for name in names if fnmatch.fnmatchcase(name, pattern)}
        if not matches:
            raise unknown_name(what, pattern, names)
        selected |= matches
    return selected
