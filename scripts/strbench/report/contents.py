"""The report's table of contents: which sections there are, and in what order."""

from strbench.analysis.groups import Analysis
from strbench.report.document import Block, Document, Paragraph, Section, citation_warning
from strbench.report.findings import cell_tally, findings_caveats, findings_table
from strbench.report.markup import code
from strbench.report.sections import kernels, regret
from strbench.report.sections.allocation import allocation_sections
from strbench.report.sections.break_even import break_even_blocks
from strbench.report.sections.caveats import caveats_section
from strbench.report.sections.claims import claims_sections
from strbench.report.sections.core import core_sections
from strbench.report.sections.family import contender_table, heat_maps, mean_table
from strbench.report.sections.group_plots import group_plots, headline_plots
from strbench.report.sections.machine import machine_section
from strbench.report.sections.opening import answer_blocks, question_sections
from strbench.report.sections.programs import program_blocks
from strbench.report.sections.slides import slide_sections
from strbench.report.sections.trust import noise_section, noise_sentence, warnings_about
from strbench.report.sections.validation import validation_sections
from strbench.report.sections.workload import workload_section
from strbench.results.catalogue import Workload


def document_of(analysis: Analysis) -> Document:
    run = analysis.run
    opening = [
        *(Paragraph(warning, "warning") for warning in warnings_about(analysis)),
        *answer_blocks(analysis),
        Paragraph(f"The run has {cell_tally(analysis)} {noise_sentence(analysis)}"),
    ]
    details = [
        Section(
            "Findings", [findings_table(analysis), *map(Paragraph, findings_caveats(analysis))]
        ),
        machine_section(analysis),
        *core_sections(analysis),
        noise_section(analysis),
        caveats_section(analysis),
        *claims_sections(analysis),
        *validation_sections(analysis),
        *allocation_sections(analysis),
        *(_family_section(analysis, family) for family in analysis.families),
    ]
    first = analysis.families[0] if analysis.families else ""
    glance = heat_maps(analysis, _contests(analysis, first))[:1]
    sections = [
        *([Section("At a glance", glance)] if glance else []),
        *question_sections(analysis),
        *(section.on_demand() for section in details),
    ]
    about = [run.label, f"{code(run.plan.profile.name)} profile", run.started.partition("T")[0]]
    return Document(
        subtitle=" · ".join(filter(None, about)),
        warning=citation_warning(analysis.not_citable),
        body=Section(f"strbench on {run.machine.full_name}", opening, sections),
    )


def _contests(analysis: Analysis, family: str) -> list[Workload]:
    return [w for w in analysis.workloads if w.family == family and w.role != "bare-loop"]


def _family_section(analysis: Analysis, family: str) -> Section:
    workloads = [each for each in analysis.workloads if each.family == family]
    contests = _contests(analysis, family)
    blocks: list[Block] = [contender_table(analysis, family), *heat_maps(analysis, contests)]
    blocks += mean_table(analysis, [each for each in contests if not each.plots_throughput])
    sections = [
        *(regret.regret_sections(analysis) if family == regret.FAMILY else []),
        *slide_sections(analysis, workloads),
        *kernels.peer_sections(analysis, [each for each in workloads if each.plots_throughput]),
        *(workload_section(analysis, each, _plots(analysis, each)) for each in workloads),
    ]
    return Section(family.capitalize(), blocks, sections)


def _plots(analysis: Analysis, workload: Workload) -> list[Block]:
    if workload.plots_throughput:
        return kernels.throughput_blocks(analysis, workload)
    if workload.replays:
        bare = workload.role == "bare-loop"
        return (
            []
            if bare
            else [*program_blocks(analysis, workload), *headline_plots(analysis, workload)]
        )
    return [*break_even_blocks(analysis, workload), *group_plots(analysis, workload)]
