"""How sides, matches and figures are named and marked throughout the page."""

from strbench.analysis.estimate import Estimate
from strbench.comparison.contrast import Comparison, Contrast
from strbench.comparison.pairing import BEST, Match
from strbench.comparison.sides import Side
from strbench.report.charts.styles import Style
from strbench.report.digits import TIMES

# Okabe and Ito's colours. Sides are drawn hollow, so that none is taken for a contender.
_COLOURS = ("#000000", "#D55E00", "#0072B2", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
_MARKERS = ("o", "s", "^", "D", "v", "p")


def side_style(comparison: Comparison, side: Side) -> Style:
    place = comparison.sides.index(side)
    colour, marker = _COLOURS[place % len(_COLOURS)], _MARKERS[place % len(_MARKERS)]
    return Style(side.name, colour, marker, hollow=True)


def file_stem(comparison: Comparison, contrast: Contrast) -> str:
    """By number, since a label may be of any length and in any script."""
    return f"side-{comparison.sides.index(contrast.other) + 1}"


def against(contrast: Contrast) -> str:
    return f"{contrast.other.name} against {contrast.reference.name}"


def isa_text(match: Match) -> str:
    """In the order of the ratio: the other side's, then the reference's."""
    return "/".join(dict.fromkeys([match.other.isa, match.reference.isa]))


def match_text(match: Match) -> str:
    return match.group.name + ("" if match.pairing == BEST else f" ({match.pairing})")


def times_text(ratio: Estimate | None) -> str:
    return TIMES.full(ratio.interval) if ratio else ""
