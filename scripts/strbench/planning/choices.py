"""What the user asked to run."""

from dataclasses import dataclass, field

from strbench.errors import select
from strbench.results.run import UserFile

__all__ = ["Choices", "select"]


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
