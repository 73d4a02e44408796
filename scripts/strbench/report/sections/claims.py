"""What was published, beside what the run measured."""

from collections import Counter
from collections.abc import Sequence

from strbench.analysis.groups import Analysis
from strbench.claims.evidence import Evidence
from strbench.claims.file import read_claims
from strbench.claims.judgement import Judgement, Verdict, judge
from strbench.report.document import Block, Paragraph, Section, Table
from strbench.report.markup import code, listing, names, printable
from strbench.report.sections.claim_figures import figure_text, full_note, measured_text
from strbench.terminal import counted


def claims_sections(analysis: Analysis) -> list[Section]:
    """Empty if the run measured nothing that any claim needs."""
    published, evidence = read_claims(), Evidence(analysis)
    judgements = [judge(claim, evidence) for claim in published.claims]
    if all(each.verdict is Verdict.NOT_MEASURED for each in judgements):
        return []
    sources = list(published.sources.items())
    blocks: list[Block] = [
        Paragraph("Does what was published hold on this machine?", "question"),
        Paragraph(tally(judgements), "answer"),
        claims_table(judgements),
        *(Paragraph(note, "aside") for note in notes_on_failures(judgements)),
        *([changes] if (changes := changes_table(judgements)).rows else []),
        _checks_table(judgements),
        _notes_table(judgements),
        Table("claims-sources", "Sources", ("source", "work"), sources, folded=True),
    ]
    return [Section("Published claims", blocks)]


def tally(judgements: Sequence[Judgement]) -> str:
    counts = Counter(each.verdict for each in judgements)
    words = {
        Verdict.HOLDS: ("holds", "hold"),
        Verdict.FAILS: ("fails", "fail"),
        Verdict.UNDECIDED: ("is undecided", "are undecided"),
        Verdict.NOT_MEASURED: ("is not measured", "are not measured"),
    }
    parts = [
        f"{counts[key]} {forms[counts[key] > 1]}" for key, forms in words.items() if counts[key]
    ]
    text = f"Of {counted(len(judgements), 'claim')}, {listing(parts)}."
    failed = [each.claim.id for each in judgements if each.verdict is Verdict.FAILS]
    if built := sum(
        each.claim.by_construction for each in judgements if each.verdict is Verdict.HOLDS
    ):
        text += f" Of those that hold, {built} {'does' if built == 1 else 'do'} so by construction."
    return f"{text} Failing: {names(failed)}." if failed else text


def claims_table(judgements: Sequence[Judgement]) -> Table:
    rows = [
        (
            f"{code(each.claim.id)}: {printable(each.claim.statement)}",
            printable(each.claim.source),
            printable(each.claim.published),
            measured_text(each),
            code(each.verdict),
            "; ".join(each.marks),
        )
        for each in judgements
    ]
    return Table(
        "claims",
        "Each claim, as published and as measured",
        ("claim", "source", "published", "measured", "verdict", "bear in mind"),
        rows,
        f"A claim {code(Verdict.HOLDS)} if the whole 95% interval of each of its checks is within "
        f"the check's limits, and {code(Verdict.FAILS)} if one is wholly outside. The limits "
        "follow from the sources' words. Most claims are judged on the C++ models, so one that "
        "fails here may still have been true of its author's runtime and machine. One that is true "
        "by construction only shows that the model was built as its source says. A figure in "
        "square brackets does not enter the verdict.",
    )


def changes_table(judgements: Sequence[Judgement]) -> Table:
    claims = (each.claim for each in judgements)
    rows = [(code(claim.id), printable(claim.changed)) for claim in claims if claim.changed]
    title = "Checks that were changed after a result had been seen"
    return Table("claims-changes", title, ("claim", "change"), rows)


def notes_on_failures(judgements: Sequence[Judgement]) -> list[str]:
    """Nobody should read that a claim fails without reading how its test differs."""
    failed = (each.claim for each in judgements if each.verdict is Verdict.FAILS)
    return [f"{code(c.id)}: {printable(note)}" for c in failed if (note := full_note(c))]


def _checks_table(judgements: Sequence[Judgement]) -> Table:
    rows = [
        (
            code(each.claim.id),
            printable(str(outcome.check.group or "")),
            code(outcome.check.condition.text),
            printable(figure_text(outcome) or outcome.remarks[0]),
            code(outcome.verdict),
        )
        for each in judgements
        for outcome in each.outcomes
    ]
    columns = ("claim", "group", "condition", "measured", "verdict")
    return Table("claims-checks", "Every check, with its condition", columns, rows, folded=True)


def _notes_table(judgements: Sequence[Judgement]) -> Table:
    rows = [(code(each.claim.id), note) for each in judgements if (note := full_note(each.claim))]
    title = "How each test differs from its source"
    return Table("claims-notes", title, ("claim", "note"), rows, folded=True)
