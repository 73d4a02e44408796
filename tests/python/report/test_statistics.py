"""The statistics, on simulated runs whose true answers are known."""

import math
from collections import Counter

import pytest
from scipy import stats
from simulation import Timeout, Truth, analyse

from strbench.analysis.cells import CellFigures, ratio
from strbench.analysis.estimate import Bound, Estimate, difference, product
from strbench.analysis.means import mean_ratio
from strbench.analysis.noise import tally_noise
from strbench.analysis.verdicts import Judge
from strbench.errors import UsageError


def many(count, cells, **more):
    return [Truth(f"w size={size}", cells, **more) for size in range(count)]


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def around(value, error):
    """Ten processes whose mean is `value`, with this standard error of the logarithm."""
    return Estimate.of_logs({i: math.log(value) + 3 * error * (-1) ** i for i in range(10)})


def test_the_interval_and_p_value_are_students():
    logs = [0.11, 0.02, 0.07, -0.01, 0.09, 0.04]
    estimate = Estimate.of_logs(dict(enumerate(logs)))
    expected = stats.ttest_1samp(logs, 0)
    assert estimate.p_value == pytest.approx(expected.pvalue)
    low, high = expected.confidence_interval()
    assert (estimate.low, estimate.high) == pytest.approx((math.exp(low), math.exp(high)))


def test_a_process_gives_the_median_of_its_rounds_log_ratios():
    def cell(*times):
        logs = [math.log(time) for time in times]
        return CellFigures("g", "a", "x", "ok", "", Estimate.of_logs({0: 0.0}), {0: logs})

    # Round by round the ratios are 2, 2 and 0.25; the ratio of the medians would be 1.
    assert ratio(cell(2, 4, 1), cell(1, 2, 4)).value == pytest.approx(2)
    assert ratio(cell(6), cell(1, 2, 4)).value == pytest.approx(3)
    assert ratio(cell(2, 4), cell(1, 2, 4, 4, 4)).value == pytest.approx(2)


@pytest.mark.parametrize(
    "noise",
    [
        {},
        # Rounds agree closely and processes do not: counting rounds as samples would fail here.
        {"slice_noise": 0.001, "placement_noise": 0.05},
        {"spikes": 0.05},
        {"drift": 0.05},
        {"sweeps": 3},
    ],
)
def test_intervals_cover_the_truth_19_times_in_20(noise):
    groups = analyse(*many(500, {"std": 100, "a": 130}), **noise).groups
    within = [covers(group.ratios[group.contenders["a"]], 1.3) for group in groups]
    across = [
        covers(ratio(one.contenders["a"], other.baseline), 1.3)
        for one, other in zip(groups[::2], groups[1::2], strict=True)
    ]
    assert 0.92 <= sum(within) / len(within) <= 0.985
    assert 0.91 <= sum(across) / len(across) <= 0.99


def test_pairing_cancels_drift_within_and_across_groups():
    one, other = analyse(*many(2, {"std": 100, "a": 110}), drift=0.1).groups
    assert one.baseline.time.margin > 0.15
    assert ratio(one.contenders["a"], one.baseline).margin < 0.02
    assert ratio(one.contenders["a"], other.baseline).margin < 0.04


def test_a_slow_cell_is_paired_with_the_sweeps_that_it_ran_in():
    (group,) = analyse(Truth("w", {"std": 100, "slow": 1e8}), drift=0.2).groups
    estimate = group.ratios[group.contenders["slow"]]
    assert sorted(estimate.by_sweep) == [0, 2, 4, 6, 8]
    assert estimate.value == pytest.approx(1e6, rel=0.03)


def test_so_is_it_across_groups():
    truths = Truth("w size=1", {"std": 100}), Truth("w size=2", {"std": 1e8})
    quick, slow = analyse(*truths, drift=0.2).groups
    assert ratio(slow.baseline, quick.baseline).value == pytest.approx(1e6, rel=0.05)


def test_noise_alone_makes_no_discoveries():
    analysis = analyse(*many(300, {"std": 100, "a": 100}), placement_noise=0.15)
    ratios = [group.ratios[group.contenders["a"]] for group in analysis.groups]
    assert sum(not covers(each, 1) for each in ratios) >= 8
    assert not any(analysis.judge.verdict(each).differs for each in ratios)


