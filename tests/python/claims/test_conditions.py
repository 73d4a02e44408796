"""Each kind of condition, on data that makes it hold, fail and stay undecided."""

import pytest
from judging import GROUP, census_of, judged
from simulation import Timeout, Truth, analyse

from strbench.analysis.cells import ratio
from strbench.claims.evidence import Evidence
from strbench.claims.file import read_claims
from strbench.claims.judgement import judge
from strbench.report.sections.claim_figures import measured_text


def run_with(rope, **settings):
    """`rope` is the one time that varies."""
    return analyse(
        Truth(GROUP, {"flat": 100, "rope": rope, "rope@scalar": 400}),
        Truth("page size=1", {"flat": 10, "rope": 20}),
        Truth("loop", {"flat": 50, "rope": 50}),
        **settings,
    )


# With the times of `rope` at which each holds, fails, and lies exactly on a limit.
@pytest.mark.parametrize(
    ("condition", "holds", "fails", "on_limit"),
    [
        ("ns('flat') / ns('rope') >= 2", 25, 100, 50),
        ("ns('flat') / ns('rope') < 2", 100, 25, 50),
        ("2 < ns('flat') / ns('rope')", 25, 100, 50),
        ("0.8 <= ns('rope') / ns('flat') <= 1.25", 100, 50, 80),
        ("1.25 >= ns('rope') / ns('flat') >= 1 / 1.25", 100, 200, 125),
        ("ns('rope') <= 60", 30, 120, 60),
        ("ns('rope') / ns('rope', size=1) <= 2", 20, 80, 40),
        ("ns('rope') / ns('rope', workload='loop') > 2", 200, 50, 100),
        ("ns('rope', isa='scalar') / ns('rope') >= 4", 50, 200, 100),
        ("(ns('flat') / ns('rope')) / (ns('flat', size=1) / ns('rope', size=1)) > 4", 25, 99, 50),
        ("ns('rope') - ns('flat') > 0", 150, 50, 100),
        ("-ns('rope') + 2 * ns('flat') > 50", 100, 200, 150),
        ("(ns('rope') - ns('flat')) / (ns('flat') - ns('flat', size=1)) >= 1", 300, 50, 190),
    ],
)
def test_conditions_on_times(tmp_path, condition, holds, fails, on_limit):
    def verdict(rope, **settings):
        return judged(tmp_path, run_with(rope, **settings), condition).verdict

    assert (verdict(holds), verdict(fails)) == ("holds", "fails")
    # An interval misses the truth one time in twenty.
    assert [verdict(on_limit, seed=seed) for seed in range(6)].count("undecided") >= 4
    assert verdict(holds, sweeps=1) == "undecided"


def test_a_ratio_is_the_one_that_the_summary_gives(tmp_path):
    analysis = run_with(25, spikes=0.2)
    cells = analysis.groups[0].contenders
    (outcome,) = judged(tmp_path, analysis, "ns('rope') / ns('flat') < 1").outcomes
    assert outcome.interval == ratio(cells["rope"], cells["flat"]).interval


def test_the_interval_of_a_sum_covers_the_truth_95_times_in_100(tmp_path):
    condition = "(ns('rope') - 0.5 * ns('flat')) / (0.1 * ns('flat')) >= 10"
    runs = (analyse(Truth(GROUP, {"flat": 100, "rope": 150}), seed=seed) for seed in range(100))
    verdicts = [judged(tmp_path, each, condition).verdict for each in runs]
    assert 88 <= verdicts.count("undecided") <= 99


@pytest.mark.parametrize(
    ("condition", "verdict"),
    [
        ("retained_bytes('rope') == 48", "holds"),
        ("retained_bytes('rope') == 49", "fails"),
        ("retained_bytes('rope') >= 48", "holds"),
        ("retained_bytes('rope') > 48", "fails"),
        ("retained_bytes('rope') <= 48", "holds"),
        ("retained_bytes('rope') < 48", "fails"),
        ("retained_bytes('flat') / retained_bytes('rope') == 2", "holds"),
        ("allocations('rope') == 3", "holds"),  # For one of the ten operations.
        ("lost('rope') == 0", "holds"),
        ("lost('rope') > 0", "fails"),
        ("lost('rope') / retained_bytes('rope') < 1", "holds"),
        ("retained_bytes('rope') / lost('rope') > 1", "undecided"),
        ("ns('rope') / (ns('flat') - ns('rope')) > 1", "undecided"),
        ("ns('rope') * 1e300 * 1e300 > 1", "undecided"),
        ("(ns('rope') - 1) * 1e300 > 1", "undecided"),
    ],
)
def test_conditions_on_counts(tmp_path, condition, verdict):
    rope = {"retained_bytes": 48, "allocations": 30, "metrics": {"lost": 0}}
    truth = Truth(GROUP, {"flat": 5, "rope": 5}, {"flat": {"retained_bytes": 96}, "rope": rope})
    assert judged(tmp_path, analyse(truth), condition).verdict == verdict


