"""The options that were typed, completed from an earlier run's for --resume and --from."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from strbench.analysis.selection import Selection
from strbench.commands.run_options import parse_settings
from strbench.errors import UsageError
from strbench.planning.repeat import nearest_isas
from strbench.results.catalogue import CONTROL, Catalogue
from strbench.results.options import NAMES, Options, flag_of
from strbench.results.run import Run
from strbench.running.allocator import PRELOADED

# They choose the protocol and the inputs, which --from takes from its run.
_FIXED_BY_ORIGIN = ("profile", "seed")
_FILTERS = ("workload", "impl", "set")
_DEFAULTS_FROM_ORIGIN = ("runtimes", "allocator", "time_limit", "isa")


@dataclass(frozen=True)
class Request:
    options: Options
    typed: frozenset[str]  # A value does not show this, if it is the default.

    @classmethod
    def of(cls, arguments: argparse.Namespace) -> "Request":
        options = Options(**{name: _plain(getattr(arguments, name)) for name in NAMES})
        changed = (name for name in NAMES if not options.is_default(name))
        return cls(options, frozenset({*arguments.typed, *changed}))

    def resuming(self, earlier: Options) -> "Request":
        """Any option that is given again must be the same, but for folders."""
        self._require_same(earlier, NAMES, "--resume")
        return self._completed(earlier, NAMES)

    def repeating(self, origin: Run, here: Catalogue) -> "Request":
        """Adds the origin's options, but for those that belong to its machine: paths and limits."""
        earlier = origin.options
        self._require_same(earlier, _FIXED_BY_ORIGIN, "--from")
        earlier = replace(earlier, isa=nearest_isas(earlier.isa, origin.catalogue, here))
        # That run may have got its allocator from LD_PRELOAD, without the option.
        if (allocator := origin.catalogue.build.allocator.partition(" ")[0]) in PRELOADED:
            earlier = replace(earlier, allocator=allocator)
        return self._completed(earlier, (*_FIXED_BY_ORIGIN, *_FILTERS, *_DEFAULTS_FROM_ORIGIN))

    def part_of(self, origin: Run) -> Run:
        """With only the cells of its plan that pass the filters which it did not have itself."""
        workloads, impls, settings = (
            own if (own := getattr(self.options, name)) != getattr(origin.options, name) else []
            for name in _FILTERS
        )
        groups = origin.plan.groups
        listed = [(g.workload, g.params, [cell.impl for cell in g.cells]) for g in groups]
        chosen = Selection(workloads, impls, parse_settings(settings)).choose(listed)
        kept = [
            replace(g, cells=[c for c in g.cells if c.impl in {*own, g.baseline.impl, CONTROL}])
            for g, own in zip(groups, chosen, strict=True)
            if own
        ]
        return replace(origin, plan=replace(origin.plan, groups=kept))

    def _require_same(self, earlier: Options, names: Iterable[str], flag: str) -> None:
        now, before = self.options.without_folders(), earlier.without_folders()
        for name in names:
            if name in self.typed and now.words(name) != before.words(name):
                had = ["no", flag_of(name)] if before.is_default(name) else before.words(name)
                asked = " ".join(now.words(name))
                raise UsageError(f"{flag} cannot take {asked}: that run had {' '.join(had)}")

    def _completed(self, earlier: Options, names: Iterable[str]) -> "Request":
        lacking = {name: getattr(earlier, name) for name in names if name not in self.typed}
        taken = {name for name in lacking if not earlier.is_default(name)}
        return Request(replace(self.options, **lacking), self.typed | taken)


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [*map(_plain, value)]
    return str(value) if isinstance(value, Path) else value
