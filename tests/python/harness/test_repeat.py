"""`run --from`: fitting a recorded plan to another build and CPU."""

import argparse
from dataclasses import replace

import pytest
from scripted import CATALOGUE, plan, run_of

from strbench.cli import make_parser
from strbench.commands import run
from strbench.commands.run_request import Request
from strbench.errors import UsageError
from strbench.fleet.order import make_order
from strbench.planning.repeat import matched_files, nearest_isas, repeat_plan
from strbench.results.catalogue import Isa
from strbench.results.options import Options, options_in
from strbench.results.run import UserFile

ARM = replace(CATALOGUE, isas=[Isa("neon", "NEON", 16), *CATALOGUE.isas[-2:]])
NOVEL = UserFile("corpus", "novel", "novel.txt", 9, "abc")


def request(*words):
    return Request.of(make_parser().parse_args(["run", *map(str, words)]))


@pytest.mark.parametrize("choices", [{}, {"isas": ["sse4", "word"]}, {"impls": ["clr"]}])
def test_the_same_machine_gets_the_same_plan(choices):
    chosen = plan("paper", seed=7, **choices)
    assert repeat_plan(run_of(chosen), CATALOGUE, choices.get("isas", [])) == (chosen, [])


def test_another_cpu_gets_its_own_isas():
    repeated, remarks = repeat_plan(run_of(plan()), ARM, [])
    assert {group.baseline.isa for group in repeated.groups} == {"neon"}
    assert remarks == ["ISAs: neon scalar, in place of avx2 scalar sse4"]
    assert nearest_isas(["avx2", "sse4", "word"], CATALOGUE, ARM) == ["neon", "word"]
    assert nearest_isas(["neon"], ARM, CATALOGUE) == ["sse4"]


def test_what_this_build_lacks_is_left_out_by_name():
    contenders = [each for each in CATALOGUE.contenders if each.name not in ("flat", "shape")]
    origin = plan()
    odd = replace(origin.groups[0], params={"size": "9999", "text": "ascii"})
    origin = replace(origin, groups=[*origin.groups, odd])
    repeated, remarks = repeat_plan(run_of(origin), replace(CATALOGUE, contenders=contenders), [])
    assert len(repeated.groups) == len(origin.groups) - 2
    assert "flat" not in {cell.impl for group in repeated.groups for cell in group.cells}
    assert [remark.partition(":")[0] for remark in remarks] == [
        f"Leaving out {name}" for name in ("flat", "race", odd.name)
    ]
    with pytest.raises(UsageError, match="none of that plan"):
        repeat_plan(run_of(origin), replace(CATALOGUE, workloads=[]), [])


def test_files_are_matched_by_their_contents():
    chosen = plan(files=[NOVEL])
    origin = replace(run_of(chosen), files=[NOVEL])
    assert matched_files(origin, [NOVEL], [replace(NOVEL, name="copy", file="copy.gz")]) == [NOVEL]
    with pytest.raises(UsageError, match=r"Give these again.*novel\.txt"):
        matched_files(origin, [NOVEL], [])
    with pytest.raises(UsageError, match=r"novel\.txt match no corpus"):
        matched_files(origin, [NOVEL], [replace(NOVEL, sha256="def")])


def test_a_repeat_takes_the_options_that_are_not_the_machines():
    first = request(
        *("--seed", 7, "--isa", "sse4", "--allocator", "jemalloc"),
        *("--label", "x86", "--memory-limit", 100, "--corpus", "a.txt"),
    )
    origin = replace(run_of(plan()), options=first.options)
    again = request("--from", "/home/me/old").repeating(origin, ARM).options
    expected = "strbench run --from old --isa neon --allocator jemalloc --seed 7"
    assert again.without_folders().command() == expected.split()
    assert request("--allocator", "glibc").repeating(origin, ARM).options.allocator == "glibc"
    with pytest.raises(UsageError, match="--from cannot take --seed 8: that run had --seed 7"):
        request("--seed", 8).repeating(origin, ARM)
    with pytest.raises(UsageError, match="--from cannot take --seed 1: that run had --seed 7"):
        request("--seed", 1).repeating(origin, ARM)
    assert request("--profile", "default").repeating(origin, ARM).options.seed == 7


def test_a_repeat_may_take_a_part_of_the_plan():
    origin = run_of(plan())
    first = origin.plan.groups[0]
    size = first.params["size"]
    asked = request("--workload", first.workload, "--impl", "flat", "--set", f"size={size}")
    part = asked.part_of(origin)
    assert {(g.workload, g.params["size"]) for g in part.plan.groups} == {(first.workload, size)}
    assert {cell.impl for cell in part.plan.groups[0].cells} == {"std", "control", "flat"}
    assert asked.repeating(part, CATALOGUE).options.impl == ["flat"]
    assert request().part_of(origin) == origin
    with pytest.raises(UsageError, match="no value of size matches '77'"):
        request("--set", "size=77").part_of(origin)


def test_a_repeat_keeps_a_preloaded_allocator_or_says_that_it_has_another():
    catalogue = replace(CATALOGUE, build=replace(CATALOGUE.build, allocator="jemalloc 5.3.0"))
    origin = replace(run_of(plan()), catalogue=catalogue)
    assert request().repeating(origin, CATALOGUE).options.allocator == "jemalloc"
    assert repeat_plan(origin, CATALOGUE, [])[1] == ["Allocator: glibc, in place of jemalloc 5.3.0"]


def test_a_resumed_run_has_its_options_back_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first = request("--label=--runtimes", "--runtimes", "--runtime", "j=b/j", "--corpus", "é.txt")
    kept = first.options.absolute()
    monkeypatch.chdir("/")
    again = request().resuming(kept).options
    assert again.without_folders() == first.options.without_folders()
    assert (again.corpus, again.runtime) == ([f"{tmp_path}/é.txt"], [f"j={tmp_path}/b/j"])
    assert request("--corpus", "/new/é.txt").resuming(kept).options.corpus == ["/new/é.txt"]
    with pytest.raises(UsageError, match="--resume cannot take --profile smoke: that run had no"):
        request("--profile", "smoke").resuming(kept)


def test_the_words_that_format_1_kept_give_the_same_options():
    options = Options(
        origin="old", impl=["a", "b"], runtimes=True, time_limit=0.5, seed=0, label="--runtimes"
    )
    assert options_in(options.command()) == options
    with pytest.raises(ValueError, match="unknown option --colour"):
        options_in(["strbench", "run", "--colour", "red"])


def test_a_fleet_sends_the_origin_and_the_allocator(tmp_path):
    (tmp_path / "old").mkdir()
    (tmp_path / "old/run.json").write_text("{}")
    words = ["fleet", "--hosts=h", f"--from={tmp_path}/old", "--allocator=mimalloc"]
    run_parser = argparse.ArgumentParser()
    run.configure(run_parser)
    order = make_order(make_parser().parse_args(words), run_parser)
    assert order.arguments == ["--from=../inputs/0/old", "--allocator=mimalloc"]
    assert order.profile == ""
    assert list(order.files) == ["inputs/0/old/run.json"]
    with pytest.raises(SystemExit):
        make_parser().parse_args([*words, "--resume"])
