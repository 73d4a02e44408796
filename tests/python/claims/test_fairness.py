"""A claim is judged as its author made it, and a model under its runtime's allocator."""

from dataclasses import replace

import pytest
from judging import GROUP, claim_text
from simulation import Truth, analyse
from test_validation import JAVA, RUBY, with_runtimes

from strbench.analysis.allocation import both_ways
from strbench.claims.evidence import Evidence
from strbench.claims.file import read_claims
from strbench.claims.judgement import judge
from strbench.claims.validation import pairings
from strbench.hunting.reality import realities
from strbench.report.sections.agreements import agreement_records
from strbench.report.sections.allocation import allocation_sections
from strbench.report.sections.claim_figures import measured_text
from strbench.report.sections.claims import changes_table

SLOWER = "ns('rope') / ns('flat') <= 3"


def judged(tmp_path, analysis, condition, keys=""):
    text = claim_text(condition).replace("[[claim.check]]", f"{keys}\n[[claim.check]]")
    (tmp_path / "claims.toml").write_text(text, encoding="utf-8")
    return judge(read_claims(tmp_path / "claims.toml").claims[0], Evidence(analysis))


def with_twins(analysis):
    """Moves each contender that is named `NAME*` to the region."""
    analysis.groups = [
        replace(
            group,
            cells=[cell for cell in group.cells if "*" not in cell.impl],
            on_region={cell.impl[:-1]: cell for cell in group.cells if "*" in cell.impl},
        )
        for group in analysis.groups
    ]
    return analysis


def pages(rope, rope_on_region):
    cells = {"flat": 10, "rope": rope, "flat*": 10, "rope*": rope_on_region}
    return with_twins(analyse(Truth(GROUP, cells)))


@pytest.mark.parametrize(
    ("ground", "verdict", "beside"),
    [("region", "holds", "[with malloc, 5"), ("models", "fails", "[on the region, 2")],
)
def test_a_verdict_that_the_allocator_decides_is_marked(tmp_path, ground, verdict, beside):
    found = judged(tmp_path, pages(55, 25), SLOWER, f'judged_on = "{ground}"')
    assert (found.verdict, found.marks) == (verdict, ["turns on the allocator"])
    assert beside in measured_text(found)
    assert not judged(tmp_path, pages(25, 20), SLOWER, f'judged_on = "{ground}"').marks


def test_a_claim_about_a_young_generation_fails_only_on_the_region(tmp_path):
    only_malloc = analyse(Truth(GROUP, {"flat": 10, "rope": 50}))
    assert judged(tmp_path, only_malloc, SLOWER, 'judged_on = "region"').verdict == "undecided"
    assert judged(tmp_path, pages(50, 40), SLOWER, 'judged_on = "region"').verdict == "fails"


def test_a_claim_about_implementations_needs_the_real_ones(tmp_path):
    truth = Truth(GROUP, {"yarv": 10, "jruby": 20, "ruby": 90, "ruby-jvm": 30})
    jruby = replace(RUBY, name="ruby-jvm", engine="jruby", version="9.3")
    claim = ("ns('yarv') / ns('jruby') > 1.05", 'judged_on = "runtimes"')

    lacking = judged(tmp_path, with_runtimes([RUBY], truth), *claim)
    assert lacking.verdict == "not measured"
    assert "[on the models, 0." in measured_text(lacking)
    assert "no real runtime that jruby models" in measured_text(lacking)
    both = judged(tmp_path, with_runtimes([RUBY, jruby], truth), *claim)
    assert (both.verdict, "on ruby 3.1.2 and ruby-jvm 9.3" in measured_text(both)) == (
        "holds",
        True,
    )


def test_mri_does_not_stand_in_for_truffle_because_it_has_shapes(tmp_path):
    analysis = with_runtimes([replace(RUBY, version="3.3")], Truth(GROUP, {"shape": 1, "ruby": 9}))
    found = judged(tmp_path, analysis, "ns('shape') < 5", 'judged_on = "runtimes"')
    assert found.verdict == "not measured"


