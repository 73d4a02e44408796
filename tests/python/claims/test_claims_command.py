"""`strbench claims`, and the files that people give it."""

import json
import re
from pathlib import Path

import pytest
from judging import GROUP, census_of, claim_text
from simulation import Simulation, Truth

from strbench.claims.file import read_claims
from strbench.cli import main
from strbench.report.contents import document_of
from strbench.report.document import Table
from strbench.report.markup import to_plain
from strbench.results.codec import encode

HOLDS, FAILS = "ns('flat') / ns('rope') > 2", "ns('flat') / ns('rope') < 2"
PAGES = [
    Truth("erb.concat size=1000 text=ascii", {"flat": 900, "rope": 30}),
    Truth("erb.append size=1000 text=ascii", {"flat": 5, "rope": 30}),
]


@pytest.fixture
def claims(tmp_path, capsys):
    def run_command(*options, text=None, status=0, profile="default"):
        truths = [Truth(GROUP, {"flat": 100, "rope": 25}), *PAGES]
        folder = Simulation(truths, profile=profile).write(tmp_path / "run")
        if text is not None:
            path = tmp_path / "paper.toml"
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
            options += ("--file", path)
        assert main(["claims", str(folder), *map(str, options)]) == status
        return capsys.readouterr()

    return run_command


def test_json_has_the_published_and_the_measured_figure(claims):
    (record,) = json.loads(claims("--json", text=claim_text(HOLDS)).out)
    (check,) = record.pop("checks")
    assert re.fullmatch(r"[34]\.\d+× \(3\.9\d+–4\.\d+\)", record.pop("measured"))
    assert record == {
        **{"id": "mine", "source": "Us", "statement": "It is so.", "published": "2×"},
        **{"verdict": "holds", "citable": True, "note": "", "marks": []},
    }
    assert 3.9 < check["low"] < check["value"] < check["high"] < 4.1


@pytest.mark.parametrize(
    ("second", "status"),
    [(HOLDS, 0), (FAILS, 1), ("ns('flat') / ns('rope') > 4", 1), ("ns('cons') > 0", 1)],
)
def test_strict_fails_unless_all_hold(claims, second, status):
    text = claim_text(HOLDS) + claim_text(second, name="other")
    claims(text=text)
    claims("--strict", text=text, status=status)


def test_a_smoke_runs_verdicts_are_not_citable(claims):
    assert "Not citable: smoke run" in claims(profile="smoke").out
    assert not any(each["citable"] for each in json.loads(claims("--json", profile="smoke").out))
    assert "Not citable" not in claims().out


def test_the_report_has_the_same_table(claims):
    records = json.loads(claims("--json").out)
    blocks = document_of(Simulation([Truth(GROUP, {"flat": 1, "rope": 1}), *PAGES]).analyse())
    (table,) = (b for b in blocks.body.all_blocks() if isinstance(b, Table) and b.name == "claims")
    assert [[to_plain(text) for text in row[:5]] for row in table.rows] == [
        [f"{r['id']}: {r['statement']}", r["source"], r["published"], r["measured"], r["verdict"]]
        for r in records
    ]
    assert [r["verdict"] for r in records[:5]] == [*["holds"] * 3, "undecided", "not measured"]


def test_a_census_judges_the_two_claims_about_heaps(claims, tmp_path):
    path = tmp_path / "census.json"
    path.write_text(encode(census_of(1000, 500, 5000)))
    before, after = (json.loads(claims("--json", *more).out) for more in ((), ("--census", path)))
    changed = {new["id"]: new["verdict"] for new in after if new not in before}
    assert changed == {"heap-string-data": "holds", "heap-tenth": "holds"}


def test_a_dump_serves_as_its_census_and_a_damaged_census_is_refused(claims, tmp_path):
    path = tmp_path / "heap.json"
    string = {"address": "0x28", "type": "STRING", "bytesize": 99, "value": "a" * 99}
    path.write_text(json.dumps(string | {"encoding": "UTF-8", "memsize": 140}) + "\n")
    assert "UTF-16 / compact: 1.98×; of heap.json" in claims("--census", path).out
    path.write_text(encode(census_of(1000, 500, 5000))[:-9])
    assert "heap.json is not a census" in claims("--census", path, status=2).err


