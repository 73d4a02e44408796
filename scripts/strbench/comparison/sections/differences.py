"""What differs between the sides besides their times, and what is left out for it."""

from collections import defaultdict

from strbench.analysis.groups import Analysis
from strbench.comparison.contrast import Comparison, Contrast
from strbench.comparison.pairing import BEST, NARROW, narrow_isas
from strbench.comparison.sides import Side
from strbench.report.document import Block, Facts, Paragraph, Section, Table
from strbench.report.markup import code, listing, names
from strbench.report.sections.machine import machine_section
from strbench.results.catalogue import CONTROL, format_params
from strbench.terminal import counted

# These differ between any two runs, or say again what the other facts do.
_INCIDENTAL = ("Started", "Command")
_ABSENT = "none"
# These facts are long lists, each with its separator. Only the items that differ are shown.
_LISTS = {"Protocol": "; ", "Libraries": ", "}


def differing_facts(comparison: Comparison) -> Table:
    facts = _facts_by_side(comparison.sides)
    rows = [
        (term, *_contrasted(term, by_side))
        for term, by_side in facts.items()
        if len({text for texts in by_side for text in texts}) > 1
    ]
    caption = "A difference in time may come from any of these, and the runs cannot tell which."
    columns = ("", *(code(side.name) for side in comparison.sides))
    return Table("differences", "What differs between the sides", columns, rows, caption)


def unlike_repeats(side: Side) -> list[str]:
    """A warning, if the side's runs differ in more than their luck."""
    terms = [term for term, (texts,) in _facts_by_side([side]).items() if len(texts) > 1]
    if not terms:
        return []
    return [f"The runs pooled as {side.name} are not exact repeats: see {listing(terms)}."]


def left_out_sentences(contrast: Contrast) -> list[str]:
    """They name every workload that did different work, and count the other absences."""
    different = dict.fromkeys(e.group.workload.name for e in contrast.left_out if e.different_work)
    sentences = []
    if different:
        groups = counted(sum(each.different_work for each in contrast.left_out), "group")
        sentences.append(
            f"Left out, since the fingerprints differ: {groups} of {names(different)}."
        )
    if absent := sum(not each.different_work for each in contrast.left_out):
        sentences.append(f"Left out, since only one side ran them: {counted(absent, 'group')}.")
    for side, impls in _lone_contenders(contrast).items():
        sentences.append(f"Left out where only {side.name} ran them: {names(impls)}.")
    return sentences


def pairing_sentences(contrast: Contrast) -> list[str]:
    """Which ISAs meet, where that is not one and the same."""
    pairs = dict.fromkeys(
        f"{code(match.other.isa)} with {code(match.reference.isa)} ({match.pairing})"
        for match in contrast.matches
        if match.reference.isa != match.other.isa and match.group.workload.uses_kernels
    )
    sentences = [f"ISAs are paired: {listing(pairs)}."] if pairs else []
    if contrast.reference.architecture == contrast.other.architecture:
        return sentences
    for index, side in enumerate(contrast.sides):
        narrow = narrow_isas(side)
        ran = {
            isa
            for match in contrast.matches
            for g in match.lineups[index].groups.values()
            for isa in g.isas
        }
        if narrow and ran.isdisjoint(narrow):
            sentences.append(
                f"There is no {NARROW} pairing beside the {BEST} one, since {side.name} ran no "
                f"such ISA: run it with {code('--isa all')}, or add {code(f'--isa {narrow[0]}')}."
            )
    return sentences


def differences_section(comparison: Comparison) -> Section:
    differing = differing_facts(comparison)
    nothing = Paragraph("Nothing that the runs record differs, but for when they ran.")
    shown = [row[0] for row in differing.rows]
    alike = [
        (t, texts[0][0]) for t, texts in _facts_by_side(comparison.sides).items() if t not in shown
    ]
    blocks: list[Block] = [
        differing if differing.rows else nothing,
        Table("alike", "What is alike on every side", ("", "value"), alike, folded=True),
        _runs_table(comparison),
    ]
    left_out = _left_out_table(comparison)
    return Section("What differs", [*blocks, left_out] if left_out.rows else blocks)


def _contrasted(term: str, by_side: list[list[str]]) -> list[str]:
    if separator := _LISTS.get(term):
        shared = set.intersection(*(set(t.split(separator)) for texts in by_side for t in texts))
        by_side = [
            [separator.join(i for i in text.split(separator) if i not in shared) for text in texts]
            for texts in by_side
        ]
    return [" | ".join(text or "nothing more" for text in texts) for texts in by_side]


def _facts_by_side(sides: list[Side]) -> dict[str, list[list[str]]]:
    """For each fact and each side, the different values that its runs have."""
    facts = [[_facts(run) for run in side.runs] for side in sides]
    terms = dict.fromkeys(term for runs in facts for run in runs for term in run)
    return {
        term: [list(dict.fromkeys(run.get(term, _ABSENT) for run in runs)) for runs in facts]
        for term in terms
        if term not in _INCIDENTAL
    }


def _facts(analysis: Analysis) -> dict[str, str]:
    run = analysis.run
    listed = (block for block in machine_section(analysis).blocks if isinstance(block, Facts))
    return {term: text for block in listed for term, text in block.items} | {
        "Profile": code(run.plan.profile.name),
        "Emulation": run.machine.emulation or _ABSENT,
        "Worker's checksum": code((run.source.worker_sha256 or "unknown")[:12]),
    }


def _runs_table(comparison: Comparison) -> Table:
    rows = [
        (side.name, run.run.machine.full_name, *(_facts(run)[term] for term in _INCIDENTAL))
        for side in comparison.sides
        for run in side.runs
    ]
    return Table("runs", "The runs", ("side", "CPU", "started", "command"), rows, folded=True)


def _left_out_table(comparison: Comparison) -> Table:
    groups: defaultdict[tuple[bool, str, str], dict[str, None]] = defaultdict(dict)
    for contrast in comparison.contrasts:
        for each in contrast.left_out:
            prefix = f"for {contrast.other.name}, " if len(comparison.contrasts) > 1 else ""
            key = (not each.different_work, each.group.workload.name, prefix + each.reason)
            groups[key][format_params(each.group.params)] = None
    rows = [
        (code(workload), reason, "; ".join(params))
        for (_, workload, reason), params in sorted(groups.items())
    ]
    folded = all(merely_absent for merely_absent, _, _ in groups)
    return Table("left-out", "Left out", ("workload", "why", "groups"), rows, folded=folded)


def _lone_contenders(contrast: Contrast) -> dict[Side, dict[str, None]]:
    lone: defaultdict[Side, dict[str, None]] = defaultdict(dict)
    for match in contrast.matches:
        for side, lineup in zip(contrast.sides, match.lineups, strict=True):
            for impl in lineup.cells:
                if impl not in (*match.impls, CONTROL):
                    lone[side][impl] = None
    return lone
