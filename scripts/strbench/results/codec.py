"""Converts between JSON and dataclasses, whose annotations are the schema.

Unknown keys are ignored and a field with a default may be absent, so that a format can gain keys
without changing its number.
"""

import contextlib
import dataclasses
import functools
import json
import math
import types
import typing
from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, cast

T = TypeVar("T")
_Decoder = Callable[[Any], Any]


class ShapeError(ValueError):
    """The JSON is well formed, but is not what the schema asks for."""

    def __init__(self, problem: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(f"{'.'.join(map(str, path))}: {problem}" if path else problem)
        self.problem = problem
        self.path = path


@dataclasses.dataclass(frozen=True)
class Within:
    """Annotates a number with the least and the most that it can be."""

    least: float
    most: float

    def check(self, value: float) -> float:
        if self.least <= value <= self.most:
            return value
        problem = "too large" if value > self.most else "too small"
        if value <= 0 <= self.least:
            problem = "not positive" if self.least else "negative"
        raise ShapeError(f"{str(value)[:40]} is {problem}")


Count = Annotated[int, Within(0, 2**64)]
PositiveCount = Annotated[int, Within(1, 2**64)]
# Far beyond any real time, yet no product or ratio of two leaves the range of a float.
Duration = Annotated[float, Within(0, 1e18)]
PositiveDuration = Annotated[float, Within(1e-12, 1e18)]
# JSON has no largest integer, and a report divides them as floats.
_ANY_INT = Within(-1e150, 1e150)


def decode(schema: type[T], value: object) -> T:
    return cast(T, _decoder(cast(Any, schema))(value))


def encode(value: object, *, indent: int | None = None) -> str:
    separators = None if indent else (",", ":")
    return json.dumps(value, default=vars, indent=indent, separators=separators, allow_nan=False)


def _expect(value: Any, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise ShapeError(f"expected {kinds[0].__name__}, found {json.dumps(value)[:40]}")
    return value


def _number(value: Any) -> float:
    if not math.isfinite(_expect(value, float, int)):
        raise ShapeError(f"expected a finite number, found {value}")
    return float(value)


def _one_of(value: Any, choices: tuple[object, ...]) -> Any:
    if value not in choices:
        raise ShapeError(f"expected one of {choices}, found {json.dumps(value)[:40]}")
    return value


def _member(key: str | int, decoder: _Decoder, value: Any) -> Any:
    try:
        return decoder(value)
    except ShapeError as error:
        raise ShapeError(error.problem, (key, *error.path)) from None


def _record(schema: Any) -> _Decoder:
    hints = typing.get_type_hints(schema, include_extras=True)
    members = {name: _decoder(hint) for name, hint in hints.items()}
    required = {
        field.name
        for field in dataclasses.fields(schema)
        if field.default is field.default_factory is dataclasses.MISSING
    }

    def decode_record(value: Any) -> Any:
        if missing := required - _expect(value, dict).keys():
            raise ShapeError(f"the key '{min(missing)}' is missing")
        return schema(**{k: _member(k, members[k], v) for k, v in value.items() if k in members})

    return decode_record


def _list_of(schema: Any) -> _Decoder:
    item = _decoder(schema)
    kind = typing.get_args(schema)[0] if typing.get_origin(schema) is Annotated else schema

    def decode_list(value: Any) -> Any:
        kinds = set(map(type, _expect(value, list)))
        # Samples hold millions of numbers, which are too many to take one at a time.
        if kind in (int, float) and kinds == {kind} and math.isfinite(sum(value)):
            with contextlib.suppress(ShapeError):
                item(min(value))
                item(max(value))
                return value
        return [_member(index, item, each) for index, each in enumerate(value)]

    return decode_list


@functools.cache
def _decoder(schema: Any) -> _Decoder:
    origin, arguments = typing.get_origin(schema), typing.get_args(schema)
    if dataclasses.is_dataclass(schema):
        return _record(schema)
    if origin is Annotated:
        number, bounds = _decoder(arguments[0]), arguments[1]
        return lambda value: bounds.check(number(value))
    if origin is Literal:
        return lambda value: _one_of(value, arguments)
    if origin in (types.UnionType, typing.Union):
        present = _decoder(arguments[0])
        return lambda value: None if value is None else present(value)
    if origin is list:
        return _list_of(arguments[0])
    if origin is dict:
        item = _decoder(arguments[1])
        return lambda value: {k: _member(k, item, v) for k, v in _expect(value, dict).items()}
    if schema is int:
        return lambda value: _ANY_INT.check(_expect(value, int))
    return _number if schema is float else lambda value: _expect(value, schema)