def test_a_file_from_windows_reads_the_same(claims):
    text = claim_text(HOLDS).replace(f'"{HOLDS}"', '"""\nns("flat")\n  / ns("rope") > 2\n"""')
    saved = b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode()
    assert claims("--strict", text=saved).out == claims(text=claim_text(HOLDS)).out


def test_models_lists_agreements_and_judges_no_claim(claims):
    said = claims("--models", "--json")
    assert (json.loads(said.out), "without --runtimes" in said.err) == ([], True)
    assert "takes no --file" in claims("--models", "--strict", status=2).err


def test_an_authors_text_stays_text(claims):
    text = claim_text(HOLDS).replace("It is so.", r"[bold]:smile: <b>\u001b[2J")
    assert "[bold]:smile: <b> [2J" in claims(text=text).out


def test_the_manuals_example_is_a_valid_file(claims):
    manual = (Path(__file__).parents[3] / "docs/claims.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert "the run has no erb.concat size=100 text=ascii" in claims(text=example).out


def test_every_published_claim_cites_a_source():
    published = read_claims()
    cited = {name for claim in published.claims for name in claim.source.split(", ")}
    assert cited == published.sources.keys()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it needs at least one [[claim]] table"),
        ("[claim]\nid = 'a'", "it needs at least one [[claim]] table"),
        ("[[claims]]", "no key matches 'claims'. Nearest: claim"),
        ("id = ", "it is not TOML"),
        ("a = " + "[" * 5000, "it is not TOML"),
        ("#" * (2 << 20), "limit of 1 MiB"),
        (claim_text(HOLDS).encode("utf-16"), "is not UTF-8"),
        (claim_text(), "claim 'mine': it needs at least one [[claim.check]] table"),
        (claim_text(HOLDS) * 2, "claim 'mine': an earlier claim has the same id"),
        (claim_text(HOLDS).replace('id = "mine"', ""), "claim 1: the key 'id' is missing"),
        (claim_text(HOLDS).replace('"2×"', "2"), "published: expected str, found 2"),
        (claim_text(HOLDS, more="sigting = true"), "check 1: no key matches 'sigting'"),
        (claim_text(HOLDS).replace("group", "#"), "check 1: the key 'group' is missing"),
        (claim_text(HOLDS, group="page 10"), "the group 'page 10' is not like"),
        (claim_text(HOLDS, group="page size=1 size=2"), "is not like"),
        (claim_text(HOLDS, group=""), "is not like"),
        (claim_text(HOLDS, "ns('a') >"), "check 2: condition: invalid syntax"),
        (claim_text("ns('a')"), "it must compare by"),
        (claim_text("ns('a') != 1"), "it must compare by"),
        (claim_text("ns('a') < ns('b')"), "it must compare figures with a number"),
        (claim_text("1 < 2"), "it must compare figures with a number"),
        (claim_text("1 < ns('a') > 2"), "a range must have the form"),
        (claim_text("ns('a') < 1 < ns('b')"), "a range must have the form"),
        (claim_text("2 < ns('a') < 1"), "no value lies between its limits"),
        (claim_text("1 <= ns('a') < 1"), "no value lies between its limits"),
        (claim_text("ns(flat) < 1"), "`ns(flat)` is not a number, a figure"),
        (claim_text("open('f').read() < 1"), "is not a number, a figure"),
        (claim_text("ns('a', size=1.5) < 1"), "`size=1.5` must set a whole number"),
        (claim_text("ns('a') < 1 / 0"), "not finite"),
        (claim_text("ns('a') < 1" + "0" * 400), "not finite"),
        (claim_text("-" * 600 + "ns('a') < 1"), "limit of 500 characters"),
        (claim_text("census('utf16') < 1"), "Nearest: utf16_bytes"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_bad_file_is_refused_with_the_cause(claims, text, message):
    output = claims(text=text, status=2)
    assert "paper.toml" in output.err
    assert message in output.err
    assert not output.out


def test_the_deepest_formula_allowed_is_judged(claims):
    assert "holds" in claims("--strict", text=claim_text("-" * 480 + "ns('flat') > 1")).out
