"""What is said of a hunt, alike in the terminal, on the page and in the scripts."""

from collections import Counter

from strbench.hunting.confirming import Find
from strbench.hunting.hunt import Hunt
from strbench.hunting.reality import Presence
from strbench.hunting.search import CLIFF
from strbench.report.digits import TIMES
from strbench.report.markup import code, names, printable
from strbench.terminal import counted

_COLUMNS = ("Script", ">Regret", "Best", "With size", "Lost in")


def columns(hunt: Hunt) -> tuple[str, ...]:
    return (*_COLUMNS, *(f"On {name}" for name in hunt.runtimes))


def rows(hunt: Hunt) -> list[tuple[str, ...]]:
    return [
        (
            *(find.file, regret_of(find), code(find.best), growth_of(find), find.sighting.blame),
            *(_reality_of(find, name) for name in hunt.runtimes),
        )
        for find in hunt.finds
    ]


def _reality_of(find: Find, runtime: str) -> str:
    found = next((each for each in find.realities if each.runtime == runtime), None)
    if not found:
        return Presence.NOT_RUN
    detail = TIMES.brief(found.regret.interval) if found.regret else printable(found.note)
    return f"{found.presence}: {detail}"


def regret_of(find: Find) -> str:
    return TIMES.full(find.point.regret.interval) if find.point else f"about {find.regret:.0f}×"


def growth_of(find: Find) -> str:
    if find.growth is None:
        return "not known" if find.point else "not confirmed"
    if not find.grows:
        return "does not keep growing"
    if find.points[-1] is find.point:
        return "grew up to this size; no larger was measured"
    return f"grows, as size to the power {find.growth:.1f}"


def sentence(hunt: Hunt, find: Find) -> str:
    scout = hunt.search.scout
    cost = "holds {} the memory of" if scout.memory else "takes {} the time of"
    return (
        f"{code(scout.impl)} {cost.format(regret_of(find))} {code(find.best)}, and loses most in "
        f"{code(find.sighting.blame)}."
    )


def verdict(hunt: Hunt) -> str:
    scout, finds = hunt.search.scout, hunt.finds
    among = f"in {'memory' if scout.memory else 'time'} among {counted(scout.tried, 'program')}"
    if not finds:
        return (
            f"No cliff over {CLIFF:g}× was found {among}. That does not prove that there is none."
        )
    growing = sum(find.grows for find in finds)
    shared = Counter(r.runtime for f in finds for r in f.realities if r.presence is Presence.YES)
    return (
        f"The hunt found {counted(len(finds), 'cliff')} over {CLIFF:g}× {among}. The "
        f"highest is {regret_of(finds[0])} against {code(finds[0].best)}"
        + (f", and the gap grew with size in {growing}." if hunt.is_finished else ".")
        + "".join(f" The real {code(n)} has {shared[n]} of them." for n in hunt.runtimes)
    )


def caveats(hunt: Hunt) -> list[str]:
    said = [
        f"Bug: {code(impl)} {fault.what}. See {bug_file(impl)}."
        for impl, fault in hunt.search.faults.items()
    ]
    if not hunt.is_finished:
        said.append("The hunt was stopped. A find that is not confirmed has only a rough figure.")
    if lower := hunt.passed_over:
        said.append(
            f"There was no time to confirm lower cliffs, of up to about {lower[0].regret:.0f}×, in "
            f"{names(dict.fromkeys(each.blame for each in lower))}. Give more --minutes for those."
        )
    return said


def bug_file(impl: str) -> str:
    return f"bug-{impl}.py"
