import pytest

from strbench.commands.explain import Outline, Part, render
from strbench.errors import UsageError
from strbench.expression import compile_expression


def evaluate(program):
    stack = []
    for step in program:
        if step["op"] == "literal":
            stack.append(step["text"])
        elif step["op"] == "concat":
            stack[-2:] = ["".join(stack[-2:])]
        elif step["op"] == "repeat":
            stack[-1] *= step["count"]
        else:
            stack[-1] = stack[-1][step["start"] : step["stop"]]
    return stack


@pytest.mark.parametrize(
    "source",
    [
        '"a" + "b" + ("c" + "é")',
        '2 * "ab" * 3 + "x" * 10**2',
        '("hello" + "😀")[1:-1][:3] + "abc"[0:] + "abc"[-9:0]',
        "+".join(f"'{n}'" for n in range(500)),
    ],
    ids=range(4),
)
def test_a_program_means_what_python_means(source):
    assert evaluate(compile_expression(source)) == [eval(source)]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "cannot read"),
        ('"a" +', "cannot read"),
        ("hello", "`hello` is not a string expression"),
        ('"a" + 1', "`1` is not a string expression"),
        ('"abc"[::2]', "not a string expression"),
        ('"a" * "b"', "not a whole number"),
        ('"a" * -1', "cannot repeat"),
        ('"a" * 9**9**9', "64 bits"),
        (r'"\ud800"', "lone surrogate"),
    ],
)
def test_anything_else_is_refused(source, message):
    with pytest.raises(UsageError, match=message):
        compile_expression(source)


def test_the_tree_counts_a_shared_part_once():
    parts = [
        Part(0, "concat", "utf-8", 2001, 56, "", False),
        Part(1, "concat", "ascii", 2000, 56, "", False),
        Part(2, "leaf", "ascii", 1000, 1032, "hashed", False),
        Part(2, "leaf", "ascii", 1000, 1032, "hashed", True),
        Part(1, "slice", "utf-8", 1, 40, "", False),
        Part(2, "inline", "utf-8", 2, 0, "", False),
    ]
    assert render(Outline(8, 2001, parts)) == [
        "kind          width  length  bytes",
        "concat        utf-8   2,001     56",
        "├─ concat     ascii   2,000     56",
        "│  ├─ leaf    ascii   1,000  1,032  hashed",
        "│  └─ leaf    ascii   1,000      -  shared, listed above",
        "└─ slice      utf-8       1     40",
        "   └─ inline  utf-8       2      -",
        "",
        "2,001 characters in 1,192 bytes: 8 in the handle and 1,184 on the heap",
    ]
