"""A paper's methods paragraph and its reference, made from what the run recorded."""

import textwrap
from collections import Counter

from strbench.analysis.estimate import CONFIDENCE
from strbench.analysis.groups import Analysis
from strbench.analysis.probes import QUIET_FACTOR
from strbench.analysis.verdicts import FALSE_DISCOVERY_RATE
from strbench.report.digits import BAND, BYTES, TIME, share
from strbench.report.markup import code, listing, names
from strbench.report.paper.latex import comment, latex_file, to_latex
from strbench.report.sections.machine import runtimes_of
from strbench.report.sections.trust import noise_sentence, warnings_about
from strbench.results.run import Machine, Run, Source
from strbench.terminal import counted

# As in CITATION.cff.
TITLE = "strbench: how language runtimes represent strings and instance variables"
AUTHORS = "The strbench authors"
_LINE_LENGTH = 100


def methods_tex(analysis: Analysis, warning: str) -> str:
    sentences = [*run_sentences(analysis), *_runtimes(analysis), *warnings_about(analysis)]
    return paragraph_tex([analysis.run], sentences, warning)


def run_sentences(analysis: Analysis) -> list[str]:
    return [
        _machine(analysis.run.machine),
        *_build(analysis),
        *_protocol(analysis),
        noise_sentence(analysis),
        *_omissions(analysis),
    ]


def paragraph_tex(runs: list[Run], sentences: list[str], warning: str) -> str:
    releases = "; ".join(dict.fromkeys(_release(run.source) for run in runs))
    parts = [
        *([rf"\textbf{{{to_latex(warning)}.}}"] if warning else []),
        rf"We measured with strbench~\cite{{strbench}} ({to_latex(releases)}).",
        *map(to_latex, sentences),
    ]
    lines = textwrap.wrap(
        " ".join(parts), _LINE_LENGTH, break_long_words=False, break_on_hyphens=False
    )
    return latex_file(["Written by strbench, from run.json."], lines)


def bibtex(run: Run, warning: str) -> str:
    name, _, subtitle = TITLE.partition(":")
    fields = {
        "author": f"{{{AUTHORS}}}",
        "title": f"{{{name}}}:{subtitle}",
        "year": to_latex(run.started[:4]),
        "howpublished": f"Software, {to_latex(_release(run.source))}",
    }
    lines = [f"  {field} = {{{value}}}," for field, value in fields.items()]
    return "\n".join([*([comment(warning)] if warning else []), "@misc{strbench,", *lines, "}", ""])


def _release(source: Source) -> str:
    commit = f", commit {code(source.commit[:12])}" if source.commit else ""
    changes = " with local changes" if source.clean is False else ""
    return f"version {source.version}{commit}{changes}"


def _machine(machine: Machine) -> str:
    switch = {True: "on", False: "off"}
    details = [
        machine.cpu_model,
        machine.architecture,
        counted(machine.logical_cpus, "logical CPU"),
        machine.core_type and f"timed on a {machine.core_type} core",
        machine.memory_bytes and f"{BYTES.exact(machine.memory_bytes)} of memory",
        machine.governor and f"{machine.governor} governor",
        machine.turbo is not None and f"turbo {switch[machine.turbo]}",
        machine.smt is not None and f"SMT {switch[machine.smt]}",
    ]
    known = ", ".join(detail for detail in details if isinstance(detail, str))
    virtual = " in a virtual machine" if machine.virtualisation not in (None, "none") else ""
    emulated = f", emulated ({machine.emulation})" if machine.emulation else ""
    system = f"{machine.system} {machine.kernel}{virtual}{emulated}"
    return f"The CPU was {machine.cpu} ({known}), running {system}."


