"""One colour and marker for each contender, from its place in the catalogue."""

from dataclasses import dataclass
from typing import Any

from strbench.results.catalogue import Catalogue

INK = "#1c2127"
SOFT = "#58616b"
RULE = "#dde1e6"
WARNING = "#8a3b00"

# Paul Tol's "muted" scheme, which is made for colour-blind readers, with dark and light in turn.
_COLOURS = (
    *("#332288", "#88CCEE", "#117733", "#DDCC77", "#882255"),
    *("#44AA99", "#CC6677", "#444444", "#999933", "#AA4499"),
)
# The marker alone tells contenders apart in grey. There is one more than there are colours, so
# that a second lap, which is drawn hollow, pairs them differently.
_MARKERS = ("o", "s", "^", "D", "v", "P", "X", "*", "<", ">", "p")
# These cover less of their box than the others.
_ENLARGED = {"*": 1.5, "P": 1.15, "X": 1.15, "p": 1.15, "s": 0.9, "D": 0.85}


@dataclass(frozen=True)
class Style:
    name: str
    colour: str
    marker: str
    hollow: bool = False
    dashed: bool = False

    def marks(self, size: float) -> dict[str, Any]:
        """Keyword arguments for a matplotlib line."""
        return {
            "color": self.colour,
            "marker": self.marker,
            "markersize": size * _ENLARGED.get(self.marker, 1),
            "markerfacecolor": "white" if self.hollow else self.colour,
            "markeredgecolor": self.colour if self.hollow else INK,
            "markeredgewidth": 1.2 if self.hollow else 0.4,
        }


def neutral(name: str) -> Style:
    """For what is no contender: a control, or a limit."""
    return Style(name, SOFT, "_", hollow=True, dashed=True)


def style_of(catalogue: Catalogue, name: str) -> Style:
    """Families never share a chart, so each starts afresh, with its usual contenders first."""
    family = next((each.family for each in catalogue.contenders if each.name == name), None)
    if family is None:
        return neutral(name)
    members = (each for each in catalogue.contenders if each.family == family)
    place = [each.name for each in sorted(members, key=lambda each: each.on_request)].index(name)
    lap, marker = divmod(place, len(_MARKERS))
    return Style(name, _COLOURS[place % len(_COLOURS)], _MARKERS[marker], hollow=lap % 2 == 1)
