"""Shrinking, the search and the sharing of time, against a scout whose cliffs are made up."""

import json
import math
from dataclasses import replace
from types import SimpleNamespace

import pytest

from strbench.analysis.estimate import Estimate
from strbench.hunting import confirming, shrinking, words
from strbench.hunting import hunt as hunting
from strbench.hunting.confirming import Find, Point
from strbench.hunting.folder import HuntFolder
from strbench.hunting.hunt import Hunt
from strbench.hunting.scouting import Fault, Sighting
from strbench.hunting.search import CLIFF, Search
from strbench.hunting.shrinking import shrunk_cliff, shrunk_fault
from strbench.hunting.sketch import Sketch, Statement
from strbench.results.writer import claim_folder
from strbench.running.progress import Progress
from strbench.running.worker import OutOfTime

CLUTTERED = Sketch(
    (Statement("new", "a", count=12345, letters="CJK"), Statement("new", "b", count=77)),
    (
        Statement("concat", "b", ("b", '"é"')),
        Statement("hash", operands=("a",), times=3),
        Statement("find", operands=("a", "b")),
    ),
    steps=4321,
)
UNSEEN = Progress(lambda *_: None, math.inf, print)


class MadeUpScout:
    """Each action of `heights` is a cliff. It is also the clock, which each look moves on."""

    impl, memory = "subject", False

    def __init__(self, **heights):
        self.heights, self.rivals, self.tried, self.now = heights, ["rival"], 0, 0.0

    def monotonic(self):
        return self.now

    def look(self, sketches, rivals=None, hasty=False):
        self.tried += len(sketches)
        self.now += 0.03 * len(sketches)
        return [*map(self.result, sketches)]

    def result(self, sketch):
        met = [(self.heights.get(each.action, 1), each.action) for each in sketch.loop]
        regret, action = max(met)
        return Sighting(sketch, regret, ["rival"], action if regret > 1 else "")


def test_shrinking_keeps_only_what_the_cliff_needs():
    scout = MadeUpScout(hash=100)
    cliff = shrunk_cliff(scout, scout.result(CLUTTERED), CLIFF)
    assert [each.action for each in cliff.sketch.statements] == ["new", "hash"]
    assert (cliff.regret, cliff.cause, cliff.sketch.steps) == (100, "hash", 4300)


def test_shrinking_does_not_slide_to_another_cliff():
    scout = MadeUpScout(hash=100, find=90)
    assert shrunk_cliff(scout, scout.result(CLUTTERED), CLIFF).blame == "hash"


def test_shrinking_stops_at_its_deadline():
    scout = MadeUpScout(hash=100)
    assert shrunk_cliff(scout, scout.result(CLUTTERED), CLIFF, -math.inf).sketch == CLUTTERED
    assert scout.tried == 0


def test_a_bug_shrinks_to_one_step_unless_it_is_slow_to_see():
    class Buggy(MadeUpScout):
        def result(self, sketch):
            hashes = any(each.action == "hash" for each in sketch.loop)
            return Fault(sketch, "rival", "crashed") if hashes else None

    scout = Buggy()
    sketch = shrunk_fault(scout, scout.result(CLUTTERED)).sketch
    assert ([each.action for each in sketch.statements], sketch.steps) == (["new", "hash"], 1)
    assert shrunk_fault(scout, Fault(CLUTTERED, "rival", "hung", is_slow=True)).sketch == CLUTTERED


def test_the_search_keeps_one_cliff_of_each_cause_and_nothing_low():
    search = Search(MadeUpScout(hash=100, splice=20, find=3), seed=1)
    for _ in range(20):
        search.explore()
    while search.unshrunk:
        search.shrink(search.unshrunk[0])
    assert [(each.cause, each.regret) for each in search.cliffs] == [("hash", 100), ("splice", 20)]


