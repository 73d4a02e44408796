"""Makes up a corpus whose lines have the lengths and widths of a census's strings."""

import random
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

from strbench.census.record import Census, Characters, Lengths, load_census
from strbench.errors import UsageError
from strbench.inputs.staging import Stage

# Enough lines to show one string in ten thousand, and few enough to sort many times a second.
_LINES = 10_000
_MAX_CHARACTERS = 16 << 20

# One for each class of record.Characters. Spaces give `tokenize` words of a usual length.
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz     ",
    *(
        "".join(map(chr, range(first, first + count)))
        for first, count in ((0xE0, 23), (0x430, 32), (0x4E00, 256), (0x1F600, 64))
    ),
)


def stage_likeness(stage: Stage, path: Path, seed: int) -> str:
    """Adds the corpus as a value of `text`, and returns what the user should know about it."""
    census = load_census(path)
    try:
        lines = make_lines(census, seed)
    except ValueError as error:
        raise UsageError(f"{path} {error}") from None
    stage.add_text(path, f"like-{path.stem}", "\n".join([*lines, ""]).encode())

    modelled = sum(count for _, _, count in _cells(census))
    account = (
        f"{path.name}: {len(lines):,} made-up lines stand for {modelled:,} strings; the lines.* "
        "workloads take them one by one"
    )
    if census.cost.unpriced_strings:
        account += (
            f"\nWarning: {census.cost.unpriced_strings:,} strings are left out, as the dump does "
            f"not record their text. They hold {census.cost.unpriced_bytes:,} bytes"
        )
    return account


def make_lines(census: Census, seed: int) -> list[str]:
    cells = list(_cells(census))
    strings = sum(count for _, _, count in cells)
    if strings == 0:
        raise ValueError("has no non-empty string whose length and width are known")
    characters = sum(count * bucket.longest for bucket, _, count in cells)
    wanted = max(1, min(_LINES, _MAX_CHARACTERS * strings // characters))

    draw = random.Random(seed)
    lines: list[str] = []
    passed = 0
    # Evenly spaced through the sorted strings: each share is right to within a line, on any seed.
    for bucket, (mix, defining), count in cells:
        passed += count
        while len(lines) < (2 * passed * wanted + strings) // (2 * strings):
            length = min(draw.randint(bucket.shortest, bucket.longest), _MAX_CHARACTERS)
            lines.append(_line(length, astuple(mix), defining, draw))
    draw.shuffle(lines)
    return lines


def _cells(census: Census) -> Iterator[tuple[Lengths, tuple[Characters, int], int]]:
    """Each count of the histogram, with its mix and the first class that makes its width."""
    ascii_only = Characters(1, 0, 0, 0, 0)
    kinds = ((ascii_only, 0), (census.latin1_characters, 1), (census.wide_characters, 2))
    for column, (mix, defining) in enumerate(kinds):
        for bucket in census.lengths:
            count, shares = (bucket.ascii, bucket.latin1, bucket.wide)[column], astuple(mix)
            if min(count, bucket.shortest, bucket.longest - bucket.shortest, *shares) < 0 or (
                count and not any(shares[defining:])
            ):
                raise ValueError("is damaged: its lengths and characters make no sense")
            # A corpus has no empty lines.
            if count and bucket.shortest:
                yield bucket, (mix, defining), count


def _line(length: int, shares: tuple[int, ...], defining: int, draw: random.Random) -> str:
    classes = draw.choices(range(len(shares)), shares, k=length)
    if max(classes) < defining:
        (forced,) = draw.choices(range(defining, len(shares)), shares[defining:])
        classes[draw.randrange(length)] = forced
    return "".join([draw.choice(_ALPHABETS[kind]) for kind in classes])
