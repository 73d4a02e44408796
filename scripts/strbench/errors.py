"""The one error that is the user's to fix, and the hints that go with it."""

import difflib
import errno
import fnmatch
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

LACKS_MEMORY = "needs more memory than this process may have"


class UsageError(Exception):
    """Bad usage or input. The command prints the message and exits with status 2."""


@contextmanager
def blaming_scratch(what: str) -> Iterator[None]:
    """Around writes of temporary files, whose folder the user never named and so cannot guess."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise UsageError(
            f"{what} cannot be written in {tempfile.gettempdir()}: {error.strerror}. "
            "TMPDIR chooses another folder"
        ) from None


@contextmanager
def blaming_memory(path: Path) -> Iterator[None]:
    """A file within its limit may still be too much for a small machine."""
    try:
        yield
    except (MemoryError, OSError) as error:
        if isinstance(error, OSError) and error.errno != errno.ENOMEM:
            raise
        raise UsageError(f"{path} {LACKS_MEMORY}") from None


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
