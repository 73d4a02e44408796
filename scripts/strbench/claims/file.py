"""Reads a TOML file of claims."""

import json
import shlex
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, TypeVar, get_type_hints

from strbench.claims import heap
from strbench.claims.condition import Condition, compile_condition, figures_in
from strbench.errors import UsageError, unknown_name
from strbench.inputs.decoding import read_settings
from strbench.results.catalogue import Params, format_params
from strbench.results.codec import ShapeError, decode

PUBLISHED = Path(__file__).with_name("published.toml")

T = TypeVar("T")
Ground = Literal["models", "region", "runtimes"]


@dataclass(frozen=True)
class GroupName:
    workload: str
    params: Params

    @classmethod
    def parse(cls, text: str) -> "GroupName":
        problem = UsageError(f"the group '{text}' is not like 'erb.concat size=1000 text=ascii'")
        try:
            workload, *words = shlex.split(text)
            params = dict(word.split("=", 1) for word in words)
        except ValueError:
            raise problem from None
        if len(params) < len(words) or "=" in workload:
            raise problem
        return cls(workload, params)

    def __str__(self) -> str:
        return f"{self.workload} {format_params(self.params)}".rstrip()


@dataclass(frozen=True)
class Check:
    label: str
    group: GroupName | None  # None if all its figures are of a census.
    condition: Condition
    unit: str | None
    sighting: bool  # Of something that may happen: not seeing it disproves nothing.


@dataclass(frozen=True)
class Claim:
    id: str
    source: str
    statement: str
    published: str
    note: str
    checks: list[Check]
    # docs/claims.md explains the rest.
    judged_on: Ground = "models"
    by_construction: bool = False
    turns_on_size: str = ""
    changed: str = ""


@dataclass(frozen=True)
class ClaimFile:
    sources: dict[str, str]  # The citation for each short name.
    claims: list[Claim]


# The schemas of the file's tables. Each is decoded alone, so that an error can name its claim.
@dataclass(frozen=True)
class _FileTable:
    sources: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _ClaimTable:
    id: str
    source: str
    statement: str
    published: str = ""
    note: str = ""
    judged_on: Ground = "models"
    by_construction: bool = False
    turns_on_size: str = ""
    changed: str = ""


@dataclass(frozen=True)
class _CheckTable:
    condition: str
    label: str = ""
    group: str | None = None
    unit: str | None = None
    sighting: bool = False


def read_claims(path: Path = PUBLISHED) -> ClaimFile:
    """Raises UsageError, naming the claim and the key at fault."""
    text = read_settings(path)
    with _within(str(path)):
        try:
            # By way of JSON, whose decoder checks the types; a date becomes its text.
            content = json.loads(json.dumps(tomllib.loads(text), default=str))
        except (ValueError, RecursionError) as error:
            raise UsageError(f"it is not TOML: {error}") from None

        head = _table(_FileTable, content, "claim")
        claims: dict[str, Claim] = {}
        for number, table in _tables(content, "claim", "[[claim]]"):
            with _within(f"claim '{table['id']}'" if "id" in table else f"claim {number}"):
                claim = _claim(table)
                if claims.setdefault(claim.id, claim) is not claim:
                    raise UsageError("an earlier claim has the same id")
        return ClaimFile(head.sources, list(claims.values()))


def _claim(table: dict[str, Any]) -> Claim:
    head = _table(_ClaimTable, table, "check")
    checks = []
    for number, check in _tables(table, "check", "[[claim.check]]"):
        with _within(f"check {number}"):
            checks.append(_check(_table(_CheckTable, check)))
    keys: dict[str, Any] = {
        key: " ".join(value.split()) if isinstance(value, str) else value
        for key, value in vars(head).items()
    }
    return Claim(**keys, checks=checks)


def _check(table: _CheckTable) -> Check:
    with _within("condition"):
        condition = compile_condition(table.condition)
    for figure in figures_in(condition.formula):
        if figure.name != heap.FUNCTION:
            if table.group is None:
                raise UsageError("the key 'group' is missing")
        elif figure.subject not in heap.NAMES:
            raise unknown_name("figure of a census", figure.subject, heap.NAMES)
        elif figure.changes:
            raise UsageError("a figure of a census has no parameters")
    group = None if table.group is None else GroupName.parse(table.group)
    return Check(table.label, group, condition, table.unit, table.sighting)


def _table(schema: type[T], table: dict[str, Any], *nested: str) -> T:
    keys = [*get_type_hints(schema), *nested]
    for key in table:
        if key not in keys:
            raise unknown_name("key", key, keys)
    try:
        return decode(schema, table)
    except ShapeError as error:
        raise UsageError(str(error)) from None


def _tables(parent: dict[str, Any], key: str, header: str) -> Iterator[tuple[int, dict[str, Any]]]:
    tables = parent.get(key)
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise UsageError(f"it needs at least one {header} table")
    return enumerate(tables, 1)


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None
