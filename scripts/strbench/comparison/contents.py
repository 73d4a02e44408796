"""A comparison's table of contents, and its findings in a few sentences."""

from strbench.comparison.contrast import Comparison, Contrast
from strbench.comparison.gate import Gate
from strbench.comparison.sections.differences import (
    differences_section,
    left_out_sentences,
    pairing_sentences,
)
from strbench.comparison.sections.naming import against
from strbench.comparison.sections.opening import short_answer
from strbench.comparison.sections.overview import cycles_sentence, family_blocks, times_sentence
from strbench.comparison.sections.rankings import ranking_sentence, rankings_section
from strbench.comparison.sections.regressions import gate_section
from strbench.comparison.sections.trust import interval_sentence, trust_section, warnings_of
from strbench.comparison.sections.tuning import tuning_sections
from strbench.comparison.sections.workloads import workload_section
from strbench.report.document import Block, Document, Paragraph, Section, citation_warning
from strbench.report.markup import listing
from strbench.results.catalogue import Workload
from strbench.terminal import counted


def findings_of(contrast: Contrast) -> list[str]:
    sentences = [
        *left_out_sentences(contrast),
        *pairing_sentences(contrast),
        times_sentence(contrast),
        cycles_sentence(contrast),
        interval_sentence(contrast),
        ranking_sentence(contrast),
    ]
    return [sentence for sentence in sentences if sentence]


def document_of(comparison: Comparison, gate: Gate | None, *, strict: bool = False) -> Document:
    findings: list[Block] = [
        Paragraph(f"{against(contrast)}. {' '.join(findings_of(contrast))}", "answer")
        for contrast in comparison.contrasts
    ]
    workloads: dict[str, dict[str, Workload]] = {}
    for contrast in comparison.contrasts:
        for workload in (match.group.workload for match in contrast.matches):
            workloads.setdefault(workload.family, {}).setdefault(workload.name, workload)
    sections = [
        differences_section(comparison),
        Section("Findings", findings),
        *([gate_section(gate, strict=strict)] if gate else []),
        rankings_section(comparison),
    ]
    details = [
        *tuning_sections(comparison),
        trust_section(comparison),
        *(_family_section(comparison, family, own) for family, own in workloads.items()),
    ]
    sections += [section.on_demand() for section in details]
    answers = (" ".join(short_answer(contrast)) for contrast in comparison.contrasts)
    opening = [Paragraph(answer, "answer") for answer in answers if answer]
    sides = (f"{side.name} ({counted(len(side.runs), 'run')})" for side in comparison.sides)
    warnings = [Paragraph(warning, "warning") for warning in warnings_of(comparison)]
    return Document(
        subtitle=f"{listing(sides)} · ratios are over {comparison.reference.name}, the reference",
        warning=citation_warning(comparison.not_citable),
        body=Section("strbench comparison", [*opening, *warnings], sections),
    )


def _family_section(comparison: Comparison, family: str, workloads: dict[str, Workload]) -> Section:
    blocks = [b for each in comparison.contrasts for b in family_blocks(comparison, each, family)]
    sections = [workload_section(comparison, workload) for workload in workloads.values()]
    return Section(family.capitalize(), blocks, sections)
