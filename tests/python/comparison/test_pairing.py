import pytest
from contrasting import ARM, X86, cell, compare, machine
from simulation import Truth

from strbench.comparison.contrast import Comparison
from strbench.comparison.sections.differences import left_out_sentences, pairing_sentences
from strbench.comparison.sections.tuning import tuning_sections
from strbench.comparison.sides import Side
from strbench.errors import UsageError
from strbench.report.markup import to_plain

OURS = {"avx512": 10, "avx2": 20, "sse4": 40, "scalar": 400}


def between(*simulations):
    return Comparison([Side(each.cpu, [each.analyse()]) for each in simulations])


def pairs(contrast):
    return [(m.pairing, m.reference.isa, m.other.isa) for m in contrast.matches]


def test_architectures_pair_best_with_best_and_128_bits_with_128_bits():
    arm = machine("arm", "aarch64", ARM, {"sve": 30, "neon": 60, "scalar": 400}, {}, seed=2)
    (contrast,) = between(machine("x86", "x86_64", X86, OURS, {}), arm).contrasts
    assert pairs(contrast) == [
        ("best", "avx512", "sve"),
        ("128-bit", "sse4", "neon"),
        ("scalar", "scalar", "scalar"),
    ]
    ratios = [cell(contrast, "strbench", pairing).ratio.value for pairing in contrast.pairings]
    assert ratios == pytest.approx([3, 1.5, 1], rel=0.04)


def test_a_cpu_whose_best_is_128_bits_meets_both():
    arm = machine("arm", "aarch64", ARM[1:], {"neon": 60}, {})
    (contrast,) = between(machine("x86", "x86_64", X86, OURS, {}), arm).contrasts
    assert pairs(contrast) == [("best", "avx512", "neon"), ("128-bit", "sse4", "neon")]


def test_a_missing_128_bit_run_is_named_with_its_remedy():
    x86 = machine("x86", "x86_64", X86, {"avx512": 10, "avx2": 20}, {})
    (contrast,) = between(x86, machine("arm", "aarch64", ARM[1:], {"neon": 60}, {})).contrasts
    assert pairs(contrast) == [("best", "avx512", "neon")]
    assert "x86 ran no such ISA" in (said := to_plain(pairing_sentences(contrast)[-1]))
    assert "--isa sse4" in said


def test_one_architecture_pairs_the_isas_that_both_ran():
    older = machine("older", "x86_64", X86[1:], {"avx2": 20, "sse4": 40}, {})
    (contrast,) = between(machine("x86", "x86_64", X86, OURS, {}), older).contrasts
    assert pairs(contrast) == [
        ("best", "avx512", "avx2"),
        ("avx2", "avx2", "avx2"),
        ("sse4", "sse4", "sse4"),
    ]


def test_tuning_is_told_from_hardware_by_the_peers_that_both_sides_have():
    peers = {"simdutf": {"avx512": 20}, "stringzilla": {"avx512": 1}}
    x86 = machine("x86", "x86_64", X86, {"avx512": 10}, peers)
    arm = machine("arm", "aarch64", ARM, {"sve": 80}, {"simdutf": {"sve": 40}}, seed=2)
    (section,) = tuning_sections(between(x86, arm))
    (row,) = section.blocks[-1].rows
    figures = [float(text.partition("×")[0]) for text in row[2:]]
    # Ours is 8 times as slow, of which the peer bears out only 2.
    assert figures == pytest.approx([8, 2, 2, 0.5, 0.25], rel=0.06)


def test_different_work_is_left_out_by_name():
    same = Truth("find", {"std": 1, "rope": 2})
    before = [same, Truth("index size=1", {"std": 1}), Truth("copy", {"std": 1})]
    after = [Truth("find", {"std": 1}), Truth("index size=1", {"std": 1}, fingerprint="other")]
    (contrast,) = compare(before, after).contrasts
    assert [match.group.name for match in contrast.matches] == ["find"]
    assert list(map(to_plain, left_out_sentences(contrast))) == [
        "Left out, since the fingerprints differ: 1 group of index.",
        "Left out, since only one side ran them: 1 group.",
        "Left out where only before ran them: rope.",
    ]
    with pytest.raises(UsageError, match=r"no work in common.*index: the fingerprints differ"):
        compare(before[1:2], after[1:])
