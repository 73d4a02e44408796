import pytest
from contrasting import compare
from simulation import Simulation, Timeout, Truth

from strbench.comparison.contrast import Comparison
from strbench.comparison.gate import apply_gate
from strbench.comparison.sections.regressions import gate_sentence, profiling_command
from strbench.comparison.sides import Side
from strbench.errors import UsageError

BEFORE = {"std": 100, "flat": 100}
STEADY = [Truth(f"steady size={size}", BEFORE) for size in range(30)]


def gate(after, percent=10, others=(), relative=False, **settings):
    sides = ([Truth("work", cells), *others] for cells in (BEFORE, BEFORE | after))
    return apply_gate(compare(*sides, **settings), percent, relative=relative)


def failing(gate):
    return [(each.pair.match.group.name, each.pair.impl) for each in gate.regressions]


def test_one_regression_is_found_among_many_cells():
    assert failing(gate({"flat": 130}, others=STEADY)) == [("work", "flat")]


@pytest.mark.parametrize(("time", "percent"), [(130, 40), (50, 0), (100, 0)])
def test_no_more_than_the_limit_passes(time, percent):
    assert not gate({"flat": time}, percent, others=STEADY).regressions


def test_an_uncertain_excess_passes_and_is_counted():
    outcome = gate({"flat": 130}, process_noise=0.3, seed=1)
    assert not outcome.regressions
    assert "flat" in [each.pair.impl for each in outcome.doubtful]


@pytest.mark.parametrize("fate", ["failed", "skipped", Timeout(900), Timeout(None)])
def test_a_cell_that_stops_finishing_fails(fate):
    assert failing(gate({"flat": fate})) == [("work", "flat")]


def test_a_relative_gate_sees_through_a_slower_machine():
    slower = {"std": 200, "flat": 200}
    assert len(gate(slower).regressions) == 2
    assert not gate(slower, relative=True).regressions
    noisy = gate({"flat": 130}, relative=True, process_noise=0.3)
    assert failing(noisy) == [("work", "flat")]


@pytest.mark.parametrize("flaw", [{"emulation": "qemu"}, {"stop_after": 4}])
def test_a_run_that_cannot_be_judged_does_not_pass(flaw):
    with pytest.raises(UsageError, match="cannot judge"):
        gate({}, **flaw)


def test_a_gate_that_shares_only_the_baseline_does_not_pass():
    sides = ([Truth("work", {"std": 100, name: 100})] for name in ("rope", "flat"))
    with pytest.raises(UsageError, match="only the baseline"):
        apply_gate(compare(*sides), 10)


def test_a_whole_group_that_no_longer_starts_fails():
    comparison = compare(*([Truth("work", BEFORE), *STEADY[:1]] for _ in range(2)))
    del comparison.sides[1].runs[0].run.fingerprints["work"]
    outcome = apply_gate(Comparison([Side(s.name, s.runs) for s in comparison.sides]), 10)
    assert (outcome.status(strict=False), len(outcome.lost_groups)) == (1, 1)
    assert "1 group no longer running" in gate_sentence(outcome)


@pytest.mark.parametrize("count", ["retained_bytes", "peak_bytes", "allocations"])
@pytest.mark.parametrize(("before", "after", "fails"), [(100, 120, 1), (100, 110, 0), (0, 1, 1)])
def test_memory_is_judged_exactly(count, before, after, fails):
    sides = ([Truth("work", BEFORE, {"flat": {count: each}})] for each in (before, after))
    outcome = apply_gate(compare(*sides), None, memory_percent=10)
    assert [(each.pair.impl, each.count) for each in outcome.growths] == [("flat", count)] * fails
    assert outcome.status(strict=True) == fails


@pytest.mark.parametrize(
    ("after", "settings"),
    [
        (Truth("work", BEFORE), {"process_noise": 0.3}),
        (Truth("work", BEFORE, fingerprint="1"), {}),
    ],
)
def test_a_strict_gate_says_when_it_cannot_tell(after, settings):
    comparison = compare([Truth("work", BEFORE), *STEADY[:1]], [after, *STEADY[:1]], **settings)
    outcome = apply_gate(comparison, 10)
    assert (outcome.status(strict=False), outcome.status(strict=True)) == (0, 3)
    assert gate_sentence(outcome, strict=True).startswith("Cannot tell")


def test_a_regression_comes_with_the_command_that_profiles_it():
    sides = ([Truth("work size=3", BEFORE | {"flat": time})] for time in (100, 200))
    command = profiling_command(apply_gate(compare(*sides), 10), "my build/worker")
    assert command == "perf record 'my build/worker' work size=3 impl=flat isa=avx2 && perf report"


@pytest.mark.parametrize(
    "new",
    [
        {"a": {"std": 100, "flat": 70, "rope": 50}},
        {"a": {"std": 100, "flat": 70}, "b": {"std": 100}},
        {"a": {"std": 100, "flat": 70, "rope": Timeout(10**6)}, "b": {"std": 100}},
    ],
)
def test_a_strict_gate_cannot_tell_where_a_group_a_cell_or_a_count_is_missing(new):
    old = {"a": {"std": 100, "flat": 70, "rope": 50}, "b": {"std": 100}}
    held = {impl: {"retained_bytes": 99} for impl in old["a"]}

    def status(work):
        runs = (Simulation([Truth(*each, held) for each in side.items()]) for side in (old, work))
        sides = [Side(name, [run.analyse()]) for name, run in zip("AB", runs, strict=True)]
        return apply_gate(Comparison(sides), None, memory_percent=5).status(strict=True)

    assert (status(old), status(new)) == (0, 3)
