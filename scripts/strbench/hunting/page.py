"""The page of a hunt."""

from strbench.hunting import words
from strbench.hunting.confirming import Find
from strbench.hunting.hunt import Hunt
from strbench.hunting.script import body_of
from strbench.report.charts.lines import LineChart, LinePanel
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import style_of
from strbench.report.digits import BYTES, TIME, TIMES
from strbench.report.document import Block, Document, Figure, Listing, Paragraph, Section, Table
from strbench.report.markup import code, names, printable
from strbench.terminal import format_duration

_PANEL_HEIGHT = 150.0


def document_of(hunt: Hunt) -> Document:
    scout = hunt.search.scout
    blocks: list[Block] = [Paragraph(words.verdict(hunt), "answer")]
    blocks += [Paragraph(caveat, "warning") for caveat in words.caveats(hunt)]
    if rows := words.rows(hunt):
        caption = (
            f"Regret is the {'retained bytes' if scout.memory else 'time'} of {code(scout.impl)} "
            "over the best rival's, on the whole script. Each is the highest of its kind that the "
            "search could find, and says nothing of how often a program does this."
        )
        if hunt.runtimes:
            caption += (
                " A real runtime's figure is over that of the same rival. It has the cliff if that "
                "is a cliff too, and nearer to the model's regret than to 1."
            )
        blocks.append(Table("finds", "Finds", words.columns(hunt), rows, caption, links=True))
        how = (
            "Each listing is the timed part of a script in this folder. The script defines the "
            "functions that it calls, and opens with the command that measures it again."
        )
        blocks.append(Paragraph(how, "aside"))
    if scout.rivals:
        blocks.append(Paragraph(f"The rivals were {names(sorted(scout.rivals))}.", "aside"))

    sections = [_section(hunt, find) for find in hunt.finds]
    for impl, fault in hunt.search.faults.items():
        shown: list[Block] = [
            Paragraph(f"{code(impl)} {fault.what}."),
            Listing(body_of(fault.sketch)),
        ]
        sections.append(Section(words.bug_file(impl), shown))
    machine = scout.bench.machine
    return Document(
        printable(
            f"{machine.full_name}; a hunt of {format_duration(hunt.seconds)}, seed {hunt.seed}"
        ),
        "Not citable: emulated CPU" if machine.emulation else "",
        Section(f"Where does {code(scout.impl)} do worst?", blocks, sections),
    )


def _section(hunt: Hunt, find: Find) -> Section:
    blocks: list[Block] = [Paragraph(words.sentence(hunt, find))]
    blocks.append(Listing(body_of(find.sighting.sketch)))
    if find.points:
        at_sizes = ", ".join(
            f"{TIMES.brief(point.regret.interval)} at size {point.scale:g}" for point in find.points
        )
        caption = (
            "Size multiplies the steps of the loop and the long strings alike. The regret is "
            f"{at_sizes}. With size: {words.growth_of(find)}."
        )
        blocks.append(Figure(find.sighting.cause, _chart(hunt, find), caption))
    return Section(find.file, blocks)


def _chart(hunt: Hunt, find: Find) -> LineChart:
    scout = hunt.search.scout
    impls = dict.fromkeys(impl for point in find.points for impl in point.costs)
    styles = {impl: style_of(scout.bench.catalogue, impl) for impl in impls}
    costs = {
        style: [(p.scale, p.costs[impl].interval) for p in find.points if impl in p.costs]
        for impl, style in styles.items()
    }
    regrets = {styles[scout.impl]: [(p.scale, p.regret.interval) for p in find.points]}
    cost = Scale("Retained", BYTES) if scout.memory else Scale("Time", TIME)
    return LineChart(
        f"{find.file} at each size",
        Scale(
            "Size, where the script is 1×", TIMES, ticks=tuple(point.scale for point in find.points)
        ),
        [LinePanel("whole script", cost, costs), LinePanel("", Scale("Regret", TIMES), regrets)],
        columns=2,
        panel_height=_PANEL_HEIGHT,
    )
