"""Each model beside the real runtime that it models."""

from collections.abc import Sequence

from strbench.analysis.cells import CellFigures
from strbench.analysis.estimate import Interval
from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.noise import tally_runtime_noise
from strbench.claims.evidence import Evidence
from strbench.claims.validation import (
    TOLERANCE,
    Agreement,
    Comparison,
    Pairing,
    pairings,
)
from strbench.report.charts.parity import ParityChart
from strbench.report.charts.rows import Dot, RowChart, RowPanel
from strbench.report.charts.scales import Scale
from strbench.report.charts.styles import INK, Style, style_of
from strbench.report.digits import BAND, BYTES, TIME, TIMES
from strbench.report.document import Block, Figure, Paragraph, Section, Table
from strbench.report.markup import code, listing, names, printable
from strbench.report.sections.agreements import tally
from strbench.results.plan import Runtime
from strbench.runtimes.languages import models_of
from strbench.terminal import counted

_TITLE = "Models and runtimes"


def validation_sections(analysis: Analysis) -> list[Section]:
    planned = analysis.contenders_in(analysis.groups)
    of_routines = {each.family for each in analysis.workloads if each.plots_throughput}
    models = [
        each.name
        for each in analysis.run.catalogue.contenders
        if each.name in planned and not each.peer and each.family not in of_routines
    ]
    if not analysis.run.plan.runtimes:
        text = (
            "No real runtime ran, so this run validates none of the models. "
            f"{code('strbench run --runtimes')} sets each beside the runtime that it models."
        )
        return [Section(_TITLE, [Paragraph(text)])] if models else []

    pairs = pairings(Evidence(analysis))
    blocks: list[Block] = [
        Paragraph("Do the C++ models predict the runtimes that they model?", "question"),
        Paragraph(" ".join([*tally(pairs), *_gaps(analysis, models, pairs)]), "answer"),
        *_method(analysis, pairs),
        *_parity(analysis, pairs),
        *([_overview(pairs)] if pairs else []),
    ]
    ran = {cell.impl for group in analysis.groups for cell in group.runtimes}
    present = [each for each in analysis.run.plan.runtimes if each.name in ran and not each.absent]
    sections = [
        _runtime_section(analysis, each, [pair for pair in pairs if pair.runtime is each])
        for each in present
    ]
    return [Section(_TITLE, blocks, sections)]


def _with(pair: Pairing, agreement: Agreement) -> list[Comparison]:
    return [each for each in pair.comparisons if each.agreement is agreement]


def _gaps(analysis: Analysis, models: list[str], pairs: Sequence[Pairing]) -> list[str]:
    sentences = []
    validated = {pair.model for pair in pairs if _with(pair, Agreement.PREDICTS)}
    if rest := [model for model in models if model not in validated]:
        sentences.append(f"No runtime in this run has validated {names(rest)} on any ratio.")
    runtimes = analysis.run.plan.runtimes
    if absent := [each.name for each in runtimes if each.absent]:
        sentences.append(f"Not installed: {names(absent)}.")
    if unmodelled := [each.name for each in runtimes if not each.absent and not models_of(each)]:
        sentences.append(f"No contender models {names(unmodelled)}.")
    return sentences


def _method(analysis: Analysis, pairs: Sequence[Pairing]) -> list[Paragraph]:
    noise = tally_runtime_noise(analysis)
    if not noise.controls:
        return []
    text = (
        "A runtime's cells took turns in one process, and their times are net of its loop; only "
        "a heavy group is timed in one stretch. "
        f"Of the runtimes' {counted(len(noise.controls), 'control')}, {len(noise.flagged)} "
        "came out different."
    )
    young = dict.fromkeys(p.runtime.name for p in pairs if any(c.on_region for c in p.comparisons))
    if young:
        text += f" Beside {names(young)}, the models allocate from the region."
    return [Paragraph(text)]


def _parity(analysis: Analysis, pairs: Sequence[Pairing]) -> list[Figure]:
    points: dict[Style, list[tuple[Interval, Interval]]] = {}
    for pair in pairs:
        style = style_of(analysis.run.catalogue, pair.model)
        for each in (each for each in pair.comparisons if each.of_times):
            points.setdefault(style, []).append((each.runtime, each.model))
    if not points:
        return []
    scales = Scale("Ratio in the runtime", TIMES), Scale("Ratio in its model", TIMES)
    chart = ParityChart("Ratios of time, model against runtime", *scales, points, TOLERANCE)
    caption = (
        "One mark for each ratio of each model. Within the band the model predicts its runtime; "
        "above it, the model's ratio is too high."
    )
    return [Figure("models-against-runtimes", chart, caption)]


