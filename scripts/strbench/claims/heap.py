"""The figures that `census('NAME')` takes from a census."""

from strbench.census.record import Census

FUNCTION = "census"
NAMES = ("utf16_bytes", "compact_bytes", "utf16_heap_bytes")


def heap_cases(census: Census) -> list[dict[str, int]]:
    """The figures if the strings whose text the dump lacks are as narrow, and as wide, as can be.

    The truth lies between the two. A figure that the dump's format does not record is absent.
    """
    cost, unrecorded = census.cost, census.cost.unpriced_bytes
    # Ruby holds UTF-8, where one wide character among ASCII doubles the string in UTF-16.
    growth = 2 if census.source == "ruby" else 1
    cases = []
    for narrow in (unrecorded, cost.unpriced_narrow_bytes):
        wide = growth * (unrecorded - narrow)
        case = {
            "utf16_bytes": cost.utf16 + 2 * narrow + wide,
            "compact_bytes": cost.compact + narrow + wide,
        }
        if census.heap_bytes is not None:
            rest = census.heap_bytes - cost.stored - unrecorded
            case["utf16_heap_bytes"] = rest + case["utf16_bytes"]
        cases.append(case)
    return cases