@pytest.mark.parametrize(("threads", "verdict"), [(2, "fails"), (8, "undecided")])
def test_a_time_that_needs_more_cores_fails_nothing(tmp_path, threads, verdict):
    analysis = analyse(Truth(GROUP, {"flat": 10, "rope": 50}, threads=threads))
    assert judged(tmp_path, analysis, SLOWER).verdict == verdict


def test_a_change_is_disclosed_whatever_the_verdict(tmp_path):
    keys = 'changed = "It was 2."\nby_construction = true\nturns_on_size = "At 10."'
    found = judged(tmp_path, pages(20, 20), SLOWER, keys)
    assert found.marks == ["by construction", "turns on a size", "changed after a result"]
    assert changes_table([found]).rows[0][1] == "It was 2."


def test_a_lower_break_even_bears_the_warning_out():
    (claim,) = (each for each in read_claims().claims if each.id == "break-even")

    def verdict(utf16):
        narrow = {"compact": 10, "utf16": utf16}
        analysis = analyse(
            Truth("compare pair=narrow-narrow size=4096", narrow),
            Truth("compare pair=wide-wide size=4096", {"compact": 20}),
            Truth("hash.map.first size=256 text=ascii", narrow),
        )
        return judge(claim, Evidence(analysis)).verdict

    assert (verdict(9), verdict(12), verdict(40)) == ("undecided", "holds", "fails")


@pytest.mark.parametrize(("runtime", "model", "ratio"), [(JAVA, "compact", 5), (RUBY, "flat", 50)])
def test_a_model_has_its_runtimes_allocator(runtime, model, ratio):
    concat = {model: 500, f"{model}*": 50, runtime.name: 200}
    analysis = with_runtimes(
        [runtime],
        Truth("erb.concat size=1000 text=ascii", concat),
        Truth("erb.append size=1000 text=ascii", dict.fromkeys(concat, 10)),
    )
    (record,) = agreement_records(pairings(Evidence(with_twins(analysis))), citable=True)
    assert record["in_model"]["value"] == pytest.approx(ratio, rel=0.05)
    assert (record["kind"], record["on_region"], record["remarks"]) == ("time", runtime is JAVA, ())
    analysis.groups = [replace(group, on_region={}) for group in analysis.groups]
    (record,) = agreement_records(pairings(Evidence(analysis)), citable=True)
    assert (record["on_region"], bool(record["remarks"])) == (False, runtime is JAVA)


@pytest.mark.parametrize(("on_region", "passes"), [(7, [("rope", "flat")]), (10, []), (15, [])])
def test_a_ranking_depends_on_the_allocator_only_if_it_is_reversed(on_region, passes):
    analysis = pages(20, on_region)
    assert both_ways(analysis.groups[0], analysis.judge).overtakings == passes
    (section,) = allocation_sections(analysis)
    assert ("The fastest changes in" in section.blocks[1].text) == bool(passes)


@pytest.mark.parametrize(
    ("regret", "real", "presence"),
    [
        (400, 300, "has it"),
        (400, 10, "does not have it"),
        (400, 20, "undecided"),
        (5, 3, "does not have it"),
        (400, "failed", "did not run"),
    ],
)
def test_a_runtime_has_a_cliff_if_it_is_nearer_the_model_than_the_rival(regret, real, presence):
    (group,) = with_runtimes([RUBY], Truth(GROUP, {"rope": 1, "ruby": real})).groups
    (found,) = realities(group, "rope", regret, memory=False)
    assert found.presence == presence


def test_a_cliff_that_an_interpreters_calls_could_explain_is_undecided():
    (group,) = with_runtimes([RUBY], Truth(GROUP, {"rope": 1, "ruby": 100})).groups
    group = replace(group, runtimes=[replace(group.runtimes[0], metrics={"loop_ns": 90})])
    assert realities(group, "rope", 400, memory=False)[0].presence == "undecided"
