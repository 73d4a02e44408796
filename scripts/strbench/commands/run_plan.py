"""From the options of `strbench run` to its plan, telling the user what was found on the way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from strbench.census.likeness import stage_likeness
from strbench.claims.file import read_claims
from strbench.claims.groups import timed_groups
from strbench.commands import run_options, run_programs
from strbench.errors import UsageError
from strbench.inputs.staging import Stage
from strbench.planning import forecast
from strbench.planning.choices import Choices
from strbench.planning.planner import make_plan
from strbench.planning.ports import with_ports
from strbench.planning.profiles import PROFILES
from strbench.planning.programs import takes_real_programs, with_programs
from strbench.planning.region import with_region
from strbench.planning.repeat import matched_files, repeat_plan
from strbench.recording.offers import Offer
from strbench.results.catalogue import CONTROL, Catalogue
from strbench.results.options import Options
from strbench.results.plan import Plan
from strbench.results.programs import PARAMETER, Program
from strbench.results.run import Run, UserFile
from strbench.runtimes.discovery import Finder
from strbench.runtimes.languages import known_runtimes
from strbench.terminal import counted, format_bytes, format_duration, print_table

_UNUSED = ", which no chosen group uses"


@dataclass(frozen=True)
class Planned:
    plan: Plan
    catalogue: Catalogue  # With the programs among its groups.
    offers: list[Offer]  # Those that the plan replays.


def plan_run(
    options: Options,
    origin: Run | None,
    catalogue: Catalogue,
    stage: Stage,
    finder: Finder,
    kept: Mapping[str, bytes],
) -> Planned:
    """`origin` is the run that --from names, and `kept` has the recordings that it holds."""
    settings = run_options.parse_settings(options.set)
    for path in options.corpus:
        stage.add_corpus(Path(path))
    for path in options.trace:
        stage.add_trace(Path(path))
    for path in options.like:
        print(stage_likeness(stage, Path(path), options.seed))

    choices = Choices(options.workload, options.impl, options.isa, settings, stage.files)
    runtimes, has_ruby = options.runtime, bool(finder.which("ruby"))
    if origin:
        offers = run_programs.offers_from(origin, options, kept)
    else:
        offers = run_programs.offers_for(options, stage.files, has_ruby)
    catalogue = with_programs(catalogue, offers)
    if (origin.options if origin else options).program and not options.workload:
        own = [each.name for each in catalogue.workloads if takes_real_programs(each)]
        choices = replace(choices, workloads=own)
    if origin:
        plan, remarks = repeat_plan(origin, catalogue, options.isa)
        for remark in remarks:
            print(remark)
        anew = [offer for offer in offers if offer.program.name not in kept]
        used = [file for file in origin.files if _is_used(file, plan, anew)]
        stage.files = matched_files(origin, used, stage.files)
        choices = replace(choices, files=stage.files)
        runtimes = _runtimes_again(origin, runtimes)
    else:
        plan = make_plan(catalogue, PROFILES[options.profile], options.seed, choices)
    if not plan.groups:
        raise UsageError("these options leave no group to run")
    if options.time_limit:
        plan = replace(plan, profile=replace(plan.profile, limit_seconds=options.time_limit))

    for file in stage.files:
        unused = "" if _is_used(file, plan, offers) else _UNUSED
        print(f"{file.file} is {file.parameter}={file.name}{unused}")
    for program in (offer.program for offer in offers if offer.program.is_own):
        unused = "" if plan.uses(PARAMETER, program.name) else _UNUSED
        print(f"{program.file} is {PARAMETER}={program.name}{unused}")
    offers = [offer for offer in offers if plan.uses(PARAMETER, offer.program.name)]
    if not (has_ruby or origin) and any(o.program.real and not o.program.is_own for o in offers):
        print("Leaving out the Ruby programs: ruby is not installed. `make runtimes` installs it")

    taken = [CONTROL, *(contender.name for contender in catalogue.contenders)]
    finder.find(options.runtimes, runtimes, taken)
    claimed = timed_groups(read_claims().claims, catalogue)
    plan = with_ports(plan, catalogue, list(finder.runtimes.values()), choices, claimed)
    plan = with_region(plan, catalogue, choices, claimed)
    _print_runtimes(plan)
    return Planned(plan, catalogue, offers)


def _is_used(file: UserFile, plan: Plan, offers: list[Offer]) -> bool:
    fed = (offer.program.name for offer in offers if offer.program.text == file.name)
    feeds = file.kind == "corpus" and any(plan.uses(PARAMETER, name) for name in fed)
    return feeds or plan.uses(file.parameter, file.name)


def _runtimes_again(origin: Run, options: list[str]) -> list[str]:
    """The values of --runtime, with those of the origin's runtimes that need no path."""
    given = {option.partition("=")[0] for option in options}
    names = [runtime.name for runtime in origin.plan.runtimes if runtime.name not in given]
    for name in names:
        if name not in known_runtimes():
            print(f"Leaving out {name}: give it again, as --runtime {name}=PATH")
        elif any(word.startswith(f"{name}=") for word in origin.options.runtime):
            print(f"Using this machine's {name}, where that run had --runtime {name}=PATH")
    return [*(name for name in names if name in known_runtimes()), *options]


def _print_runtimes(plan: Plan) -> None:
    planned = {port.impl for group in plan.groups for port in group.ports}
    for runtime in plan.runtimes:
        if runtime.absent:
            print(f"Skipping {runtime.name}: {runtime.absent}")
        else:
            unused = "" if runtime.name in planned else ", but no chosen group is ported to it"
            print(f"{runtime.name} is {runtime.description}{unused}")


def print_groups(plan: Plan, needs: dict[str, int], unfit: dict[str, str]) -> None:
    rows = []
    for group in plan.groups:
        cells = [*group.cells, *(port.cell for port in group.ports)]
        impls = " ".join(dict.fromkeys(cell.contender for cell in cells))
        isas = " ".join(dict.fromkeys(cell.isa for cell in group.cells))
        memory = format_bytes(needs[group.name]) if group.name in needs else "not yet recorded"
        memory += ", skipped" if group.name in unfit else ""
        rows.append((group.name, impls, isas, memory))
    print_table(("Group", "Contenders", "ISAs", "Memory"), rows)
    print()


def print_totals(plan: Plan, needs: list[int], programs: Sequence[Program] = ()) -> None:
    cells = sum(sum(not c.on_region for c in g.cells) + len(g.ports) for g in plan.groups)
    planned = forecast.plan_seconds(plan, programs)
    sweeps, more = f"{plan.profile.sweeps}", ""
    if revisits := plan.profile.revisits:
        own = planned - forecast.runtimes_seconds(plan)
        extra = forecast.likely_revisit_seconds(plan.profile, own, 1)
        sweeps = f"{sweeps} to {revisits.stop}"
        more = f", and up to {format_duration(extra)} to revisit unsteady ones"
    print(
        f"Profile {plan.profile.name}: {counted(cells, 'cell')} in "
        f"{counted(len(plan.groups), 'group')}, {sweeps} sweeps. "
        f"About {format_duration(planned)}, more if cells are slow{more}. "
        f"Peak memory up to {format_bytes(max(needs, default=0))}."
    )
