"""A whole hunt: shares its time between searching, shrinking and confirming."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from strbench.hunting.confirming import Find, confirmations
from strbench.hunting.scouting import Fault, Sighting
from strbench.hunting.search import CLIFF, Search
from strbench.running.progress import Progress
from strbench.terminal import counted

# Confirming one find takes about this long, and at most this share is set aside for all of them.
_CONFIRMING_SECONDS, _MOST_FOR_CONFIRMING = 7, 0.45
_SECONDS_FOR_RUNTIME = 7
# One find may take so many times its share, and no more, or it could leave the rest no time.
_MOST_SHARES = 1.75
# While the search goes on, shrinking gets this share of the time. What is left is done at the end.
_SHRINKING_SHARE, _SHRINKING_AT_END = 0.2, 0.08
# How many finds it sets time aside for.
_FINDS_AT_ONCE, _FINDS_A_MINUTE = 3, 1.5
# For drawing the page, which follows the hunt.
_PAGE_SECONDS, _FIGURE_SECONDS = 0.8, 0.3


@dataclass
class Hunt:
    search: Search
    seconds: float
    seed: int
    started: float = field(default_factory=time.monotonic)
    runtimes: tuple[str, ...] = ()  # The real ones on which each find is replayed.
    is_finished: bool = False
    _confirmed: dict[str, Find] = field(default_factory=dict)  # By cause.

    @property
    def finds(self) -> list[Find]:
        """Highest first. Until the hunt is finished, some have only the search's word for them."""
        finds = {each.cause: Find(each) for each in self._to_confirm()} | self._confirmed
        kept = [find for find in finds.values() if find.regret >= CLIFF]
        standing = [find for find in kept if find.point or not self.is_finished]
        return sorted(standing, key=lambda find: -find.regret)

    @property
    def passed_over(self) -> list[Sighting]:
        """Lower cliffs, for which there was no time."""
        unlisted = self._cliffs()[0 if self.is_finished else len(self._to_confirm()) :]
        return [each for each in unlisted if each.cause not in self._confirmed]

    def run(self, progress: Progress, save: Callable[[], None]) -> None:
        """`save` is called whenever there may be something new to keep.

        However short the time, one batch is tried and the highest cliff is measured.
        """

        def report(stage: str) -> None:
            save()
            tried = counted(self.search.scout.tried, "program")
            about = (
                f"{tried}, {counted(len(self.finds), 'cliff')}, up to {self.search.highest:.0f}×"
            )
            progress.show_left(stage, about, max(self.seconds - self._spent(), 1))

        self._search(report)
        self._shrink(report)
        self._confirm(report)
        self.is_finished = True

    def _search(self, report: Callable[[str], None]) -> None:
        shrinking = 0.0
        while self.search.scout.rivals:
            report("searching")
            due, before = self.search.unshrunk, self._spent()
            if self.search.scout.tried and before > self._end_of_search():
                return
            if due and shrinking < _SHRINKING_SHARE * before:
                self.search.shrink(due[0], self.started + self._end_of_shrinking())
                shrinking += self._spent() - before
            else:
                self.search.explore(self.started + self._end())

    def _shrink(self, report: Callable[[str], None]) -> None:
        while (due := self.search.unshrunk) and self._spent() < self._end_of_shrinking():
            report("shrinking")
            highest = max(due, key=lambda each: each.regret)
            self.search.shrink(highest, self.started + self._end_of_shrinking())

    def _confirm(self, report: Callable[[str], None]) -> None:
        """Those that it set time aside for, and then others for as long as there is any left."""
        planned = len(self._to_confirm())
        for place, cliff in enumerate(self._cliffs()):
            left = self._end() - self._spent()
            if place and left <= 0:
                return
            share = max(self._seconds_for_find(), left / max(planned - place, 1))
            deadline = time.monotonic() + min(left, _MOST_SHARES * share)
            report("confirming")
            for result in confirmations(self.search.scout, cliff, deadline, insist=place == 0):
                if isinstance(result, Fault):
                    self.search.faults.setdefault(result.impl, result)
                self._confirmed[cliff.cause] = result if isinstance(result, Find) else Find(cliff)
                report("confirming")

    def _cliffs(self) -> list[Sighting]:
        """One that there was no time to shrink is better than none of its cause."""
        by_cause = {each.cause: each for each in [*self.search.unshrunk, *self.search.cliffs]}
        # A rival with a bug may be fast only by being wrong.
        fair = [each for each in by_cause.values() if each.rivals[0] not in self.search.faults]
        return sorted(fair, key=lambda each: -each.regret)

    def _to_confirm(self) -> list[Sighting]:
        return self._cliffs()[: round(_FINDS_AT_ONCE + _FINDS_A_MINUTE * self.seconds / 60)]

    def _seconds_for_find(self) -> float:
        return _CONFIRMING_SECONDS + _SECONDS_FOR_RUNTIME * len(self.runtimes)

    def _spent(self) -> float:
        return time.monotonic() - self.started

    def _end(self) -> float:
        figures = max(len(self._to_confirm()), len(self._confirmed) + 1)
        return self.seconds - _PAGE_SECONDS - _FIGURE_SECONDS * figures

    def _end_of_shrinking(self) -> float:
        confirming = self._seconds_for_find() * len(self._to_confirm())
        return self._end() - min(confirming, _MOST_FOR_CONFIRMING * self.seconds)

    def _end_of_search(self) -> float:
        shrinking = _SHRINKING_AT_END * self.seconds if self.search.unshrunk else 0
        return self._end_of_shrinking() - shrinking
