"""What every host is asked to run: the options of `strbench run`, and the files that they name."""

import argparse
from dataclasses import dataclass
from pathlib import Path

from strbench.archive.packing import MOST_BYTES, Member, tree_sha256
from strbench.errors import UsageError

# The fleet gives these their values, or a meaning of its own.
_NOT_PASSED_ON = ("help", "profile", "out", "label", "dry_run", "resume")


@dataclass(frozen=True)
class Order:
    profile: str  # Empty where --from brings its own.
    # A file among them is named as the source's folder on a host sees it.
    arguments: list[str]
    # By their paths in the folder above the source's.
    files: dict[str, Member]

    @property
    def checksum(self) -> str:
        words = "\0".join([self.profile, *self.arguments]).encode(errors="surrogateescape")
        return tree_sha256(self.files | {"": Member(words)})


def make_order(options: argparse.Namespace, run_parser: argparse.ArgumentParser) -> Order:
    """Passes on whichever of `options` the parser has, so a new one needs no change here."""
    arguments: list[str] = []
    files: dict[str, Member] = {}
    for action in run_parser._actions:
        if (
            action.dest in _NOT_PASSED_ON
            or (given := getattr(options, action.dest)) == action.default
        ):
            continue
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, Path):
                place = f"inputs/{len(arguments)}/{value.absolute().name}"
                files |= _members(value, place)
                value = f"../{place}"
            option = action.option_strings[0]
            arguments.append(option if action.nargs == 0 else f"{option}={value}")
    for argument in arguments:
        if "\n" in argument:
            raise UsageError(f"{argument!r} has a line break, which `make` cannot pass on")
    typed = "profile" in options.typed
    return Order(options.profile if typed or not options.origin else "", arguments, files)


def _members(path: Path, place: str) -> dict[str, Member]:
    paths = {place: path}
    if path.is_dir():
        inside = (each for each in path.rglob("*") if each.is_file())
        paths = {f"{place}/{each.relative_to(path).as_posix()}": each for each in inside}
    if sum(each.stat().st_size for each in paths.values()) > MOST_BYTES:
        raise UsageError(f"{path} is over the limit of {MOST_BYTES >> 30} GiB for what is sent")
    return {name: Member(each.read_bytes()) for name, each in paths.items()}
