"""The options of `strbench run` as words to keep, and back again for --resume and --from."""

import argparse
from pathlib import Path
from typing import NoReturn

from strbench.commands import run_options
from strbench.errors import UsageError
from strbench.planning.repeat import nearest_isas
from strbench.results.catalogue import Catalogue
from strbench.results.run import Run
from strbench.running.allocator import PRELOADED

# All that bears on the measurements.
_KEPT = (
    *("from", "profile", "workload", "impl", "isa", "set", "corpus", "trace", "like", "encoding"),
    *("runtimes", "runtime", "allocator", "time-limit", "memory-limit", "seed", "label"),
)
# They choose the groups and the protocol, which --from takes from its run.
_FIXED_BY_ORIGIN = ("profile", "workload", "impl", "set", "seed")
_DEFAULTS_FROM_ORIGIN = ("runtimes", "allocator", "time-limit")
_PROGRAM = ["strbench", "run"]


class _Parser(argparse.ArgumentParser):
    def __init__(self, place: object = None) -> None:
        super().__init__(add_help=False)
        run_options.add_options(self)
        self._place = place

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self._place} holds a command that cannot be understood: {message}")


def recorded_command(arguments: argparse.Namespace) -> list[str]:
    """For run.json: without the defaults, and without any folder."""
    return _PROGRAM + [word for option in _KEPT for word in _recorded(arguments, option)]


def chooses_a_run(arguments: argparse.Namespace) -> bool:
    return any(_was_typed(arguments, option) for option in _KEPT)


def full_command(arguments: argparse.Namespace) -> list[str]:
    """With absolute paths, so that it works from any folder."""
    words = (_words(o, _absolute(o, value)) for o in _KEPT for value in _given(arguments, o))
    return _PROGRAM + [word for pair in words for word in pair]


def as_resumed(
    arguments: argparse.Namespace, command: list[str], place: Path
) -> argparse.Namespace:
    """The options of `command`. Any that are given again must be the same, but for folders."""
    earlier = _parse(command, place)
    for option in _KEPT:
        _require_same(arguments, earlier, option, "--resume")
    return _completed(arguments, earlier, _KEPT)


def as_repeated(arguments: argparse.Namespace, origin: Run, here: Catalogue) -> argparse.Namespace:
    """Adds the origin's options, but for those that belong to its machine: paths and limits."""
    earlier = _parse(origin.command, arguments.origin)
    for option in _FIXED_BY_ORIGIN:
        _require_same(arguments, earlier, option, "--from")
    earlier.isa = nearest_isas(earlier.isa, origin.catalogue, here)
    # That run may have got its allocator from LD_PRELOAD, without the option.
    if (allocator := origin.catalogue.build.allocator.partition(" ")[0]) in PRELOADED:
        earlier.allocator = allocator
    return _completed(arguments, earlier, (*_FIXED_BY_ORIGIN, *_DEFAULTS_FROM_ORIGIN, "isa"))


def _parse(command: list[str], place: Path) -> argparse.Namespace:
    # Joined, since a value may start with a dash.
    words = iter(command[len(_PROGRAM) :])
    joined = [word if word == "--runtimes" else f"{word}={next(words, '')}" for word in words]
    return _Parser(place).parse_args(joined)


def _require_same(
    arguments: argparse.Namespace, earlier: argparse.Namespace, option: str, flag: str
) -> None:
    now, before = _recorded(arguments, option), _recorded(earlier, option)
    if _was_typed(arguments, option) and now != before:
        asked = " ".join(now or _words(option, getattr(arguments, _key(option))))
        had = " ".join(before) or f"no --{option}"
        raise UsageError(f"{flag} cannot take {asked}: that run had {had}")


def _completed(
    arguments: argparse.Namespace, earlier: argparse.Namespace, options: tuple[str, ...]
) -> argparse.Namespace:
    lacking = (_key(option) for option in options if not _was_typed(arguments, option))
    return argparse.Namespace(**vars(arguments) | {key: getattr(earlier, key) for key in lacking})


def _key(option: str) -> str:
    return "origin" if option == "from" else option.replace("-", "_")


def _was_typed(arguments: argparse.Namespace, option: str) -> bool:
    return _key(option) in arguments.typed or bool(_given(arguments, option))


def _given(arguments: argparse.Namespace, option: str) -> list[object]:
    """Empty for an option at its default."""
    value = getattr(arguments, _key(option))
    if value == _DEFAULTS.get_default(_key(option)):
        return []
    return value if isinstance(value, list) else [value]


def _words(option: str, value: object) -> list[str]:
    return [f"--{option}"] if value is True else [f"--{option}", str(value)]


def _recorded(arguments: argparse.Namespace, option: str) -> list[str]:
    pairs = (_words(option, _without_folder(option, value)) for value in _given(arguments, option))
    return [run_options.as_text(word) for pair in pairs for word in pair]


def _without_folder(option: str, value: object) -> object:
    if option == "runtime":
        name, equals, path = str(value).partition("=")
        return name + equals + Path(path).name
    return value.absolute().name if isinstance(value, Path) else value


def _absolute(option: str, value: object) -> object:
    if option == "runtime":
        name, _, path = str(value).partition("=")
        # A bare name is looked for on PATH, and the finder expands a ~.
        return f"{name}={Path(path).absolute()}" if "/" in path and path[0] != "~" else value
    return value.absolute() if isinstance(value, Path) else value


_DEFAULTS = _Parser()