def _build(analysis: Analysis) -> list[str]:
    build = analysis.run.catalogue.build
    libraries = [f"{name} {version}" for name, version in build.libraries.items()]
    flags = " ".join(map(code, build.flags.split()))
    isas = analysis.isas_in(analysis.groups)
    return [
        f"All C++ code was compiled alike by {build.compiler} ({flags}), with "
        f"{listing([build.standard_library, *libraries])}, and allocated through "
        f"{build.allocator}.",
        *([f"The string kernels ran as {names(isas)}."] if isas else []),
        "Contenders that follow a runtime are models of its representation, without its "
        "interpreter, compiler or garbage collector.",
    ]


def _protocol(analysis: Analysis) -> list[str]:
    run = analysis.run
    profile = run.plan.profile
    pinned = "" if run.machine.pinned_cpu is None else ", and pinned to one CPU if unthreaded"
    slow = "fewer rounds where one iteration takes longer"
    if profile.few_sweeps < profile.sweeps:
        threshold = TIME.tick(profile.few_sweeps_above_ns)
        slow += f", and {profile.few_sweeps} processes where it takes over {threshold}"
    processes, estimate = (
        f"{profile.sweeps}",
        [
            "A ratio is the geometric mean over processes of each one's median ratio, with a "
            f"{share(CONFIDENCE)} t interval."
        ],
    )
    if profile.revisits:
        processes += f" to {profile.revisits.stop} (more where unsteady or seldom quiet)"
    if analysis.probes.slices:
        estimate = [
            "A probe on each side of each timed slice showed whether the core was shared, and we "
            f"kept the slices whose probes were within {share(QUIET_FACTOR - 1)} of their floor "
            "(all slices, where too few were or the workload is threaded).",
            "A time is the geometric mean over processes of each one's median, and a ratio is "
            f"paired by process; both have {share(CONFIDENCE)} t intervals.",
        ]
    planned = len(run.plan.groups)
    chosen = [f"We chose these from the run's {planned:,} after measuring."]
    return [
        f"We ran {counted(len(analysis.groups), 'configuration')} of "
        f"{counted(len(analysis.workloads), 'workload')}, each in {processes} fresh "
        f"processes spread over the run{pinned}.",
        *(chosen if len(analysis.groups) < planned else []),
        f"A process timed its contenders in {counted(profile.rounds, 'shuffled round')} of about "
        f"{TIME.tick(profile.slice_ns)} each ({slow}; seed {run.plan.seed}), and every "
        "output was checked against a reference implementation's.",
        *estimate,
        f"We call a difference only if it exceeds {BAND} and is significant after "
        "Benjamini–Hochberg correction over the run, at a false discovery rate of "
        f"{share(FALSE_DISCOVERY_RATE)}.",
        "Memory was counted in a separate, untimed pass.",
    ]


def _runtimes(analysis: Analysis) -> list[str]:
    run = analysis.run
    ran = runtimes_of(run)
    if not ran or not any(group.runtimes for group in analysis.groups):
        return []
    if not any(port.pace.slice_ns for group in run.plan.groups for port in group.ports):
        return [f"Ports of some workloads also ran, in processes of their own, on {ran}."]
    return [
        f"Ports of some workloads also ran on {ran}. A runtime's ports took turns in each of "
        "several fresh processes, whose figure is the mean of the slices, so as to include "
        "collections.",
        "Beside a model, a runtime's time is net of its empty loop, and the model of one with a "
        "young generation allocated by bumping a pointer.",
    ]


def _omissions(analysis: Analysis) -> list[str]:
    cells = (cell for group in analysis.groups for cell in (*group.cells, *group.side_ratios))
    counts = Counter[str](cell.status for cell in cells)
    limit = analysis.run.plan.profile.limit_seconds
    fates = {
        "timeout": f"ran past the limit of {limit:g} s (kept as a lower bound)",
        "skipped": "did not run",
        "failed": "failed",
    }
    parts = [f"{counts[status]:,} {fate}" for status, fate in fates.items() if counts[status]]
    total = counted(counts.total(), "pair")
    return [f"Of {total} of contender and configuration, {listing(parts)}."] if parts else []
