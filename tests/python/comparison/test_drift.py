"""Intervals across runs, on runs whose true ratios are known."""

import math
from statistics import fmean

import pytest
from contrasting import cell, compare, contrast_of, side
from scipy.stats import ttest_ind
from simulation import Timeout, Truth

from strbench.analysis.estimate import Bound, Estimate, unpaired_product
from strbench.comparison.contrast import Comparison
from strbench.comparison.means import mean_pair
from strbench.comparison.sections.trust import warnings_of

MANY = [Truth(f"work size={n}", {"std": 100, "flat": 101, "rope": 108}) for n in range(40)]
# A share of about a hundred intervals has a standard error of 0.02.
NEARLY_95 = 0.91


def coverage(ratios):
    return fmean(ratio.low <= 1 <= ratio.high for ratio in ratios)


def test_an_unpaired_ratio_is_welchs_test():
    left, right = [0.1, 0.4, 0.2, 0.9], [0.0, 0.05, -0.02, 0.01, 0.03, 0.04]
    top, bottom = (Estimate.of_logs(dict(enumerate(logs))) for logs in (left, right))
    ratio = unpaired_product([(top, 1), (bottom, -1)])
    assert ratio.p_value == pytest.approx(ttest_ind(left, right, equal_var=False).pvalue)
    assert ratio.inverse().low == pytest.approx(1 / ratio.high)
    assert ratio.scaled(2).high == pytest.approx(2 * ratio.high)


def test_sweeps_with_one_number_are_not_paired_across_runs():
    # Both runs slow down alike, which pairing by sweep would cancel.
    pair = cell(contrast_of({"std": 100}, {"std": 100}, drift=0.05), "std")
    assert pair.ratio.high > 1.1


def test_single_runs_allow_for_drift_that_their_own_intervals_miss():
    noise = {"placement_noise": 0.04, "process_noise": 0.0, "cell_drift": 0.02}
    (contrast,) = compare(MANY, MANY, **noise).contrasts
    naive = []
    for pair in contrast.cells:
        before, after = (next(iter(s.times(pair.impl).values())) for s in pair.match.lineups)
        naive.append(unpaired_product([(after, 1), (before, -1)]))
    assert coverage(naive) < 0.85
    assert coverage(pair.ratio for pair in contrast.cells) >= NEARLY_95
    assert coverage(pair.shift for pair in contrast.cells if pair.shift) >= NEARLY_95
    assert not contrast.changes


def test_repeats_measure_a_drift_beyond_the_allowance():
    comparison = compare(MANY, MANY, repeats=3, cell_drift=0.08, sweeps=5)
    assert comparison.time_drift.spread == pytest.approx(0.08, rel=0.15)
    assert comparison.ratio_drift.spread == pytest.approx(0.08 * math.sqrt(2), rel=0.15)
    (contrast,) = comparison.contrasts
    assert coverage(pair.ratio for pair in contrast.cells) >= NEARLY_95
    assert not contrast.changes


def test_a_single_run_borrows_the_drift_that_the_other_sides_repeats_show():
    noise = {"cell_drift": 0.08, "sweeps": 5}
    sides = [side("old", MANY, [1, 2, 3], **noise), side("new", MANY, [4], **noise)]
    assert coverage(pair.ratio for pair in Comparison(sides).contrasts[0].cells) >= NEARLY_95


def test_repeats_narrow_an_interval_and_weigh_alike():
    once, often = (cell(contrast_of({"std": 100}, {"std": 150}, repeats=n), "std") for n in (1, 9))
    assert often.ratio.margin < once.ratio.margin / 2
    assert often.ratio.low < 1.5 < often.ratio.high


def test_a_means_interval_keeps_the_drift_that_all_its_cells_share():
    means = []
    for seed in range(12):
        noise = {"process_noise": 0.1, "run_drift": 0.05, "sweeps": 5}
        (contrast,) = compare(MANY[:12], MANY[:12], seed=seed, **noise).contrasts
        terms = [(m.group, [s.times("std") for s in m.lineups]) for m in contrast.matches]
        means.append(mean_pair(terms, contrast.time_drift).ratio)
    assert coverage(means) >= 11 / 12


def test_a_mean_is_not_swayed_by_repeats_that_ran_different_groups():
    quick, slow = Truth("quick", {"std": 1}), Truth("slow", {"std": 10_000})
    split = side("split", [quick], [1])
    split.runs.extend(side("split", [slow], [2]).runs)
    (contrast,) = Comparison([split, side("whole", [quick, slow], [3])]).contrasts
    terms = [(m.group, [s.times("std") for s in m.lineups]) for m in contrast.matches]
    mean = mean_pair(terms, contrast.time_drift)
    assert mean.reference.value == pytest.approx(100, rel=0.03)
    assert 0.9 < mean.ratio.low < 1 < mean.ratio.high < 1.1


def test_a_timeout_gives_a_bound_and_two_give_nothing():
    before = {"std": 100, "flat": 100, "rope": Timeout(900), "cons": Timeout(900)}
    after = {"std": 100, "flat": Timeout(900), "rope": 100, "cons": Timeout(500)}
    contrast = contrast_of(before, after)
    flat, rope, cons = (cell(contrast, impl) for impl in ("flat", "rope", "cons"))
    assert (flat.ratio.bound, contrast.verdict(flat)) == (Bound.AT_LEAST, "slower")
    assert (rope.ratio.bound, contrast.verdict(rope)) == (Bound.AT_MOST, "faster")
    assert cons.ratio is None


def test_a_control_that_moves_is_warned_of():
    steady, cells = Truth("steady", {"std": 100}), {"std": 100}
    after = [steady, Truth("shaky", cells, control_bias=1.3)]
    warning = warnings_of(compare([steady, Truth("shaky", cells)], after))[-1]
    assert "the control moved" in warning and "shaky" in warning and "steady" not in warning


def test_one_process_gives_a_ratio_and_no_verdict():
    contrast = contrast_of({"std": 100, "flat": 50}, {"std": 300, "flat": 900}, sweeps=1)
    assert cell(contrast, "std").ratio.low is None
    assert contrast.verdict(cell(contrast, "std")) == "undecided"
    assert not contrast.changes