def _overview(pairs: Sequence[Pairing]) -> Table:
    rows = [
        (
            code(pair.model),
            _versioned(pair.runtime),
            *(str(len(_with(pair, agreement))) for agreement in Agreement),
        )
        for pair in pairs
    ]
    return Table(
        "models-and-runtimes",
        "On how many ratios each model agrees with its runtime",
        ("model", "runtime", *(f">{agreement}" for agreement in Agreement)),
        rows,
        "A model has no interpreter, JIT or collector, so its times are not compared with the "
        "runtime's; the ratios that the claims are about are. "
        f"{code(Agreement.PREDICTS)}: the two ratios are within a factor of {TOLERANCE}, over the "
        f"whole interval. {code(Agreement.DIRECTION)}: they are further apart, but both are more "
        f"than {BAND} from 1 on the same side. {code(Agreement.MISSES)}: they are further apart, "
        "and not even that is shown.",
    )


def _versioned(runtime: Runtime) -> str:
    return f"{code(runtime.name)} {printable(runtime.version)}"


def _runtime_section(analysis: Analysis, runtime: Runtime, pairs: Sequence[Pairing]) -> Section:
    blocks: list[Block] = [Paragraph(printable(runtime.description), "aside")]
    cells = [(g, cell) for g in analysis.groups for cell in g.runtimes if cell.impl == runtime.name]
    if failed := [group.name for group, cell in cells if cell.status == "failed"]:
        blocks.append(Paragraph(f"{code(runtime.name)} failed on {names(failed)}.", "warning"))
    blocks += [Paragraph(_in_words(pair)) for pair in pairs]
    blocks += [_chart(analysis, runtime, pairs)] if pairs else []
    blocks += [*map(_table, pairs), _cells_table(runtime, cells)]
    return Section(f"{runtime.name} {runtime.version}", blocks)


def _in_words(pair: Pairing) -> str:
    model, runtime = code(pair.model), code(pair.runtime.name)
    right, total = len(_with(pair, Agreement.PREDICTS)), counted(len(pair.comparisons), "ratio")
    sentences = [f"{model} is shown to predict {runtime} on {right} of {total}."]
    for agreement, opening in (
        (Agreement.MISSES, "It does not predict"),
        (Agreement.DIRECTION, "It has the direction but not the size of"),
    ):
        wrong = [
            f"“{each.label}” ({TIMES.brief(each.model)}, where {runtime} has "
            f"{TIMES.brief(each.runtime)})"
            for each in _with(pair, agreement)
        ]
        sentences += [f"{opening} {listing(wrong)}."] if wrong else []
    return " ".join(sentences)


def _chart(analysis: Analysis, runtime: Runtime, pairs: Sequence[Pairing]) -> Figure:
    observed = {each.label: each.runtime for pair in pairs for each in pair.comparisons}
    labels = list(observed)
    real = Style(runtime.name, INK, "o", hollow=True)
    styles = [style_of(analysis.run.catalogue, pair.model) for pair in pairs]
    dots = [Dot(row, real, figure) for row, figure in enumerate(observed.values())]
    dots += [
        Dot(labels.index(each.label), style, each.model)
        for pair, style in zip(pairs, styles, strict=True)
        for each in pair.comparisons
    ]
    panel = RowPanel(Scale("ratio", TIMES), dots)
    title = f"{runtime.name} {runtime.version} and {listing(pair.model for pair in pairs)}"
    caption = "Where a model predicts the runtime, their marks are one above the other."
    chart = RowChart(title, labels, [panel], [real, *styles])
    return Figure(f"validation-{runtime.name}", chart, caption)


def _table(pair: Pairing) -> Table:
    model, runtime = code(pair.model), code(pair.runtime.name)
    rows = [
        (each.label, TIMES.full(each.model), TIMES.full(each.runtime), code(each.agreement))
        for each in pair.comparisons
    ]
    return Table(
        f"validation-{pair.runtime.name}-{pair.model}",
        f"{model} beside {_versioned(pair.runtime)}",
        ("ratio", f">{model}", f">{runtime}", "agreement"),
        rows,
    )


def _cells_table(runtime: Runtime, cells: Sequence[tuple[GroupFigures, CellFigures]]) -> Table:
    rows = [
        (
            f"{group.name} {cell.isa}".rstrip(),
            f"{TIME.full(cell.time.interval)}/{group.workload.unit}" if cell.time else cell.status,
            TIME.full(cell.net.time.interval) if cell.net and cell.net.time else "",
            TIMES.full(cell.control.interval) if cell.control else "",
            BYTES.exact(cell.allocated_bytes),
            BYTES.exact(cell.retained_bytes),
            printable(cell.note),
        )
        for group, cell in cells
    ]
    return Table(
        f"runtime-{runtime.name}",
        f"Every figure of {_versioned(runtime)}",
        ("group", ">time", ">net of its loop", ">control", ">allocated", ">retained", "note"),
        rows,
        folded=True,
    ).without_empty_columns()