@pytest.fixture
def hunt_of(monkeypatch):
    """Measuring any size of a find takes `measuring` seconds, and gives `regret_at` that size."""

    def make(seconds, measuring=1, regret_at=lambda scale: 50 * scale, iteration=0.01, runtimes=()):
        scout = MadeUpScout(hash=100, splice=50, find=20, count=10)
        scout.bench = SimpleNamespace(launchers=dict.fromkeys(runtimes))

        def size(bench, sketch, impls, deadline):
            scout.now = min(scout.now + measuring, max(deadline, scout.now))
            if scout.now >= deadline:
                raise OutOfTime
            figures = SimpleNamespace(cells=[])
            return SimpleNamespace(group=figures, recording_seconds=0, iteration_seconds=iteration)

        def point(scale, group, scout):
            return Point(scale, {}, Estimate.exactly(regret_at(scale)), "rival")

        monkeypatch.setattr(hunting, "time", scout)
        monkeypatch.setattr(shrinking, "time", scout)
        monkeypatch.setattr(confirming, "time", scout)
        monkeypatch.setattr(confirming, "_bench_for", lambda *_: None)
        monkeypatch.setattr(confirming, "_size", size)
        monkeypatch.setattr(confirming, "_point", point)
        return Hunt(Search(scout, seed=1), seconds, seed=1, started=0)

    return make


@pytest.mark.parametrize("measuring", [1, 4, 12])
def test_a_hunt_keeps_to_its_time_however_slow_confirming_is(hunt_of, measuring):
    hunt = hunt_of(60, measuring)
    hunt.run(UNSEEN, lambda: None)
    assert 30 < hunt.search.scout.now <= 60
    assert hunt.finds and all(find.point for find in hunt.finds)
    assert len(hunt.finds) + len(hunt.passed_over) == len(hunt.search.cliffs) == 4
    assert any("no time" in each for each in words.caveats(hunt)) == (measuring > 1)


def test_a_runtime_that_is_too_slow_to_replay_a_find_does_not_lose_it(hunt_of, monkeypatch):
    def replayed(*_):
        raise OutOfTime

    monkeypatch.setattr(confirming, "_replayed", replayed)
    hunt = hunt_of(60, runtimes=["ruby"])
    hunt.run(UNSEEN, lambda: None)
    assert hunt.finds and all(find.point and not find.realities for find in hunt.finds)


def test_time_that_is_left_goes_to_lower_cliffs(hunt_of):
    hunt = hunt_of(15, measuring=0.1)
    hunt.run(UNSEEN, lambda: None)
    assert len(hunt.finds) == 4


@pytest.mark.parametrize(("iteration", "largest"), [(0.01, 4), (5, 2)])
def test_the_largest_size_is_halved_if_it_would_take_too_long(hunt_of, iteration, largest):
    hunt = hunt_of(60, iteration=iteration)
    hunt.run(UNSEEN, lambda: None)
    assert [point.scale for point in hunt.finds[0].points] == [0.25, 1, largest]


def test_the_shortest_hunt_still_measures_its_highest_cliff(hunt_of):
    hunt = hunt_of(0.5)
    hunt.run(UNSEEN, lambda: None)
    (find,) = hunt.finds
    assert [point.scale for point in find.points] == [1]
    assert find.growth is None


def test_a_cliff_that_measuring_does_not_bear_out_is_dropped(hunt_of, tmp_path):
    hunt, seen = hunt_of(60, regret_at=lambda _: 2), set()
    with claim_folder(tmp_path) as writer:
        folder = HuntFolder(writer)
        hunt.run(UNSEEN, lambda: (folder.save(hunt), seen.update(tmp_path.glob("*.py"))))
    assert seen and not list(tmp_path.glob("*.py"))
    assert json.loads((tmp_path / "finds.json").read_text()) == []
    assert words.verdict(hunt).startswith("No cliff")


@pytest.mark.parametrize(
    ("regrets", "growth", "grows"),
    [((10, 40, 160), 1, True), ((40, 40, 40), 0, False), ((10, 40, 40), 0, False)],
)
def test_a_gap_grows_only_if_it_does_on_both_sides(regrets, growth, grows):
    find = Find(Sighting(CLUTTERED, 40, ["rival"], "hash"))
    pairs = zip(confirming.SCALES, map(Estimate.exactly, regrets), strict=True)
    find = replace(find, points=tuple(Point(scale, {}, each, "rival") for scale, each in pairs))
    assert (find.growth, find.grows) == (pytest.approx(growth), grows)
