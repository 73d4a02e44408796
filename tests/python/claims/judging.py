"""Writes files of claims, and censuses, for the tests to judge."""

import json

from strbench.census.record import ByWidth, Census, Characters, Cost, Duplicates
from strbench.claims.evidence import Evidence
from strbench.claims.file import read_claims
from strbench.claims.judgement import judge

GROUP = "page size=10"


def claim_text(*conditions, name="mine", group=GROUP, more=""):
    head = f'[[claim]]\nid = "{name}"\nsource = "Us"\nstatement = "It is so."\npublished = "2×"\n'
    check = '[[claim.check]]\ngroup = "{}"\ncondition = {}\n{}\n'
    return head + "".join(check.format(group, json.dumps(each), more) for each in conditions)


def judged(tmp_path, analysis, *conditions, census=None, **keys):
    path = tmp_path / "claims.toml"
    path.write_text(claim_text(*conditions, **keys), encoding="utf-8")
    (claim,) = read_claims(path).claims
    return judge(claim, Evidence(analysis, census))


def census_of(utf16, compact, heap=None, *, stored=None, unrecorded=0, narrow=0, source="hprof"):
    no_characters = Characters(0, 0, 0, 0, 0)
    by_width = ByWidth(utf16, 0, 0)
    return Census(
        file="app.dump",
        source=source,
        strings=1,
        ascii=1,
        latin1=0,
        wide=0,
        unknown=0,
        borrowers=0,
        bytes=None,
        string_bytes=None,
        heap_bytes=heap,
        heap_share=None,
        cost=Cost(1, stored or utf16, utf16, compact, compact, by_width, 0, unrecorded, narrow),
        duplicates=Duplicates(0, 0),
        slices=None,
        lengths=[],
        latin1_characters=no_characters,
        wide_characters=no_characters,
        notes=[],
    )