@pytest.mark.parametrize(("lost", "verdict"), [(3, "holds"), (0, "undecided")])
def test_not_seeing_a_race_disproves_nothing(tmp_path, lost, verdict):
    analysis = analyse(Truth(GROUP, {"shape": 5}, {"shape": {"metrics": {"lost": lost}}}))
    assert judged(tmp_path, analysis, "lost('shape') > 0", more="sighting=true").verdict == verdict


@pytest.mark.parametrize(
    ("condition", "verdict"),
    [
        ("ns('flat') / ns('rope') >= 5", "holds"),
        ("ns('flat') / ns('rope') <= 5", "fails"),
        ("ns('flat') / ns('rope') >= 50", "undecided"),
        ("ns('flat') / ns('rope') <= 50", "undecided"),
        ("ns('rope') / ns('flat') <= 0.2", "holds"),
        ("ns('flat') / ns('std') >= 0.1", "undecided"),
        ("ns('flat') - ns('rope') >= 0", "undecided"),
        ("allocations('flat') >= 0", "not measured"),
    ],
)
def test_a_timeout_decides_only_what_its_bound_can(tmp_path, condition, verdict):
    analysis = analyse(Truth(GROUP, {"rope": 10, "flat": Timeout(100), "std": Timeout(100)}))
    assert judged(tmp_path, analysis, condition).verdict == verdict


@pytest.mark.parametrize(
    ("figure", "reason"),
    [
        ("ns('cons')", "cons in page size=10: failed (why it failed)"),
        ("ns('cord')", "cord in page size=10: skipped (why it skipped)"),
        ("ns('ropes')", "the run has no ropes"),
        ("ns('rope', isa='neon')", "the run has no rope on neon in page size=10"),
        ("ns('rope', size=7)", "the run has no page size=7"),
        ("ns('rope', sise=7)", "a group of page must set exactly size"),
        ("ns('rope', workload='pag')", "no workload matches 'pag'. Nearest: page"),
        ("time('rope')", "rope in page size=10 has no time, only ns"),
        ("census('utf16_bytes')", "--census FILE"),
    ],
)
def test_what_is_not_measured_says_why(tmp_path, figure, reason):
    analysis = analyse(Truth(GROUP, {"rope": 10, "cons": "failed", "cord": "skipped"}))
    judgement = judged(tmp_path, analysis, f"{figure} > 0")
    assert judgement.verdict == "not measured"
    assert reason in measured_text(judgement)


def test_a_claim_is_as_good_as_its_worst_check(tmp_path):
    checks = {
        "holds": "ns('flat') > 1",
        "undecided": "ns('flat') / ns('rope') > 1",
        "not measured": "ns('cons') > 1",
        "fails": "ns('flat') < 1",
    }
    for count, verdict in enumerate(checks, 1):
        assert judged(tmp_path, run_with(100), *list(checks.values())[:count]).verdict == verdict


def test_a_groups_caveats_go_with_the_figure(tmp_path):
    truth = Truth(GROUP, {"flat": 100, "rope": 25}, threads=8, control_bias=1.5)
    text = measured_text(judged(tmp_path, analyse(truth), "ns('flat') / ns('rope') >= 10"))
    assert "needs ≥ 10×; more threads (8) than cores (2); the control was called slower" in text


def heap_judgements(census):
    evidence = Evidence(run_with(1), census)
    return [judge(c, evidence) for c in read_claims().claims if c.id.startswith("heap-")]


def test_warrens_own_sums_bear_out_his_claims():
    data, tenth = heap_judgements(census_of(3_521_948_162, 1_876_177_902, 13_232 << 20))
    assert (data.verdict, tenth.verdict) == ("holds", "holds")
    assert measured_text(data) == "UTF-16 / compact: 1.88×; of app.dump"
    assert measured_text(tenth) == "saved: 11.9%; of app.dump"


@pytest.mark.parametrize(
    ("census", "verdicts"),
    [
        (census_of(1000, 900, 10_000), ["fails", "fails"]),
        (census_of(1000, 500, 1500), ["holds", "fails"]),
        # Already compact: it saved 500 of the 3,500 that it would otherwise take.
        (census_of(1000, 500, 3000, stored=500), ["holds", "holds"]),
        (census_of(1000, 500, 5000, unrecorded=1000, source="v8"), ["undecided", "undecided"]),
        (census_of(1000, 500, 5000, unrecorded=300, source="v8"), ["holds", "undecided"]),
        (census_of(1000, 500, 5000, unrecorded=300, source="ruby"), ["undecided", "undecided"]),
        (census_of(1000, 500, 15_000, unrecorded=1000, narrow=1000), ["holds", "holds"]),
        (census_of(1000, 500, source="text"), ["holds", "not measured"]),
        (census_of(0, 0, 0), ["undecided", "undecided"]),
    ],
)
def test_conditions_on_a_census(census, verdicts):
    assert [each.verdict for each in heap_judgements(census)] == verdicts
