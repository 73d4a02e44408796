"""The protocol and its statistics, on simulated machines whose core is shared part of the time."""

import csv
import io
import math
from dataclasses import replace
from statistics import fmean, median
from types import SimpleNamespace

import pytest
from scripted import plan
from two_states import CYCLES, QUIET_LOAD, TwoStates, sizes

from strbench.analysis.estimate import Estimate, difference
from strbench.analysis.groups import Analysis
from strbench.analysis.means import mean_ratio
from strbench.analysis.need import Need
from strbench.analysis.noise import tally_noise
from strbench.analysis.probes import ProbeTally
from strbench.analysis.regret import time_regret
from strbench.analysis.sharing import shifts_in
from strbench.analysis.summary import summary_csv
from strbench.claims.quantity import combine, interval_of
from strbench.comparison.contents import findings_of
from strbench.comparison.contrast import Comparison
from strbench.comparison.gate import apply_gate
from strbench.comparison.sections.trust import warnings_of
from strbench.comparison.sides import Side
from strbench.report.contents import document_of
from strbench.report.markup import to_plain
from strbench.report.sections.core import core_sentence
from strbench.report.sections.trust import warnings_about
from strbench.results.samples import Probes
from strbench.running.revisits import has_revisits_left

PROFILE = plan().profile


def cells_of(analysis):
    return [cell for group in analysis.groups for cell in group.with_control]


def rows_of(analysis):
    return {row["impl"]: row for row in csv.DictReader(io.StringIO(summary_csv(analysis)))}


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def compared(first, second):
    return Comparison([Side("a", [first]), Side("b", [second])])


@pytest.mark.parametrize("spells", [(2,), (40,), (1000,)], ids=["slices", "rounds", "processes"])
def test_runs_with_different_neighbours_agree(spells):
    first = TwoStates(seed=1, busy_share=0.25, spells=spells).analyse(40)
    second = TwoStates(seed=2, busy_share=0.6, spells=spells).analyse(40)
    (contrast,) = compared(first, second).contrasts
    for kind in ("ratio", "cycles_ratio"):
        ratios = [getattr(pair, kind) for pair in contrast.cells]
        assert fmean(abs(each.log) < math.log(1.1) for each in ratios) >= 0.95
        assert median(each.high / each.value for each in ratios) <= 1.1
        assert fmean(covers(each, 1) for each in ratios) >= 0.9
    assert not tally_noise(first).flagged + tally_noise(second).flagged

    # Over all their slices the same runs are far apart, so it is the probes that did it.
    def level(analysis):
        return fmean(median(logs) for cell in cells_of(analysis) for logs in cell.rounds.values())

    assert level(second) - level(first) > math.log(1.1)


# The second noise is where the rule is most tempted: about half the groups may stop at once.
@pytest.mark.parametrize("placement_noise", [0.005, 0.03, 0.1])
def test_the_stopping_rule_keeps_the_intervals_coverage(placement_noise):
    machine = TwoStates(busy_share=0.3, placement_noise=placement_noise)
    analysis = machine.analyse(150)
    times = [covers(cell.time, machine.true_ns(cell.impl)) for cell in cells_of(analysis)]
    ratios = [
        covers(ratio, CYCLES[cell.impl] / CYCLES["std"])
        for group in analysis.groups
        for cell, ratio in group.ratios.items()
        if cell is not group.baseline
    ]
    assert 0.92 <= fmean(times) <= 0.98
    assert 0.92 <= fmean(ratios) <= 0.985


def test_a_mean_has_an_honest_interval_though_its_groups_share_no_sweep():
    analysis = TwoStates(busy_share=0.5, placement_noise=0.03).analyse(200)
    sets = [analysis.groups[start::25] for start in range(25)]
    means = [(mean_ratio(own, impl).estimate, impl) for own in sets for impl in ("flat", "cons")]
    assert fmean(covers(mean, CYCLES[impl] / CYCLES["std"]) for mean, impl in means) >= 0.88
    assert median(mean.margin for mean, _ in means) < 0.02
    quiet_sweeps = (set(group.baseline.time.by_sweep) for group in analysis.groups)
    assert not set.intersection(*quiet_sweeps)


def test_time_goes_only_where_it_is_needed():
    def processes(**machine):
        return {cell.core.processes for cell in cells_of(TwoStates(**machine).analyse(5))}

    assert processes(busy_share=0) == {PROFILE.sweeps}
    assert processes(busy_share=0, placement_noise=0.3) == {PROFILE.most_sweeps}
    analysis = TwoStates(busy_share=0.5, spells=(100,)).analyse(20)
    assert len({cell.core.processes for cell in cells_of(analysis)}) > 3
    assert min(cell.core.quiet_processes for cell in cells_of(analysis)) >= 5


def test_slices_are_chosen_by_the_probe_and_not_by_their_time():
    machine = TwoStates(busy_share=0.5, suffers={"flat": -1})
    (group,) = machine.analyse().groups
    assert group.contenders["flat"].time.value == pytest.approx(machine.true_ns("flat"), rel=0.03)


