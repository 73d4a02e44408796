"""A part of a run, chosen after it was measured. Its figures are those of the whole run."""

import copy
import re
import zlib
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from strbench.errors import UsageError, select, unknown_name
from strbench.results.catalogue import Params

if TYPE_CHECKING:
    from strbench.analysis.groups import Analysis, GroupFigures

_LONGEST_NAME = 60


@dataclass(frozen=True)
class Selection:
    """As for `run`. An empty list takes all."""

    workloads: list[str] = field(default_factory=list)
    impls: list[str] = field(default_factory=list)
    settings: dict[str, list[str]] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.workloads or self.impls or self.settings)

    @property
    def words(self) -> str:
        settings = (f"{key}={','.join(values)}" for key, values in self.settings.items())
        return " ".join([*self.workloads, *self.impls, *settings])

    @property
    def name(self) -> str:
        """For a folder. The checksum tells apart those whose plain letters are alike."""
        plain = re.sub(r"\W+", "-", self.words)[:_LONGEST_NAME].strip("-")
        return f"{plain}-{zlib.crc32(repr(self).encode()):08x}".lstrip("-")

    def choose(self, groups: list[tuple[str, Params, list[str]]]) -> list[set[str]]:
        """Takes each group's workload, parameters and contenders. Returns the contenders kept."""
        workloads = select("workload", self.workloads or ["*"], [each[0] for each in groups])
        inside = [each for each in groups if each[0] in workloads]
        for key, values in self.settings.items():
            known = [params[key] for _, params, _ in inside if key in params]
            if not known:
                raise unknown_name(
                    "parameter of these workloads", key, {k for e in inside for k in e[1]}
                )
            if unknown := [value for value in values if value not in known]:
                raise unknown_name(f"value of {key}", unknown[0], dict.fromkeys(known))
        names = list(dict.fromkeys(name for each in inside for name in each[2]))
        impls = select("contender of these workloads", self.impls or ["*"], names)

        def fits(params: Params) -> bool:
            return all(params[k] in values for k, values in self.settings.items() if k in params)

        kept = [impls & {*own} if w in workloads and fits(p) else set() for w, p, own in groups]
        if not any(kept):
            raise UsageError("no group of the run has all of these")
        return kept

    def of(self, analysis: "Analysis") -> "Analysis":
        if not self:
            return analysis
        listed = [
            (g.workload.name, g.params, [cell.impl for cell in (*g.cells, *g.side_ratios)])
            for g in analysis.groups
        ]
        part = copy.copy(analysis)
        chosen = zip(analysis.groups, self.choose(listed), strict=True)
        part.groups = [_narrowed(group, impls) for group, impls in chosen if impls]
        return part


EVERYTHING = Selection()


def _narrowed(group: "GroupFigures", impls: set[str]) -> "GroupFigures":
    """The baseline stays, since every ratio is to it."""
    impls = impls | {group.baseline.impl}
    return replace(
        group,
        cells=[cell for cell in group.cells if cell.impl in impls],
        runtimes=[cell for cell in group.runtimes if cell.impl in impls],
        companions={name: cell for name, cell in group.companions.items() if name in impls},
        on_region={name: cell for name, cell in group.on_region.items() if name in impls},
    )
