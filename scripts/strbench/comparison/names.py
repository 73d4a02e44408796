"""What each side of a comparison is called."""

from collections import Counter
from collections.abc import Sequence


def distinct_names(labels: Sequence[str], fallbacks: Sequence[str]) -> list[str]:
    """Each label, or else the fallback, numbered so that no unlabelled run is ever pooled."""
    counts = Counter(label or fallback for label, fallback in zip(labels, fallbacks, strict=True))
    names: list[str] = []
    for label, fallback in zip(labels, fallbacks, strict=True):
        name, number = label or fallback, 0
        while not label and (counts[name] > 1 or name in names or name in labels):
            number += 1
            name = f"{fallback} ({number})"
        names.append(name)
    return names