def test_few_discoveries_are_false_among_real_differences():
    cells = {"std": 100, "null": 100, "real": 150}
    # The rate is a promise about the average over runs. Uncorrected, it would be 9% here.
    runs = [analyse(*many(150, cells), placement_noise=0.15, seed=seed) for seed in range(8)]
    called = Counter(
        cell.impl
        for analysis in runs
        for group in analysis.groups
        for cell in group.with_control
        if analysis.verdict(group, cell).differs
    )
    assert called["real"] >= 0.95 * 8 * 150
    assert 0 < called["null"] + called["control"] <= 0.05 * called.total()


def test_the_correction_steps_up():
    def with_p(p):
        return around(math.exp(stats.t.isf(p / 2, 9) * 0.1), 0.1)

    # The second misses its own level of 0.025, but the third meets 0.0375.
    assert Judge.over(map(with_p, [0.001, 0.03, 0.035, 0.9])).largest_p_value == pytest.approx(
        0.0375
    )
    assert Judge.over(map(with_p, [0.02, 0.03, 0.04, 0.9])).largest_p_value == pytest.approx(0.0125)


@pytest.mark.parametrize(
    ("estimate", "verdict"),
    [
        (around(1.2, 0.01), "slower"),
        (around(1.06, 0.01), "slower"),
        (around(1.03, 0.001), "same"),
        (around(1.0, 0.02), "same"),
        (around(1.04, 0.01), "undecided"),
        (around(1.0, 0.03), "undecided"),
        (around(1.2, 0.1), "undecided"),
        (Estimate.of_logs({0: 2.0}), "undecided"),
        (Estimate.at_least(2), "slower"),
        (Estimate.at_least(1.01), "undecided"),
        (Estimate.at_least(0.5), "undecided"),
    ],
)
def test_verdicts_and_their_mirror_images(estimate, verdict):
    judge = Judge(0.05)
    assert judge.verdict(estimate) == verdict
    assert judge.verdict(estimate.inverse()) == verdict.replace("slower", "faster")


def test_controls_are_tallied_and_a_biased_one_is_flagged():
    biased = Truth("biased", {"std": 100}, control_bias=1.2)
    tally = tally_noise(analyse(*many(30, {"std": 100}), biased, Truth("x", {"std": Timeout(5)})))
    assert tally.verdicts == {"same": 30, "slower": 1}
    assert [each.group.name for each in tally.flagged] == ["biased"]
    assert 0.007 < tally.control_interval < 0.016


def test_a_mean_weights_workloads_alike_and_counts_what_it_leaves_out():
    analysis = analyse(
        *many(5, {"std": 100, "a": 400}),
        Truth("x", {"std": 100, "a": 100}),
        Truth("y", {"std": 100, "a": "skipped"}),
        Truth("z", {"std": Timeout(1000), "a": 100}),
    )
    mean = mean_ratio(analysis.groups, "a")
    assert mean.estimate.value == pytest.approx(2, rel=0.02)
    assert mean.estimate.bound is Bound.NONE
    assert (mean.workloads, mean.groups, mean.timeouts, mean.left_out) == (2, 6, 0, 2)


def test_a_timeout_makes_a_mean_a_lower_bound():
    truths = Truth("x", {"std": 100, "a": 100}), Truth("y", {"std": 100, "a": Timeout(10_000)})
    mean = mean_ratio(analyse(*truths).groups, "a")
    assert mean.estimate.low == pytest.approx(10, rel=0.03)
    assert (mean.estimate.bound, mean.estimate.high, mean.timeouts) == (Bound.AT_LEAST, None, 1)


def test_opposite_bounds_are_never_combined():
    with pytest.raises(ValueError, match="say nothing"):
        product([(Estimate.at_least(2), 1), (Estimate.at_least(3), -1)])


def test_a_difference_may_be_negative():
    one, other = analyse(Truth("x", {"std": 10}), Truth("y", {"std": 12})).groups
    gap = difference(one.baseline.time, other.baseline.time)
    assert gap.low < -2 < gap.high < -1.5


def test_another_baseline_leaves_the_control_with_its_original():
    truths = Truth("x", {"std": 100, "a": 50}), Truth("y", {"std": 100, "a": "skipped"})
    has_it, lacks_it = analyse(*truths, baseline="a").groups
    assert has_it.ratios[has_it.contenders["std"]].value == pytest.approx(2, rel=0.03)
    assert has_it.ratios[has_it.control].value == pytest.approx(1, rel=0.03)
    assert lacks_it.baseline.impl == "std"


def test_an_unknown_baseline_is_refused_with_the_nearest_name():
    with pytest.raises(UsageError, match="Nearest: rope"):
        analyse(Truth("x", {"std": 100, "rope": 50}), baseline="ropes")
