"""The sentences, for every outcome, and the digits in them."""

import pytest
from simulation import Timeout, Truth, analyse

from strbench.analysis.estimate import Bound, Interval
from strbench.report.answers import answer, exception
from strbench.report.digits import BYTES, NUMBER, TIME, TIMES
from strbench.report.findings import findings_table
from strbench.report.markup import to_plain

SILENT = {"slice_noise": 0, "placement_noise": 0, "process_noise": 0, "sweeps": 2}


def said(truth, **settings):
    analysis = analyse(truth, **(SILENT | settings))
    return to_plain(answer(analysis.groups[0], analysis.judge))


@pytest.mark.parametrize(
    ("cells", "sentence"),
    [
        ({"std": 10}, "With n=1, std takes 10.0 ns per call."),
        (
            {"std": 40, "a": 10, "b": 20, "c": 30, "d": 80},
            "With n=1, a is the fastest, at 10.0 ns per call. b takes 2.00× as long, the baseline "
            "std 4.00× and d, in last place, 8.00×.",
        ),
        (
            {"std": 10, "a": 10.1, "b": 10.2},
            "With n=1, std has the lowest time, 10.0 ns per call; a and b are within 5% of it.",
        ),
        (
            {"std": Timeout(1000), "a": 10, "b": 20, "c": Timeout(None)},
            "With n=1, a is the fastest of those that finished, at 10.0 ns per call. b takes 2.00× "
            "as long. std (≥ 100× as long as a) and c timed out.",
        ),
        (
            {"std": 10, "a": "failed", "b": "skipped", "c": "skipped"},
            "With n=1, std takes 10.0 ns per call. a failed. b and c were skipped.",
        ),
        (
            {"std": "failed", "a": Timeout(5)},
            "With n=1, no contender has a time. a timed out. std failed.",
        ),
        (
            {"std": 10, "std@scalar": 50},
            "With n=1, std takes 10.0 ns per call on avx2. Against that, std takes 5.00× as long "
            "on scalar.",
        ),
    ],
)
def test_each_outcome(cells, sentence):
    assert said(Truth("w n=1", cells)) == sentence


def test_noise_names_no_winner():
    text = said(Truth("w", {"std": 10, "a": 10.1}), placement_noise=0.3, sweeps=3)
    assert "cannot separate" in text
    assert "fastest" not in text


def test_memory_leads_where_it_is_the_point():
    retained = {"std": 4096, "a": 2048, "b": 2100, "c": 8192}
    counts = {impl: {"retained_bytes": size} for impl, size in retained.items()}
    truth = Truth("w", {"std": 1, "a": 2, "b": 2, "c": 2}, counts, focus="memory")
    assert said(truth).startswith(
        "Retained memory is lowest for a, at 2.00 KiB, with b within 5%. It is 4.00 KiB (2.00× as "
        "much) for the baseline std, and highest for c, at 8.00 KiB (4.00× as much). std is the "
    )
    (row,) = findings_table(analyse(truth)).rows
    assert list(map(to_plain, row[2:])) == ["a, b", "2.00 KiB retained", "std 2.00×"]


@pytest.mark.parametrize(
    ("lost", "start"),
    [
        (0, "lost is 0 for std and a."),
        (1234, "lost is lowest for a, at 0. It is highest for std, at 1,234."),
    ],
)
def test_so_does_a_metric(lost, start):
    counts = {"std": {"metrics": {"lost": lost}}, "a": {"metrics": {"lost": 0}}}
    assert said(Truth("w", {"std": 1, "a": 2}, counts, focus="lost")).startswith(start)


def test_the_answer_admits_where_its_winner_loses():
    times = {1: 5, 2: 20, 3: 30}
    analysis = analyse(
        *(Truth(f"w n={n}", {"std": 10, "a": a}) for n, a in times.items()), **SILENT
    )
    headline, *_ = groups = analysis.groups
    text = to_plain(exception(headline, groups, analysis.judge))
    assert text.endswith("with n=3, a takes 3.00× as long as std.")
    assert exception(headline, [headline], analysis.judge) == ""


def test_a_headline_that_did_not_run_gives_way_to_the_nearest_group():
    analysis = analyse(
        Truth("w n=1 text=a", {"std": "skipped"}),
        Truth("w n=0 text=b", {"std": 1}),
        Truth("w n=2 text=a", {"std": 1}),
    )
    assert analysis.headline(analysis.workloads[0]).name == "w n=2 text=a"


@pytest.mark.parametrize(
    ("unit", "figure", "text"),
    [
        (TIME, Interval(12345.6, 12100, 12590), "12.3 µs (12.1–12.6)"),
        (TIME, Interval(123.456, 110, 139), "120 ns (110–140)"),
        (TIME, Interval(1.234567, 1.234560, 1.234570), "1.235 ns"),
        (TIME, Interval(0.012345, None, None), "0.012 ns"),
        (TIMES, Interval(3.456, 0.7, 17.1), "3.5× (0.70–17)"),
        (TIMES, Interval(2, 1e-30, 4e30), "2.0× (very uncertain)"),
        (TIMES, Interval(199, 198, None, Bound.AT_LEAST), "≥ 190×"),
        (TIMES, Interval(0.0101, None, 0.0102, Bound.AT_MOST), "≤ 0.011×"),
        (NUMBER, Interval(-0.004, -0.054, 0.046), "0.00 (−0.05 to 0.05)"),
        (BYTES, Interval.exactly(0), "0 B"),
        (BYTES, Interval.exactly(1023), "1,023 B"),
        (BYTES, Interval.exactly(4136), "4.04 KiB"),
    ],
)
def test_digits_follow_the_interval(unit, figure, text):
    assert unit.full(figure) == text
