"""The sentences, for every outcome, and the digits in them."""

import pytest
from simulation import Timeout, Truth, analyse

from strbench.analysis.estimate import Bound, Interval
from strbench.analysis.series import size_sweeps
from strbench.report.answers import answer, exception
from strbench.report.contrasts import contrasts
from strbench.report.digits import BYTES, NUMBER, TIME, TIMES
from strbench.report.findings import findings_table
from strbench.report.markup import to_plain
from strbench.report.sections.growth import leads_sentence
from strbench.report.sections.latency import tail_answer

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
            {"std": 10, "a": 20, "b": 20.2},
            "With n=1, std is the fastest, at 10.0 ns per call. a takes 2.00× as long and b, among "
            "the slowest, 2.02×.",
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
            "With n=1, std takes 10.0 ns per call on avx2. Against its time on avx2, std takes "
            "5.00× as long on scalar.",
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


def contrasted(*truths):
    analysis = analyse(*truths, **SILENT)
    return list(map(to_plain, contrasts(analysis.groups[0], analysis.groups, analysis.judge)))


def test_each_parameter_is_changed_alone_and_the_weightiest_comes_first():
    assert contrasted(
        Truth("w held=0 size=1 text=a", {"std": 10, "a": 10}),
        Truth("w held=1 size=1 text=a", {"std": 20, "a": 15}),
        Truth("w held=0 size=1 text=b", {"std": 10, "a": 12}),
        Truth("w held=0 size=1 text=c", {"std": 10, "a": 1}),
        Truth("w held=1 size=1 text=c", {"std": 900, "a": 1}),
        Truth("w held=0 size=2 text=a", {"std": 900, "a": 1}),
    ) == [
        "With text=c instead of a, time per call changes most for a, from 10.0 ns to 1.00 ns, or "
        "10.0× as fast; for std no change is shown.",
        "With held=1 instead of 0, time per call changes most for std, from 10.0 ns to 20.0 ns, or "
        "2.00× as long; and least for a, from 10.0 ns to 15.0 ns, or 1.50× as long.",
    ]


@pytest.mark.parametrize(
    ("after", "ending"),
    [(100, "changes for std, from 400 B to 100 B."), (404, "is shown to change.")],
)
def test_a_contrast_is_in_memory_where_that_is_the_point(after, ending):
    (text,) = contrasted(
        *(
            Truth(f"w n={n}", {"std": 1 + n}, {"std": {"retained_bytes": size}}, focus="memory")
            for n, size in enumerate([400, after])
        )
    )
    assert text.endswith(f"retained memory {ending}")


def test_a_tail_is_given_against_the_median():
    tails = {"std": 20, "a": 50, "b": 11, "c": 30}
    counts = {impl: {"metrics": {"p50_ns": 10, "p99_ns": p99}} for impl, p99 in tails.items()}
    (group,) = analyse(Truth("w", dict.fromkeys(tails, 10), counts)).groups
    assert to_plain(tail_answer(group)).endswith(
        "5.0× for a (the most), 2.0× for std (the baseline) and 1.1× for b (the least)."
    )


def test_a_lead_that_grows_from_a_tie_is_named_and_one_that_is_lost_is_not():
    cells = {n: {"std": 10, "tied": min(10, 20 / n), "early": 3 * n} for n in range(1, 6)}
    analysis = analyse(*(Truth(f"w size={n}", each) for n, each in cells.items()), **SILENT)
    (series,) = size_sweeps(analysis.groups)
    assert to_plain(leads_sentence(analysis, "", series)).endswith(": tied from 3.")


def test_the_findings_give_a_kernel_its_throughput():
    (row,) = findings_table(analyse(Truth("w", {"ours": 0.04}, unit="byte"), **SILENT)).rows
    assert row[3] == "25.0 GB/s"


def test_the_findings_look_past_the_limit():
    truth = Truth("w", {"shape": 2, "struct": 1, "yarv": 2.02, "table": 9}, family="objects")
    (row,) = findings_table(analyse(truth, **SILENT)).rows
    assert to_plain(row[2]) == "struct; then shape, yarv"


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
