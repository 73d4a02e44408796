"""Evaluate a small string expression, and print the structure that a contender builds for it."""

import argparse
from dataclasses import dataclass

from strbench.errors import unknown_name
from strbench.expression import compile_expression
from strbench.running.worker import Worker
from strbench.terminal import counted


@dataclass(frozen=True)
class Part:
    depth: int
    kind: str
    width: str
    length: int
    bytes: int
    detail: str
    repeated: bool


@dataclass(frozen=True)
class Outline:
    handle_bytes: int
    length: int
    parts: list[Part]  # In pre-order.


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("impl", metavar="IMPL", help="a string contender, such as rope or cons")
    parser.add_argument(
        "expression",
        metavar="EXPRESSION",
        help="""literals, +, * and slices in Python's syntax: '("ab" * 20 + "é")[3:-1]'""",
    )


def execute(arguments: argparse.Namespace) -> int:
    worker = Worker.from_environment()
    catalogue = worker.catalogue()
    names = [contender.name for contender in catalogue.contenders if contender.family == "strings"]
    if arguments.impl not in names:
        raise unknown_name("string contender", arguments.impl, names)
    program = compile_expression(arguments.expression)
    outline = worker.ask(
        Outline, {"command": "explain", "impl": arguments.impl, "program": program}
    )
    print(*render(outline), sep="\n")
    return 0


def render(outline: Outline) -> list[str]:
    rows = [("kind", "width", "length", "bytes", "")]
    for branch, part in zip(_branches(outline.parts), outline.parts, strict=True):
        held = "-" if part.repeated or not part.bytes else f"{part.bytes:,}"
        detail = "shared, listed above" if part.repeated else part.detail
        rows.append((branch + part.kind, part.width, f"{part.length:,}", held, detail))
    a, b, c, d = (max(len(row[column]) for row in rows) for column in range(4))
    lines = [
        f"{kind:<{a}}  {width:<{b}}  {length:>{c}}  {held:>{d}}  {detail}".rstrip()
        for kind, width, length, held, detail in rows
    ]
    heap = sum(part.bytes for part in outline.parts if not part.repeated)
    total = (
        f"{counted(outline.length, 'character')} in {outline.handle_bytes + heap:,} bytes: "
        f"{outline.handle_bytes} in the handle and {heap:,} on the heap"
    )
    return [*lines, "", total]


def _branches(parts: list[Part]) -> list[str]:
    """The guide lines before each part. Read from the bottom, it is known what follows a part."""
    branches = []
    continues: list[bool] = []  # For each depth: is there a later part under the same parent?
    for part in reversed(parts):
        continues = (continues + [False] * (part.depth + 1))[: part.depth + 1]
        guides = "".join("│  " if more else "   " for more in continues[1:-1])
        branches.append(guides + ("├─ " if continues[-1] else "└─ ") if part.depth else "")
        continues[-1] = True
    return branches[::-1]
