"""The one error that is the user's to fix, and the hint that goes with a mistyped name."""

import difflib
import fnmatch
from collections.abc import Iterable


class UsageError(Exception):
    """Bad usage or input. The command prints the message and exits with status 2."""


def unknown_name(what: str, name: str, valid: Iterable[str]) -> UsageError:
    names = list(dict.fromkeys(valid))
    nearest = difflib.get_close_matches(name.lower(), names, n=4, cutoff=0.5)
    hint = f"Nearest: {', '.join(nearest)}" if nearest else f"Valid: {', '.join(names) or 'none'}"
    return UsageError(f"no {what} matches '{name}'. {hint}")


def select(what: str, patterns: list[str], names: list[str]) -> set[str]:
    """The names that the patterns match. Each pattern must match some."""
    selected: set[str] = set()
    for pattern in patterns:
        matches = {name for name in names if fnmatch.fnmatchcase(name, pattern)}
        if not matches:
            raise unknown_name(what, pattern, names)
        selected |= matches
    return selected
