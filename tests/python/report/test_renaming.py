"""The planner and the report act on what a workload or a contender says of itself, not its name."""

import codecs
import gzip
import json
from pathlib import Path

import pytest

from strbench.analysis.groups import Analysis
from strbench.planning.choices import Choices
from strbench.planning.planner import make_plan
from strbench.planning.ports import with_ports
from strbench.planning.profiles import PROFILES
from strbench.report.contents import document_of
from strbench.report.document import Table
from strbench.report.markup import to_plain
from strbench.results.codec import decode, encode
from strbench.results.folder import parse_sample, read_folder
from strbench.results.measurements import Measurements
from strbench.results.run import Run

REFERENCE = Path(__file__).parents[3] / "results/reference"
NAMING_KEYS = {"name", "impl", "baseline", "workload", "group", "contender", "companions"}
# They are about particular workloads and contenders.
CLAIMS = ("Published claims", "Models and runtimes", "Common questions")


class Renaming:
    def __init__(self, catalogue):
        names = [each.name for each in (*catalogue.workloads, *catalogue.contenders)]
        self.names = {name: codecs.encode(name, "rot13") for name in names}
        self.names |= {f"{old}@region": f"{new}@region" for old, new in self.names.items()}

    def word(self, text):
        first, space, rest = text.partition(" ")
        return self.names.get(first, first) + space + rest

    def json(self, value, key=None):
        if key in ("params", "parameters"):
            return value
        if isinstance(value, dict):
            return {k: self.json(each, k) for k, each in value.items()}
        if isinstance(value, list):
            return [self.json(each, key) for each in value] if value and key != "ns" else value
        return self.word(value) if key in NAMING_KEYS and isinstance(value, str) else value

    def record(self, record):
        return decode(type(record), self.json(json.loads(encode(record))))


@pytest.fixture(scope="module")
def run(tmp_path_factory) -> Run:
    folder = tmp_path_factory.mktemp("reference")
    (folder / "run.json").write_bytes((REFERENCE / "run.json").read_bytes())
    (folder / "samples.jsonl").touch()
    return read_folder(folder).run


@pytest.mark.parametrize("profile", ["smoke", "default"])
def test_the_plan_is_the_same(run, profile):
    # The description of .NET names its model, which joins the plan for the claims' sake.
    runtimes = [each for each in run.plan.runtimes if each.name != "dotnet"]

    def plan(catalogue):
        bare = make_plan(catalogue, PROFILES[profile], 1, Choices())
        return with_ports(bare, catalogue, runtimes, Choices())

    renaming = Renaming(run.catalogue)
    usual, renamed = plan(run.catalogue), plan(renaming.record(run.catalogue))
    assert renamed == renaming.record(usual) != usual
    assert any(port.heap_mib for group in renamed.groups for port in group.ports)
    assert any(len({cell.isa for cell in group.cells}) > 1 for group in renamed.groups)


def outline(section, word):
    def shape(block):
        return type(block).__name__, len(block.rows) if isinstance(block, Table) else None

    inner = [outline(each, word) for each in section.sections if each.title not in CLAIMS]
    return word(section.title), [*map(shape, section.blocks)], inner


def test_the_report_has_the_same_sections(run):
    renaming = Renaming(run.catalogue)
    usual, renamed = Measurements(run), Measurements(renaming.record(run))
    with gzip.open(REFERENCE / "samples.jsonl.gz") as lines:
        for sample in map(parse_sample, lines):
            # A few sweeps are enough for every section, and take a fraction of the time.
            if getattr(sample, "sweep", 0) < 4:
                usual.add(sample)
                renamed.add(renaming.record(sample))
    before, after = (document_of(Analysis(each)) for each in (usual, renamed))
    # The page's own title starts with `strbench`, which is also a contender's name.
    assert outline(after.body, str)[1:] == outline(before.body, renaming.word)[1:]
    tables = {table.name: table for table in after.tables}
    assert f"{renaming.word('coder.mix')}-break-even" in tables
    assert any("; then " in to_plain(row[2]) for row in tables["findings"].rows)
