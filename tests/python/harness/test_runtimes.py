"""The ports on the real runtimes. One that is not installed is skipped, with the reason."""

import csv
import json
import shutil

import pytest

SMOKE = ("run", "--profile", "smoke")
RUNTIMES = ("ruby", "node", "java", "java-utf16", "dotnet")
EVERYWHERE = {
    *("erb.concat", "erb.append", "erb.requests", "log.message", "length", "length.repeat"),
    *("equals", "substring.sum", "footprint", "slice.retain"),
    *("ivar.read", "ivar.write", "ivar.loop"),
}
# The table of "State of String Density performance": by length, Latin-1 and UTF-16.
FOOTPRINTS = {1: (48, 48), 8: (48, 56), 64: (104, 168), 512: (552, 1064), 4096: (4136, 8232)}


class Folder:
    def __init__(self, path):
        self.run = json.loads((path / "run.json").read_text())
        with (path / "summary.csv").open(encoding="utf-8-sig", newline="") as file:
            self.rows = list(csv.DictReader(file))

    def of(self, impl, workload=None, *params):
        rows = [row for row in self.rows if row["impl"] == impl]
        runtime = next((each for each in self.run["plan"]["runtimes"] if each["name"] == impl), {})
        if "is not installed" in (runtime.get("absent") or ""):
            pytest.skip(runtime["absent"])
        return [
            row
            for row in rows
            if workload in (None, row["workload"]) and set(params) <= set(row["params"].split())
        ]

    def number(self, column, *cell):
        (row,) = self.of(*cell)
        return float(row[column])


@pytest.fixture(scope="module")
def ported(strbench, tmp_path_factory):
    """Every port, with each value of the parameters that choose between its code paths."""
    out = tmp_path_factory.mktemp("runtimes")
    workloads = [f"--workload={name}" for name in (*EVERYWHERE, "cache.budget")]
    paths = [f"--set={setting}" for setting in ("objects=1,256", "read=0,1", "detach=0,1")]
    strbench(*SMOKE, "--runtimes", "--impl=control", *workloads, *paths, "--out", out)
    return Folder(out)


@pytest.mark.parametrize("impl", RUNTIMES)
def test_every_port_gives_the_digest_of_the_models(ported, impl):
    digests = {(row["workload"], row["params"]): row["digest"] for row in ported.of("control")}
    rows = ported.of(impl)
    assert {row["workload"] for row in rows} - {"cache.budget"} == EVERYWHERE
    for row in rows:
        assert row["status"] == "ok", row["note"]
        assert row["digest"] == digests[row["workload"], row["params"]]
        assert float(row["ns"]) > 0


@pytest.mark.parametrize(
    ("impl", "engine"),
    [("ruby", "mri"), ("node", "v8"), ("java", "hotspot"), ("dotnet", "coreclr")],
)
def test_the_version_is_recorded_and_no_path(ported, impl, engine):
    ported.of(impl)
    (runtime,) = [each for each in ported.run["plan"]["runtimes"] if each["name"] == impl]
    assert runtime["engine"] == engine
    assert runtime["version"][0].isdigit()
    assert runtime["version"] in runtime["description"]
    assert "/" not in json.dumps(runtime)


def test_the_jvm_runs_the_cache_under_three_heaps(ported):
    def metrics(impl):
        rows = ported.of(impl, "cache.budget")
        assert [row["isa"] for row in rows] == ["heap-64m", "heap-128m", "heap-512m"]
        return [dict(pair.split("=") for pair in row["metrics"].split()) for row in rows]

    compact, utf16 = metrics("java"), metrics("java-utf16")
    assert [each["heap_mib"] for each in compact] == ["64", "128", "512"]
    assert float(compact[0]["miss_percent"]) < float(utf16[0]["miss_percent"])


def test_a_log_line_allocates_what_the_string_density_note_found(ported):
    allocated = [ported.number("allocated_bytes", impl, "log.message") for impl in RUNTIMES[2:4]]
    # Too short a warm-up leaves a little garbage besides the line.
    assert allocated == pytest.approx([72, 104], rel=0.05)


def test_v8s_slices_pin_their_pages_until_they_are_detached(ported):
    def retained(detach):
        return ported.number("retained_bytes", "node", "slice.retain", f"detach={detach}")

    pages = 4 * 32768 * 2
    assert retained(0) > pages
    assert retained(1) < pages / 10


@pytest.mark.parametrize(
    ("impl", "size"), [("node", 16 + 4096), ("dotnet", pytest.approx(22 + 2 * 4096, abs=2))]
)
def test_weighing_the_heap_finds_the_size_of_one_string(ported, impl, size):
    assert ported.number("retained_bytes", impl, "footprint") == size


def test_the_jvm_gives_the_published_footprints(strbench, tmp_path):
    sizes = ",".join(map(str, FOOTPRINTS))
    cells = ("--workload=footprint", f"--set=size={sizes}", "--set=text=latin1,cjk,emoji")
    strbench(*SMOKE, "--runtime=java", "--impl=control", *cells, "--out", tmp_path)
    folder = Folder(tmp_path)

    def retained(size, text):
        return folder.number("retained_bytes", "java", "footprint", f"size={size}", f"text={text}")

    assert {n: (retained(n, "latin1"), retained(n, "cjk")) for n in FOOTPRINTS} == FOOTPRINTS
    (emoji,) = folder.of("java", "footprint", "size=4096", "text=emoji")
    assert (emoji["status"], "UTF-16 units" in emoji["note"]) == ("skipped", True)


def test_another_build_runs_a_users_corpus_under_its_own_name(strbench, tmp_path):
    if not (ruby := shutil.which("ruby")):
        pytest.skip("ruby is not installed")
    wrapper, corpus, out = tmp_path / "my ruby", tmp_path / "poem.txt", tmp_path / "out"
    wrapper.write_text(f'#!/bin/sh\necho "ruby says hello"\nexec "{ruby}" "$@"\n')
    wrapper.chmod(0o755)
    corpus.write_text('zèbre 😀 \\ \0 "ёж"\n', encoding="utf-8")
    cells = ("--workload=erb.append", "--impl=control", "--corpus", corpus)
    strbench(*SMOKE, f"--runtime=mine={wrapper}", *cells, "--out", out)

    folder = Folder(out)
    (mine,), (control,) = (
        folder.of(impl, "erb.append", "text=poem") for impl in ("mine", "control")
    )
    assert (mine["status"], mine["digest"]) == ("ok", control["digest"])
    assert "mine=my ruby" in folder.run["command"]


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("rubby", "Nearest: ruby"),
        ("mine=absent", "not a program"),
        ("std=sh", "is a contender"),
        ("a b=sh", "a name is letters"),
        (f"mine={shutil.which('true')}", "not that of a Ruby"),
    ],
)
def test_a_bad_runtime_gives_status_2(strbench, tmp_path, option, message):
    assert message in strbench(*SMOKE, "--runtime", option, status=2, cwd=tmp_path)
    assert not list(tmp_path.iterdir())
