"""Replays a recorded program. workloads/replay/program.h has the opcodes and their fields."""

from collections.abc import Callable
from typing import Any

from channels import Input, Sink, Work

_WIDTH = 6
_TOTAL_MASK = (1 << 25) - 1

# Takes the fields a, b, c and d.
_Step = Callable[[int, int, int, int], Any]


class Replay(Work):
    def __init__(self, source: Input) -> None:
        self._lists = source.numbers["lists"]
        self._contents = bytes.fromhex(source.text("contents"))
        self._registers: list[Any] = [None] * source.number("registers")
        self._positions = [0] * source.number("slots")
        self._total = 1
        self._sink = Sink()

        fields, steps = source.numbers["code"], self._steps()
        rows = [fields[at : at + _WIDTH] for at in range(0, len(fields), _WIDTH)]
        code = [(*steps[opcode], *rest) for opcode, *rest in rows]
        start = source.number("start")
        self._set_up, self._timed = code[:start], code[start:]
        self._to_fullest = code[start : source.number("fullest")]
        self._idle = [(*steps[0], *rest) for _, *rest in rows[start:]]

    def prepare(self) -> None:
        self._registers[:] = [None] * len(self._registers)
        self._total = 1
        self._execute(self._set_up)

    def run(self, sink: Sink) -> None:
        self._sink = sink
        self._execute(self._timed)
        sink.count(self._total)

    def bare(self, _sink: Sink) -> None:
        self._execute(self._idle)

    def fullest(self) -> object:
        self.prepare()
        self._execute(self._to_fullest)
        return self._registers

    def _execute(self, code: list[tuple[Any, ...]]) -> None:
        r = self._registers
        for step, result, frees, a, b, c, d in code:
            if result == "d":
                r[d] = step(a, b, c, d)
            elif result == "a":
                r[a] = step(a, b, c, d)
            elif result:
                self._total = (31 * self._total + step(a, b, c, d)) & _TOTAL_MASK
            else:
                step(a, b, c, d)
            if frees & 1:
                r[a] = None
            if frees & 2:
                r[b] = None

    def _steps(self) -> dict[int, tuple[_Step, str]]:
        """By opcode, each with where its result goes. Python has no switch that jumps."""
        r, lists, contents = self._registers, self._lists, self._contents
        making: dict[int, _Step] = {
            1: lambda a, b, c, d: contents[b : b + c].decode(),  # Text
            2: lambda a, b, c, d: contents[b : b + c],  # Bytes
            3: lambda a, b, c, d: r[a],  # Copy
            4: lambda a, b, c, d: r[a] + r[b],  # Concat
            5: lambda a, b, c, d: r[lists[b]][:0].join(self._parts(b, c)),  # Concatenate
            6: lambda a, b, c, d: r[a].join(self._parts(b, c)),  # Join
            7: lambda a, b, c, d: r[a] * b,  # Repeat
            8: lambda a, b, c, d: r[a][b : b + c],  # Slice
            9: lambda a, b, c, d: r[a][lists[b + 1] : lists[b + 3]],  # ByteSlice
            10: lambda a, b, c, d: r[a][b : b + 1],  # Index
            11: self._next,
            12: lambda a, b, c, d: r[a].replace(r[b], r[lists[c]], lists[c + 1]),  # Replace
            13: lambda a, b, c, d: r[a][b : len(r[a]) - c],  # Strip
        }
        changing: dict[int, _Step] = {
            **dict.fromkeys(range(17, 21), self._append),  # Append, and runs of them
            21: lambda a, b, c, d: r[a][:c] + r[b] + r[a][c + d :],  # Splice
            22: lambda a, b, c, d: r[a][:b] + bytes([c]) + r[a][b + 1 :],  # SetByte
            23: lambda a, b, c, d: r[a].encode(),  # Encode
            24: lambda a, b, c, d: r[a].decode(),  # Decode
        }
        giving: dict[int, _Step] = {
            26: lambda a, b, c, d: len(r[a]),  # Length
            27: lambda a, b, c, d: len(r[a].encode()),  # Utf8Size
            28: lambda a, b, c, d: ord(r[a][-1:]),  # Last
            29: lambda a, b, c, d: r[a][b],  # At
            30: lambda a, b, c, d: r[a][c].encode()[d],  # Utf8ByteAt
            31: lambda a, b, c, d: r[a] == r[b],  # Equal
            32: lambda a, b, c, d: -1 if r[a] < r[b] else r[a] != r[b],  # Compare
            33: lambda a, b, c, d: r[a].startswith(r[b], c),  # StartsWith
            34: lambda a, b, c, d: r[a].endswith(r[b]),  # EndsWith
            35: lambda a, b, c, d: r[a].find(r[b], c, d),  # Find
            36: lambda a, b, c, d: r[a].rfind(r[b], c, d),  # Rfind
            37: lambda a, b, c, d: r[a].count(r[b], c, d),  # Count
            38: lambda a, b, c, d: (hash(r[a]), r[a] == r[b])[1],  # HashAndEqual
        }
        others: dict[int, _Step] = {
            # A string is always contiguous and its own, so Detach and Borrow cost nothing.
            **dict.fromkeys((0, 16, 25, 40, 41), lambda a, b, c, d: None),
            14: self._split,
            15: lambda a, b, c, d: self._positions.__setitem__(b, 0),  # OpenCursor
            39: lambda a, b, c, d: hash(r[a]),  # Hash
            42: lambda a, b, c, d: self._sink.write(r[a]),  # WriteText
            43: lambda a, b, c, d: self._sink.stream.write(r[a]),  # WriteBytes
        }
        kinds = {"d": making, "a": changing, "total": giving, "": others}
        return {opcode: (step, to) for to, steps in kinds.items() for opcode, step in steps.items()}

    def _parts(self, first: int, count: int) -> list[Any]:
        return [self._registers[part] for part in self._lists[first : first + count]]

    def _next(self, a: int, b: int, _c: int, _d: int) -> object:
        position = self._positions[b]
        self._positions[b] = position + 1
        return self._registers[a][position : position + 1]

    def _append(self, a: int, b: int, _c: int, _d: int) -> object:
        """CPython appends in place only to a local variable that has the one reference."""
        text, tail = self._registers[a], self._registers[b]
        self._registers[a] = None
        text += tail
        return text

    def _split(self, a: int, b: int, c: int, d: int) -> None:
        r = self._registers
        for at, piece in enumerate(r[a].split(r[b], d - 1), c):
            r[self._lists[at]] = piece
