"""Compiles a string expression in Python's syntax to the worker's postfix program."""

import ast
import warnings

from strbench.errors import UsageError

Step = dict[str, str | int | None]

_MAX_NUMBER = 2**63 - 1
_GRAMMAR = """Use quoted literals, +, * and slices, as in ("ab" * 20 + "é")[3:-1]"""


def compile_expression(source: str) -> list[Step]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source.strip(), mode="eval")
    except (SyntaxError, ValueError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise UsageError(f"cannot read the expression: {cause}. {_GRAMMAR}") from None
    except (RecursionError, MemoryError):
        raise UsageError("the expression is nested too deeply") from None

    # Each step comes before its operands, right one first, so that the reverse is postfix.
    program: list[Step] = []
    pending = [tree.body]
    try:
        while pending:
            step, operands = _step(pending.pop())
            program.append(step)
            pending += operands
    except RecursionError:
        raise UsageError("the expression is nested too deeply") from None
    return program[::-1]


def _step(node: ast.expr) -> tuple[Step, list[ast.expr]]:
    match node:
        case ast.Constant(value=str(text)):
            if any("\ud800" <= character <= "\udfff" for character in text):
                raise UsageError("a literal holds a lone surrogate, or bytes that are not UTF-8")
            return {"op": "literal", "text": text}, []
        case ast.BinOp(left, ast.Add(), right):
            return {"op": "concat"}, [left, right]
        case ast.BinOp(left, ast.Mult(), right):
            string, times = (left, right) if _has_literal(left) else (right, left)
            if (count := _number(times)) < 0:
                raise UsageError(f"cannot repeat a string {count} times")
            return {"op": "repeat", "count": count}, [string]
        case ast.Subscript(string, ast.Slice(lower, upper, None)):
            start, stop = (_number(bound) if bound else None for bound in (lower, upper))
            return {"op": "slice", "start": start, "stop": stop}, [string]
    raise UsageError(f"`{ast.unparse(node)}` is not a string expression. {_GRAMMAR}")


def _has_literal(node: ast.expr) -> bool:
    return any(isinstance(n, ast.Constant) and isinstance(n.value, str) for n in ast.walk(node))


def _number(node: ast.expr) -> int:
    match node:
        case ast.Constant(value=int(value)) if not isinstance(value, bool):
            pass
        case ast.UnaryOp(ast.USub(), operand):
            value = -_number(operand)
        case ast.BinOp(base, ast.Pow(), exponent) if _number(exponent) >= 0:
            # From 64 on, any base but 0 and 1 overflows, and the power need not be worked out.
            value = _number(base) ** min(_number(exponent), 64)
        case _:
            raise UsageError(f"`{ast.unparse(node)}` is not a whole number, such as 3, -1 or 10**6")
    if abs(value) > _MAX_NUMBER:
        raise UsageError("a number in the expression does not fit in 64 bits")
    return value
