"""The one error that is the user's to fix, and the hint that goes with a mistyped name."""

import difflib
from collections.abc import Iterable


class UsageError(Exception):
    """Bad usage or input. The command prints the message and exits with status 2."""


def unknown_name(what: str, name: str, valid: Iterable[str]) -> UsageError:
    names = list(dict.fromkeys(valid))
    nearest = difflib.get_close_matches(name.lower(), names, n=4, cutoff=0.5)
    hint = f"Nearest: {', '.join(nearest)}" if nearest else f"Valid: {', '.join(names) or 'none'}"
    return UsageError(f"no {what} matches '{name}'. {hint}")
