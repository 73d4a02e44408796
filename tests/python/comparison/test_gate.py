import pytest
from contrasting import compare
from simulation import Timeout, Truth

from strbench.comparison.gate import apply_gate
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
