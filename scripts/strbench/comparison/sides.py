"""The sides of a comparison: each a run, or the runs that share a label."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from strbench.analysis.groups import Analysis, GroupFigures
from strbench.analysis.selection import EVERYTHING, Selection
from strbench.archive.bundle import read_results
from strbench.comparison.names import distinct_names
from strbench.errors import UsageError
from strbench.report.markup import printable
from strbench.results.catalogue import Isa


@dataclass(frozen=True, eq=False)
class Side:
    name: str
    runs: list[Analysis]

    @cached_property
    def groups(self) -> dict[str, dict[Analysis, GroupFigures]]:
        """By name, each in the runs that got as far as making its input."""
        groups: dict[str, dict[Analysis, GroupFigures]] = {}
        for run in self.runs:
            for workload in run.workloads:
                for group in run.groups_of(workload):
                    if group.name in run.run.fingerprints:
                        groups.setdefault(group.name, {})[run] = group
        return groups

    @cached_property
    def isas(self) -> list[Isa]:
        """Those that the CPU has, best first, whether or not they were run."""
        offered = sorted((run.run.catalogue.isas for run in self.runs), key=len, reverse=True)
        return list({isa.name: isa for isas in offered for isa in isas}.values())

    @property
    def architecture(self) -> str:
        return self.runs[0].run.catalogue.build.architecture

    @property
    def emulated(self) -> bool:
        return bool(self.runs[0].run.machine.emulation)


def read_sides(
    folders: Sequence[Path], labels: Sequence[str] = (), selection: Selection = EVERYTHING
) -> list[Side]:
    """`labels`, one for each folder, replace those of the runs. The first side is the reference."""
    if labels and len(labels) != len(folders):
        raise UsageError(
            f"give one --label for each folder, or none: there are {len(labels)} "
            f"for {len(folders)} folders"
        )
    runs = [_selected(folder, selection) for folder in folders]
    given = [printable(label).strip() for label in labels or [run.run.label for run in runs]]
    names = distinct_names(given, [printable(folder.resolve().name) for folder in folders])

    members: dict[str, list[tuple[Path, Analysis]]] = {}
    for name, folder, run in zip(names, folders, runs, strict=True):
        for earlier in members.setdefault(name, []):
            _check_repeat(name, earlier, (folder, run))
        members[name].append((folder, run))
    if len(members) < 2:
        raise UsageError(
            f"every run has the label '{names[0]}', so they are repeats with nothing to be "
            "compared with. Add another run, or give each folder its own --label"
        )
    return [Side(name, [run for _, run in repeats]) for name, repeats in members.items()]


def _selected(folder: Path, selection: Selection) -> Analysis:
    whole = Analysis(read_results(folder))
    try:
        return selection.of(whole)
    except UsageError as error:
        raise UsageError(f"{folder}: {error}") from None


def _check_repeat(label: str, first: tuple[Path, Analysis], second: tuple[Path, Analysis]) -> None:
    both = f"{first[0]} and {second[0]} have the label '{label}'"
    one, other = first[1].run, second[1].run
    if one == other:
        raise UsageError(f"{both} and are the same run, which cannot count as two repeats")
    machines = one.machine, other.machine
    kinds = {(machine.architecture, machine.emulation) for machine in machines}
    if len(kinds) > 1 or not one.machine.has_cpu_of(other.machine):
        cpus = [
            ", ".join(filter(None, [m.full_name, m.architecture, m.emulation])) for m in machines
        ]
        raise UsageError(
            f"{both}, but are no repeats: they ran on different CPUs ({cpus[0]}; {cpus[1]}). "
            "Give each folder its own --label"
        )