@pytest.mark.parametrize("neighbour", [(1.15, 2.0), (1.9, 1.9)], ids=["varying", "steady"])
def test_a_machine_that_is_never_quiet_waits_a_while_and_says_so(neighbour):
    machine = TwoStates(busy_share=1, neighbour=neighbour)
    analysis = machine.analyse(4)
    assert 0 < machine.slept <= 2 * len(PROFILE.revisits)
    assert not analysis.partial
    assert "never found quiet" in warnings_about(analysis)[0]
    row = rows_of(analysis)["flat"]
    assert (row["status"], row["core"], row["quiet_processes"]) == ("ok", "mixed", "0")
    assert "over all its slices" in row["note"]
    assert "The core" in [section.title for section in document_of(analysis).body.sections]


def test_revisits_end_with_the_budget():
    machine = TwoStates(busy_share=1, process_seconds=1)
    measurements = machine.measure(sizes(30))
    assert PROFILE.budget_seconds <= machine.monotonic() <= PROFILE.budget_seconds + 1
    assert has_revisits_left(measurements)


def test_a_short_budget_goes_to_the_groups_that_have_no_quiet_time():
    # The time that is left would cover two sweeps of all the groups.
    machine = TwoStates(
        busy_share=0.65, spells=(100,), process_seconds=PROFILE.budget_seconds / 900
    )
    groups = machine.analyse(100).groups
    assert sum(not group.baseline.quiet for group in groups) <= 2


def test_a_slow_group_that_is_never_quiet_gives_way_to_a_quick_one():
    hopeless, unlucky, nearly_done = Need(6), Need(5), Need(1)
    assert unlucky.worth(0.05, 0) > hopeless.worth(1, 0) > nearly_done.worth(0.05, 0)
    assert unlucky.worth(0.05, 0) > hopeless.worth(0.05, 5)


def test_a_run_stopped_among_its_revisits_is_whole_and_can_go_on():
    machine, chosen = TwoStates(busy_share=0, placement_noise=0.3), sizes(2)
    measurements = machine.measure(chosen, most=2 * (1 + PROFILE.sweeps) + 3)
    assert not measurements.partial
    assert has_revisits_left(measurements)
    machine.measure(chosen, measurements)
    assert not has_revisits_left(measurements)
    assert all(list(cell.timings) == [*range(PROFILE.most_sweeps)] for cell in measurements.cells)


def test_the_floor_is_the_peak_and_not_the_least_reading():
    measurements = TwoStates(busy_share=0.9).measure(sizes(10))
    for cell in measurements.cells:
        probes = cell.timings[0].probes
        probes.chain_before[0] = probes.chain_after[0] = 3 * probes.chain_before[1]
    assert Analysis(measurements).probes.floor() == pytest.approx(QUIET_LOAD, rel=0.015)


def test_a_steady_neighbour_s_taller_peak_is_not_the_floor():
    # Slices in each bin of 2%, from a Zen 5 whose sibling doubled the time of short kernels.
    counts = [4, 3976, 3534, 288, 530, 2310, 10154, 5993, 3467, 2563, 2528, 2721, 3126, 3935]
    wide = [round(80_000 * 1.02**step) for step, count in enumerate(counts) for _ in range(count)]
    chain = [100_000] * len(wide)
    tally = ProbeTally("x86_64")
    tally.add([SimpleNamespace(probes=Probes(chain, wide, wide, chain))])
    assert tally.floor() == pytest.approx(0.2 * 1.02**1.5, rel=0.015)


def test_long_and_threaded_cells_say_what_they_had():
    analysis = TwoStates(busy_share=0, cycles=CYCLES | {"cons": 9e7}).analyse()
    assert rows_of(analysis)["cons"]["core"] == "long"
    assert "only at their ends" in rows_of(analysis)["cons"]["note"]
    row = rows_of(Analysis(TwoStates().measure(plan(workloads=["race"]))))["shape"]
    assert (row["core"], row["quiet_processes"]) == ("threaded", "0")
    assert row["cycles"]


def test_a_cell_without_a_quiet_time_is_not_held_against_a_quiet_one():
    measurements = TwoStates(busy_share=0.6, spells=(500,), seed=3).measure(sizes(10))
    for group in measurements.groups.values():
        for timing in next(
            c for c in group.cells.values() if c.cell.impl == "cons"
        ).timings.values():
            timing.probes.wide_after[:] = [2 * ns for ns in timing.probes.wide_after]
    groups = Analysis(measurements).groups
    assert all(group.baseline.quiet and not group.contenders["cons"].quiet for group in groups)
    assert mean_ratio(groups, "cons").estimate.value == pytest.approx(2, rel=0.04)
    assert time_regret(groups, "cons", 0).mean.estimate.value == pytest.approx(3, rel=0.1)


