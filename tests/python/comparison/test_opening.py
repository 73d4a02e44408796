from simulation import Simulation, Truth

from strbench.comparison.contents import document_of
from strbench.comparison.contrast import Comparison
from strbench.comparison.sections.opening import short_answer
from strbench.comparison.sides import Side
from strbench.report.markup import to_plain

SILENT = {"slice_noise": 0, "placement_noise": 0, "process_noise": 0}


def compared(old, new):
    runs = {"old": Simulation(old, **SILENT), "new": Simulation(new, seed=2, **SILENT)}
    return Comparison([Side(name, [run.analyse()]) for name, run in runs.items()])


def test_it_says_who_is_faster_at_what_and_where_the_best_is_another():
    old = {"find": (40, 80, 900), "hash": (10, 20, 30), "sort": (10, 40, 50), "swap": (1, 40, 90)}
    new = {"find": (10, 20, 225), "hash": (50, 100, 150), "sort": (40, 10, 50), "swap": (1, 90, 40)}
    sides = (
        [Truth(name, dict(zip(("std", "a", "b"), own, strict=True))) for name, own in side.items()]
        for side in (old, new)
    )
    assert [*map(to_plain, short_answer(compared(*sides).contrasts[0]))] == [
        "new is the faster in 1 of 4 workloads, most of all in find (4.0×).",
        "old is the faster in 1 of 4 workloads, most of all in hash (5.0×).",
        "The fastest contender is another in 1 group. On new you would choose a over std for sort.",
    ]


def test_each_group_of_a_small_comparison_is_drawn_with_what_its_question_asks():
    held = {"std": {"retained_bytes": 64}}
    truths = [Truth(f"hold n={n}", {"std": 10}, held, focus="memory") for n in (1, 2)]
    charts = {each.name: each.chart for each in document_of(compared(truths, truths), None).figures}
    for name in "hold", "hold n=2":
        assert [p.scale.label for p in charts[name].panels] == ["retained memory", "time per call"]
