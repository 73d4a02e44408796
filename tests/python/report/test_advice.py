import json
import random

import pytest
from simulation import Simulation, Timeout, Truth, analyse

from strbench.analysis.advice import advise
from strbench.analysis.uses import weighted_use
from strbench.cli import make_parser
from strbench.commands import advise as command
from strbench.errors import UsageError
from strbench.report.advice import advice_sentences
from strbench.report.markup import to_plain

SILENT = {"slice_noise": 0, "placement_noise": 0, "process_noise": 0, "sweeps": 2}


def holding(**sizes):
    return {impl: {"retained_bytes": size} for impl, size in sizes.items()}


TRADE = [
    Truth("build text=ascii", {"std": 80, "rope": 10}, holding(std=10_000, rope=30_000)),
    Truth("read text=ascii", {"std": 10, "rope": 20}),
    Truth("read text=cjk", {"std": 10, "rope": 80}),
]


def advice_on(analysis, weights, text=None):
    uses = [weighted_use(analysis, text, *each) for each in weights.items()]
    return advise(uses, analysis.judge)


def times(advice):
    return {each.impl: round(each.time.value, 6) for each in advice.candidates}


def test_a_workload_counts_once_however_many_groups_it_has():
    # rope: 1/8 on build, and 4 on read.
    advice = advice_on(analyse(*TRADE, **SILENT), {"*": 1})
    assert times(advice) == {"rope": 1, "std": round(2**0.5, 6)}
    assert [each.memory for each in advice.candidates] == pytest.approx([3, 1])
    group, regret = advice.candidates[0].worst
    assert (group.name, regret.value) == ("read text=cjk", pytest.approx((80 + 2) / (10 + 2)))
    assert to_plain(" ".join(advice_sentences(advice, "this"))) == (
        "On this (3 groups of 2 workloads), rope is the fastest. Next is std, at 1.41× the time. "
        "rope holds 3.00× the memory of std."
    )


def test_weights_and_text_change_the_winner():
    analysis = analyse(*TRADE, **SILENT)
    assert times(advice_on(analysis, {"build": 1, "read": 4})) == {"std": 1, "rope": 2}
    assert times(advice_on(analysis, {"build": 1, "read": 1}, "ascii")) == {"rope": 1, "std": 2}


def test_the_winner_changes_at_each_tipping_point_and_not_before():
    rng, checked = random.Random(1), 0
    for _ in range(20):
        truths = [Truth(w, {n: rng.uniform(1, 50) for n in ("std", *"abc")}) for w in "xyz"]
        analysis, weights = analyse(*truths, **SILENT), {w: rng.uniform(1, 9) for w in "xyz"}
        advice = advice_on(analysis, weights)
        for tipping in advice.tippings:
            for power, winner in (0.999, advice.candidates[0].impl), (1.001, tipping.winner):
                moved = weights | {tipping.use: weights[tipping.use] * tipping.factor**power}
                assert advice_on(analysis, moved).candidates[0].impl == winner
            checked += 1
    assert checked > 20


def test_intervals_cover_the_truth():
    runs = [advice_on(analyse(*TRADE, seed=seed), {"*": 1}) for seed in range(60)]
    gaps = [advice.candidates[1].time for advice in runs]
    assert sum(gap.low < 2**0.5 < gap.high for gap in gaps) >= 52
    assert all(gap.high / gap.low < 1.1 for gap in gaps)


def test_a_string_gains_nothing_from_what_it_could_not_finish():
    truths = [
        Truth("easy", {"std": 100, "late": 1, "broken": 1}),
        Truth("hard", {"std": 100, "late": Timeout(200), "broken": "failed"}),
    ]
    advice = advice_on(analyse(*truths, **SILENT), {"easy": 1, "hard": 1})
    assert [each.impl for each in advice.candidates] == ["std", "late"]
    assert advice.unfit == ["broken"]


def test_a_group_that_cannot_be_weighed_still_shows_the_winners_cliff_or_failure():
    truths = [
        Truth("w n=1", {"std": 100, "rope": 50, "cord": 200}),
        Truth("w n=2", {"std": 98, "rope": 9998, "cord": "skipped"}),
        Truth("w n=3", {"std": 100, "rope": "failed", "cord": 200}),
    ]
    advice = advice_on(analyse(*truths, **SILENT), {"w": 1})
    assert advice.candidates[0].worst[1].value == pytest.approx(100)
    assert to_plain(advice_sentences(advice, "w")[-1]) == (
        "That leaves out 2 groups in which some string has no time; rope has none in 1, such as "
        "w n=3."
    )


def test_a_near_tie_names_no_fastest():
    advice = advice_on(analyse(Truth("x", {"std": 100, "a": 99}), **SILENT), {"x": 1})
    said = to_plain(advice_sentences(advice, "x")[0])
    assert said == "On x (1 group), a has the lowest time, with std within 5%."


def run(folder, *arguments):
    return command.execute(make_parser().parse_args(["advise", str(folder), *arguments]))


def test_the_command_prints_a_ranking_or_json(tmp_path, capsys):
    folder = Simulation(TRADE, profile="smoke", **SILENT).write(tmp_path / "run")
    weights = ["--weight", "build=50%", "--weight", "read = 50 % "]
    assert run(folder, *weights) == 0
    printed = capsys.readouterr().out
    assert "std would win with 1.5× the weight on read." in printed and "smoke run" in printed

    run(folder, *weights, "--json")
    printed = capsys.readouterr()
    best, second = json.loads(printed.out)
    assert (best["impl"], best["time"], best["memory"]) == ("rope", 1, pytest.approx(3))
    assert {"weight": "read", "factor": pytest.approx(1.5)} in second["would_win"]
    assert "smoke run" in printed.err


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--weight", "biuld=1"], "Nearest: build"),
        (["--text", "greek"], "Valid: ascii, cjk"),
        (["--weight", "build=1", "--text", "cjk"], "not measured 'build' on the text cjk"),
    ],
)
def test_what_the_run_lacks_is_named(tmp_path, arguments, complaint):
    with pytest.raises(UsageError, match=complaint):
        run(Simulation(TRADE).write(tmp_path / "run"), *arguments)


@pytest.mark.parametrize("weight", ["build", "=1", "build=0", "build=-1", "build=nan", "build=inf"])
def test_a_weight_is_a_positive_number(weight, capsys):
    with pytest.raises(SystemExit):
        run("run", "--weight", weight)
    assert "weight above 0" in capsys.readouterr().err


def test_a_list_of_weights_is_named_as_one(capsys):
    with pytest.raises(SystemExit):
        run("run", "--weight", "build=1,read=2")
    assert "Give --weight for each" in capsys.readouterr().err