def test_a_run_that_was_never_quiet_is_not_called_a_regression():
    shared = TwoStates(busy_share=1, neighbour=(1.9, 1.9)).analyse(2)
    comparison = compared(TwoStates().analyse(2), shared)
    (contrast,) = comparison.contrasts
    assert all(p.ratio.low > 1.5 and contrast.verdict(p) == "undecided" for p in contrast.cells)
    gate = apply_gate(comparison, 10)
    assert (len(gate.regressions), len(gate.doubtful)) == (0, 6)
    assert any("in some runs only" in warning for warning in warnings_of(comparison))
    assert "in the same state" in " ".join(findings_of(contrast))


def test_a_difference_of_times_with_no_sweep_in_common_has_an_interval():
    def around(ns, sweeps):
        return Estimate.of_uneven_logs({s: math.log(ns + (-1) ** s) for s in sweeps})

    left, right = around(100, range(6)), around(60, range(6, 12))
    # Each mean has a standard error of 1/√5, and five degrees of freedom.
    margin = math.sqrt(2 / 5) * 2.571
    for interval in (difference(left, right), interval_of(combine("-", left, right))):
        assert (interval.low, interval.high) == pytest.approx((40 - margin, 40 + margin), abs=0.01)


def test_compare_separates_the_clock_from_the_work_in_a_cycle():
    slower = {impl: 1.2 * cycles for impl, cycles in CYCLES.items()}
    first, second = TwoStates(ghz=2), TwoStates(seed=2, ghz=4, cycles=slower)
    (contrast,) = compared(first.analyse(3), second.analyse(3)).contrasts
    for pair in contrast.cells:
        figures = (pair.ratio.value, pair.cycles_ratio.value, pair.clock_ratio)
        assert figures == pytest.approx((0.6, 1.2, 2), rel=0.04)
        assert pair.reference_cycles.value == pytest.approx(CYCLES[pair.impl], rel=0.03)
    assert any("4.00 GHz against 2.00" in sentence for sentence in findings_of(contrast))


def test_an_emulator_is_given_no_clock_rate():
    real, measured = TwoStates().analyse(), TwoStates(seed=2).measure(sizes(1))
    measured.run = replace(measured.run, machine=replace(measured.run.machine, emulation="qemu"))
    emulated = Analysis(measured)
    assert ["GHz" in core_sentence(each) for each in (real, emulated)] == [True, False]
    (contrast,) = compared(real, emulated).contrasts
    assert not any("GHz" in sentence for sentence in findings_of(contrast))


def test_a_times_interval_allows_for_a_clock_that_moved_between_runs():
    steady = {"placement_noise": 0.002, "process_noise": 0.002}
    first, second = TwoStates(ghz=2.5, **steady), TwoStates(seed=2, ghz=2.4, **steady)
    (contrast,) = compared(first.analyse(3), second.analyse(3)).contrasts
    for pair in contrast.cells:
        assert covers(pair.ratio, 1)
        assert pair.cycles_ratio.margin < pair.ratio.margin


def test_runs_of_different_methods_are_compared_with_a_warning():
    unprobed = TwoStates().measure(sizes(2))
    for cell in unprobed.cells:
        cell.timings = {s: replace(timing, probes=None) for s, timing in cell.timings.items()}
    unprobed.run = replace(unprobed.run, format=1)
    probed = TwoStates(seed=2).analyse(2)
    comparison = compared(Analysis(unprobed), probed)
    assert any("different methods" in warning for warning in warnings_of(comparison))
    assert all(pair.ratio and not pair.cycles_ratio for pair in comparison.contrasts[0].cells)
    assert not any("methods" in warning for warning in warnings_of(compared(probed, probed)))


def test_a_ratio_that_sharing_changes_is_shown_in_both_states():
    machine = TwoStates(spells=(40, 200), neighbour=(1.55, 1.65), suffers={"cons": 0})
    analysis = machine.analyse(10)
    shifts, tested = shifts_in(analysis)
    assert tested >= 16
    assert {shift.cell.impl for shift in shifts} == {"cons"}
    assert len(shifts) >= 7
    assert median(shift.quiet.value for shift in shifts) == pytest.approx(2, rel=0.03)
    assert median(shift.busy.value for shift in shifts) == pytest.approx(2 / 1.6, rel=0.03)
    table = next(table for table in document_of(analysis).tables if table.name == "shared-core")
    assert {to_plain(row[2]) for row in table.rows} == {"cons"}


def test_two_modes_are_named_and_a_wide_spread_is_not():
    def layout(impl, number):
        return {"flat": 10 if number % 3 == 0 else 1, "cons": 1.06**number}.get(impl, 1)

    rows = rows_of(TwoStates(layout=layout).analyse())
    assert [impl for impl, row in rows.items() if "two modes" in row["note"]] == ["flat"]
    modes = [float(rows["flat"][f"{mode}_mode_cycles"]) for mode in ("fast", "slow")]
    assert modes == pytest.approx([2000, 20000], rel=0.03)
