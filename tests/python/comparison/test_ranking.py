import pytest
from contrasting import cell, contrast_of
from simulation import Timeout


def changes(contrast):
    return [(each.duel.gainer, each.duel.loser, each.reversed) for each in contrast.changes]


def test_a_machine_that_is_slower_throughout_changes_no_ranking():
    contrast = contrast_of({"std": 100, "flat": 50}, {"std": 300, "flat": 150})
    flat = cell(contrast, "flat")
    assert flat.ratio.low < 3 < flat.ratio.high
    assert (contrast.verdict(flat), contrast.shift_verdict(flat)) == ("slower", "same")
    assert contrast.ranking(flat) == "unchanged"


def test_a_lead_that_grows_is_a_shift_and_no_change_in_ranking():
    contrast = contrast_of({"std": 100, "flat": 50}, {"std": 100, "flat": 25})
    assert contrast.shift_verdict(cell(contrast, "flat")) == "faster"
    assert not contrast.changes


def test_two_contenders_swap_without_the_baseline():
    before, after = {"std": 900, "flat": 50, "rope": 100}, {"std": 900, "flat": 150, "rope": 100}
    contrast = contrast_of(before, after)
    assert changes(contrast) == [("rope", "flat", True)]
    shift = contrast.changes[0].duel.shift
    assert shift.low < 1 / 3 < shift.high
    rankings = [contrast.ranking(cell(contrast, impl)) for impl in (*before, "control")]
    assert rankings == ["unchanged", "changed", "changed", None]
    assert changes(contrast_of(after, before)) == [("flat", "rope", True)]


@pytest.mark.parametrize(("before", "after"), [(100, 50), (200, 100)])
def test_a_tie_on_one_side_only_is_a_change_but_no_reversal(before, after):
    contrast = contrast_of({"std": 100, "flat": before}, {"std": 100, "flat": after})
    assert changes(contrast) == [("flat", "std", False)]


def test_crossing_the_edge_of_the_band_is_no_change():
    quiet = {"placement_noise": 0.001, "slice_noise": 0.001}
    contrast = contrast_of({"std": 100, "flat": 104}, {"std": 100, "flat": 107}, **quiet)
    assert not contrast.changes
    assert contrast.ranking(cell(contrast, "flat")) == "undecided"


def test_a_timeout_can_lose_a_lead_but_a_low_bound_proves_nothing():
    before = {"std": 100, "flat": 50}
    lost = contrast_of(before, {"std": 100, "flat": Timeout(900)})
    assert changes(lost) == [("std", "flat", True)]
    assert not contrast_of({"std": 100, "flat": 500}, {"std": 100, "flat": Timeout(60)}).changes
    assert not contrast_of({"std": 100, "flat": Timeout(60)}, {"std": 100, "flat": 20}).changes


def test_times_under_an_emulator_get_no_verdict():
    contrast = contrast_of({"std": 100, "flat": 50}, {"std": 100, "flat": 900}, emulation="qemu")
    flat = cell(contrast, "flat")
    assert contrast.verdict(flat) == contrast.ranking(flat) == "undecided"
    assert not contrast.changes
