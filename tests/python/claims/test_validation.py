"""Models beside the runtimes that they model."""

from dataclasses import replace

import pytest
from simulation import Truth, analyse

from strbench.claims.evidence import Evidence
from strbench.claims.validation import pairings
from strbench.report.charts.canvas import render_svg
from strbench.report.document import Figure, Paragraph
from strbench.report.markup import to_plain
from strbench.report.sections.validation import validation_sections
from strbench.results.plan import Runtime
from strbench.runtimes.languages import models_of

RUBY = Runtime("ruby", "ruby", "mri", "3.1.2")
JAVA = Runtime("java", "java", "hotspot", "17.0.15")
JAVA_UTF16 = replace(JAVA, name="java-utf16", flags=["-XX:-CompactStrings"])


def with_runtimes(runtimes, *truths):
    """Simulates the runtimes as contenders, and then moves them to their own place."""
    analysis, real = analyse(*truths), {each.name for each in runtimes}
    run = analysis.run
    contenders = [each for each in run.catalogue.contenders if each.name not in real]
    analysis.run = replace(
        run,
        plan=replace(run.plan, runtimes=runtimes),
        catalogue=replace(run.catalogue, contenders=contenders),
    )
    analysis.groups = [
        replace(
            group,
            cells=[cell for cell in group.cells if cell.impl not in real],
            runtimes=[cell for cell in group.cells if cell.impl in real],
        )
        for group in analysis.groups
    ]
    return analysis


def pages(model, ruby, runtimes=(RUBY,)):
    """Concat takes so many times as long as append, which is slower in Ruby."""
    concat = {"flat": 10 * model, "rope": 9, "ruby": 70 * ruby}
    return with_runtimes(
        list(runtimes),
        Truth("erb.concat size=1000 text=ascii", concat),
        Truth("erb.append size=1000 text=ascii", {"flat": 10, "rope": 9, "ruby": 70}),
    )


def prose(analysis):
    blocks = [block for each in validation_sections(analysis) for block in each.all_blocks()]
    return " ".join(to_plain(block.text) for block in blocks if isinstance(block, Paragraph))


@pytest.mark.parametrize(
    ("runtime", "models"),
    [
        (RUBY, "flat cow yarv"),
        (replace(RUBY, version="1.8.7"), "flat cow table"),
        (replace(RUBY, version="3.2.0"), "flat cow shape"),
        (replace(RUBY, version="3.10.0"), "flat cow shape"),
        (replace(RUBY, engine="jruby", version="9.4.8.0"), "flat cow jruby"),
        (replace(RUBY, engine="truffleruby", version="22.2.0"), "rope shape"),
        (replace(RUBY, engine="truffleruby", version="24.1.0"), "truffle shape"),
        (JAVA, "compact"),
        (replace(JAVA, version="9"), "compact"),
        (replace(JAVA, version="1.8.0_412"), "utf16"),
        (JAVA_UTF16, "utf16"),
        (replace(JAVA, engine="other"), ""),
        (Runtime("node", "javascript", absent="install it"), ""),
    ],
)
def test_a_model_is_of_a_version(runtime, models):
    assert models_of(runtime) == models.split()


@pytest.mark.parametrize(
    ("model", "ruby", "agreement"),
    [
        (50, 45, "predicts"),
        (1, 1, "predicts"),
        (50, 5, "direction only"),
        (0.1, 0.5, "direction only"),
        (50, 1, "does not predict"),
        (0.5, 2, "does not predict"),
        (1.25, 1, "undecided"),
        (50, 40, "undecided"),
    ],
)
def test_ratios_are_compared_and_not_times(model, ruby, agreement):
    (pair,) = pairings(Evidence(pages(model, ruby)))
    (comparison,) = pair.comparisons
    assert (pair.model, comparison.agreement) == ("flat", agreement)
    assert comparison.model.value == pytest.approx(model, rel=0.05)
    assert comparison.runtime.value == pytest.approx(ruby, rel=0.05)


def test_a_ratio_between_two_models_needs_a_runtime_for_each():
    cells = {"compact": 10, "utf16": 20, "java": 30, "java-utf16": 90}
    truth = Truth("equals pair=narrow-narrow size=4096", cells)
    assert not pairings(Evidence(with_runtimes([JAVA], truth)))
    (pair,) = pairings(Evidence(with_runtimes([JAVA, JAVA_UTF16], truth)))
    (comparison,) = pair.comparisons
    assert (pair.model, comparison.label) == ("compact", "equals, utf16 / compact")
    assert (round(comparison.model.value), round(comparison.runtime.value)) == (2, 3)


def test_the_report_names_what_is_not_predicted_and_not_validated():
    others = [Runtime("node", "javascript", absent="get it"), replace(JAVA, engine="other")]
    analysis = pages(50, 1, [RUBY, *others])
    text = prose(analysis)
    assert "predict ruby on 0 of 1 ratio. It does not predict “page, concat / append”" in text
    assert "Of 1 ratio of times, the models predict 0," in text
    assert "the direction but not the size of “page" in prose(pages(50, 5))
    assert "validated flat and rope on any ratio. Not installed: node. No contender models" in text
    (section,) = validation_sections(analysis)
    figures = [block for block in section.all_blocks() if isinstance(block, Figure)]
    assert [render_svg(figure.chart, warning="")[0] for figure in figures] == ["<", "<"]
    assert "It does not predict" not in prose(pages(50, 50))
    assert "has validated rope on any ratio." in prose(pages(50, 50))


def test_a_run_without_runtimes_validates_nothing():
    assert "validates none of the models" in prose(analyse(Truth("page", {"std": 1, "rope": 2})))
    assert not prose(analyse(Truth("page", {"std": 1})))
