"""A text that takes an edit anywhere in logarithmic time, for checking a trace of any length."""

from collections.abc import Iterator
from dataclasses import dataclass

# Copying a leaf of this length costs about as much as a few steps of the interpreter.
LEAF_LENGTH = 16384
FAN_OUT = 32


@dataclass(slots=True)
class _Node:
    length: int
    content: "str | list[_Node]"


class Document:
    def __init__(self) -> None:
        self._root = _Node(0, "")

    def __len__(self) -> int:
        return self._root.length

    def __str__(self) -> str:
        return "".join(_leaves(self._root))

    def replace(self, start: int, stop: int, text: str) -> None:
        nodes = _replace(self._root, start, stop, text)
        while len(nodes) > 1:
            nodes = _branches(nodes)
        self._root = nodes[0] if nodes else _Node(0, "")


def _replace(node: _Node, start: int, stop: int, text: str) -> list[_Node]:
    """Edits a node, and returns what takes its place: nothing, itself, or its pieces."""
    node.length += len(text) - (stop - start)
    if node.length == 0:
        return []
    if isinstance(node.content, str):
        node.content = edited = node.content[:start] + text + node.content[stop:]
        if node.length <= LEAF_LENGTH:
            return [node]
        step = LEAF_LENGTH // 2
        pieces = (edited[at : at + step] for at in range(0, node.length, step))
        return [_Node(len(piece), piece) for piece in pieces]

    children, index = node.content, 0
    while start > (length := children[index].length):
        start, stop, index = start - length, stop - length, index + 1
    while stop > 0 or text:
        length = children[index].length
        children[index : index + 1] = nodes = _replace(
            children[index], start, min(stop, length), text
        )
        start, stop, text, index = 0, stop - length, "", index + len(nodes)
    return [node] if len(children) <= FAN_OUT else _branches(children)


def _branches(nodes: list[_Node]) -> list[_Node]:
    step = FAN_OUT // 2
    runs = (nodes[at : at + step] for at in range(0, len(nodes), step))
    return [_Node(sum(node.length for node in run), run) for run in runs]


def _leaves(node: _Node) -> Iterator[str]:
    if isinstance(node.content, str):
        yield node.content
    else:
        for child in node.content:
            yield from _leaves(child)
