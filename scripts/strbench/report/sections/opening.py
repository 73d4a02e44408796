"""What a report shows without being asked: the answer, the heat map, and a few questions."""

import tomllib
from dataclasses import replace
from pathlib import Path

from strbench.analysis.advice import Advice, advise
from strbench.analysis.estimate import Interval
from strbench.analysis.groups import Analysis
from strbench.analysis.regret import TIME_ALLOWANCE_NS, time_regret
from strbench.analysis.uses import contests, usual_uses
from strbench.report.advice import advice_sentences, advice_table
from strbench.report.answers import answer
from strbench.report.charts.scales import Scale
from strbench.report.charts.scatter import ScatterChart
from strbench.report.charts.styles import style_of
from strbench.report.digits import TIMES
from strbench.report.document import Block, Figure, Paragraph, Section
from strbench.report.markup import code
from strbench.report.sections.caveats import contender_caveats
from strbench.report.sections.group_plots import group_figure

_QUESTIONS = Path(__file__).parents[1] / "questions.toml"


def advice_by_basis(analysis: Analysis) -> dict[str, Advice]:
    """The most telling first."""
    uses = usual_uses(analysis, contests(analysis))
    return {use.name: advice for use in uses if (advice := advise([use], analysis.judge))}


def short_answer(analysis: Analysis, advice: dict[str, Advice]) -> list[str]:
    """A paragraph for each basis, and one on what could go wrong with the first one's winner."""
    if not advice:
        return []
    winner = next(iter(advice.values())).candidates[0].impl
    cautions = contender_caveats(analysis, [winner])
    if cliffs := time_regret(contests(analysis), winner).cliffs:
        group, regret = cliffs[0]
        if (regret.low or 0) > 1:
            cautions.append(
                f"At its worst in this run, on {code(group.name)}, {code(winner)} takes "
                f"{TIMES.brief(regret.interval)} the time of the best, with "
                f"{TIME_ALLOWANCE_NS:g} ns added to both."
            )
    paragraphs = [" ".join(advice_sentences(each, basis)) for basis, each in advice.items()]
    return [*paragraphs, *filter(None, [" ".join(cautions)])]


def answer_blocks(analysis: Analysis) -> list[Block]:
    advice = advice_by_basis(analysis)
    if not advice:
        return []
    basis, first = next(iter(advice.items()))
    table = replace(advice_table(first), title=f"Every string, ranked on {basis}", folded=True)
    return [
        Paragraph(
            "Which string is best on this CPU, by how much, and how sure are we?", "question"
        ),
        *(Paragraph(text, "answer") for text in short_answer(analysis, advice)),
        *_picture(analysis, first, basis),
        table,
    ]


def _picture(analysis: Analysis, advice: Advice, basis: str) -> list[Figure]:
    points = {
        style_of(analysis.run.catalogue, each.impl): (
            Interval.exactly(each.memory),
            each.time.interval,
        )
        for each in advice.candidates
        if each.memory
    }
    if len(points) < 2:
        return []
    scales = Scale("Memory, over the least", TIMES), Scale("Time, over the lowest", TIMES)
    caption = (
        "Lower and further left is better, and a line is a 95% interval. For your own mix of "
        f"work, use {code('strbench advise')}."
    )
    return [Figure("answer", ScatterChart(f"Time and memory on {basis}", *scales, points), caption)]


def question_sections(analysis: Analysis) -> list[Section]:
    groups = {group.name: group for group in analysis.groups if not group.workload.displaces}
    blocks: list[Block] = []
    for question in tomllib.loads(_QUESTIONS.read_text(encoding="utf-8"))["question"]:
        if group := groups.get(question["group"]):
            blocks.append(Paragraph(question["text"], "question"))
            blocks.append(Paragraph(answer(group, analysis.judge), "answer"))
            blocks += group_figure(analysis, group, f"question-{group.workload.name}")
    return [Section("Common questions", blocks)] if blocks else []
