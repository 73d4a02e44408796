"""Compiles a condition in Python's syntax, such as `ns('flat') / ns('rope') >= 10`.

The text is parsed and never run. It becomes a formula over figures, and limits that are numbers.
"""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from strbench.errors import UsageError
from strbench.results.catalogue import Params

# This also bounds how deep a formula can be.
MAX_LENGTH = 500
TIME = "ns"

OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
}
_SYMBOLS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_RELATIONS = {ast.Lt: "<", ast.LtE: "<=", ast.Eq: "==", ast.GtE: ">=", ast.Gt: ">"}
_MIRROR = str.maketrans("<>", "><")
_EXAMPLE = "ns('flat') / ns('rope') >= 10"


@dataclass(frozen=True)
class Figure:
    """`name(subject, **changes)`: a figure of a contender, in the check's group as changed."""

    name: str
    subject: str
    changes: Params


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: "Formula"
    right: "Formula"


Formula = float | Figure | Operation


@dataclass(frozen=True)
class Limit:
    value: float
    inclusive: bool


@dataclass(frozen=True)
class Condition:
    text: str
    formula: Formula
    lower: Limit | None
    upper: Limit | None

    def too_low(self, value: float) -> bool:
        if not self.lower:
            return False
        return value < self.lower.value if self.lower.inclusive else value <= self.lower.value

    def too_high(self, value: float) -> bool:
        if not self.upper:
            return False
        return value > self.upper.value if self.upper.inclusive else value >= self.upper.value


def figures_in(formula: Formula) -> Iterator[Figure]:
    if isinstance(formula, Figure):
        yield formula
    elif isinstance(formula, Operation):
        yield from figures_in(formula.left)
        yield from figures_in(formula.right)


def with_figures(formula: Formula, change: Callable[[Figure], Figure]) -> Formula:
    if isinstance(formula, Operation):
        left, right = with_figures(formula.left, change), with_figures(formula.right, change)
        return Operation(formula.symbol, left, right)
    return change(formula) if isinstance(formula, Figure) else formula


def compile_formula(text: str) -> Formula:
    return _formula(_parse(text), text)


def compile_condition(text: str) -> Condition:
    text = " ".join(line.strip() for line in text.strip().splitlines())
    node = _parse(text)
    if not isinstance(node, ast.Compare) or any(type(op) not in _RELATIONS for op in node.ops):
        raise UsageError(f"it must compare by <, <=, ==, >= or >, as in {_EXAMPLE}")
    terms = [_formula(term, text) for term in (node.left, *node.comparators)]
    relations = [_RELATIONS[type(op)] for op in node.ops]

    lower: list[Limit] = []
    upper: list[Limit] = []
    for (left, right), written in zip(pairwise(terms), relations, strict=True):
        # With the number on the right.
        formula, relation, number = left, written, right
        if isinstance(left, float):
            formula, relation, number = right, written.translate(_MIRROR), left
        if isinstance(formula, float) or not isinstance(number, float):
            raise UsageError(f"it must compare figures with a number, as in {_EXAMPLE}")
        limit = Limit(number, inclusive=relation.endswith("="))
        lower += [] if relation.startswith("<") else [limit]
        upper += [] if relation.startswith(">") else [limit]

    formulas = [term for term in terms if not isinstance(term, float)]
    if len(formulas) > 1 or len(lower) > 1 or len(upper) > 1:
        raise UsageError("a range must have the form LOW <= FORMULA <= HIGH")
    condition = Condition(text, formulas[0], next(iter(lower), None), next(iter(upper), None))
    if (
        lower
        and upper
        and (condition.too_high(lower[0].value) or condition.too_low(upper[0].value))
    ):
        raise UsageError("no value lies between its limits")
    return condition


def _parse(text: str) -> ast.expr:
    if len(text) > MAX_LENGTH:
        raise UsageError(f"it is longer than the limit of {MAX_LENGTH} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise UsageError(f"{cause}. Write it like {_EXAMPLE}") from None


def _formula(node: ast.expr, text: str) -> Formula:
    match node:
        case ast.Constant(value=int(number) | float(number)) if not isinstance(number, bool):
            return _constant(lambda: float(number))
        case ast.UnaryOp(ast.USub(), operand):
            return _operation("-", 0.0, _formula(operand, text))
        case ast.BinOp(left, op, right) if type(op) in _SYMBOLS:
            return _operation(_SYMBOLS[type(op)], _formula(left, text), _formula(right, text))
        case ast.Call(ast.Name(name), [ast.Constant(value=str(subject))], keywords):
            return Figure(name, subject, dict(_change(keyword, text) for keyword in keywords))
    raise UsageError(
        f"`{ast.get_source_segment(text, node)}` is not a number, a figure such as ns('rope'), "
        "or two of those joined by +, -, * or /"
    )


def _change(keyword: ast.keyword, text: str) -> tuple[str, str]:
    match keyword:
        case ast.keyword(str(name), ast.Constant(value=str(value) | int(value))):
            if not isinstance(value, bool):
                return name, str(value)
    raise UsageError(
        f"`{ast.get_source_segment(text, keyword)}` must set a whole number or a quoted word"
    )


def _operation(symbol: str, left: Formula, right: Formula) -> Formula:
    if isinstance(left, float) and isinstance(right, float):
        return _constant(lambda: OPERATORS[symbol](left, right))
    return Operation(symbol, left, right)


def _constant(work_out: Callable[[], float]) -> float:
    try:
        if math.isfinite(number := work_out()):
            return number
    except ArithmeticError:
        pass
    raise UsageError("a number in it is not finite")
