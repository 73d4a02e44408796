"""`archive` and `verify`, on a real run of one small group."""

import gzip
import json
import lzma
import os
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest

from strbench.archive import packing
from strbench.archive.bundle import read_results
from strbench.archive.packing import Member, checksums, pack, unpack
from strbench.archive.snapshot import pack_source
from strbench.cli import make_parser
from strbench.commands import archive, verify
from strbench.errors import UsageError

PROGRAMS = Path(os.environ.get("STRBENCH_BIN", Path(__file__).parents[3] / "build/bin"))


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    choice = ["--profile", "smoke", "--workload", "log.message", "--impl", "flat"]
    subprocess.run([PROGRAMS / "strbench", "run", *choice, "--out", folder], check=True)
    return folder


@pytest.fixture
def folder(measured, tmp_path, monkeypatch):
    """As on a machine that has neither the checkout nor the build."""
    monkeypatch.delenv("STRBENCH_WORKER", raising=False)
    return Path(shutil.copytree(measured, tmp_path / "copy"))


@pytest.fixture
def file(folder, tmp_path):
    return archived(folder, tmp_path / "run.tar.gz")


def archived(folder, file):
    archive.execute(make_parser().parse_args(["archive", str(folder), "--out", str(file)]))
    return file


def verified(file):
    return verify.execute(make_parser().parse_args(["verify", str(file)]))


def rewrite(file, changes, *, sign):
    """A content of None removes the file. `sign` makes the checksums fit again."""
    tree = unpack(file) | {name: Member(content) for name, content in changes.items()}
    tree = {name: member for name, member in tree.items() if member.content is not None}
    if sign:
        del tree["SHA256SUMS"]
        tree["SHA256SUMS"] = Member(checksums(tree).encode())
    file.write_bytes(pack(tree, "top"))


def test_an_archive_verifies_and_reads_like_its_folder(folder, file, capsys):
    assert verified(file) == 0
    assert "Summary: ok, 3 cells" in capsys.readouterr().out
    assert read_results(file).run == read_results(folder).run
    assert read_results(file).cells == read_results(folder).cells


def test_format_1_unpacks_to_a_result_folder_with_standard_tools(folder, file, tmp_path):
    subprocess.run(["tar", "xzf", file], cwd=tmp_path, check=True)
    top = tmp_path / "strbench-archive"
    assert json.loads((top / "archive.json").read_text()) == {"format": 1}
    for name in ("run.json", "samples.jsonl", "summary.csv"):
        assert (top / name).read_bytes() == (folder / name).read_bytes()
    assert os.access(top / "source/scripts/tasks/apt.sh", os.X_OK)
    if shutil.which("sha256sum"):
        subprocess.run(["sha256sum", "--check", "--quiet", "SHA256SUMS"], cwd=top, check=True)


def test_the_bytes_are_the_same_from_packed_samples_and_an_edited_summary(folder, file, tmp_path):
    samples = folder / "samples.jsonl"
    samples.with_suffix(".jsonl.gz").write_bytes(gzip.compress(samples.read_bytes()))
    samples.unlink()
    (folder / "summary.csv").write_text("edited")
    assert archived(folder, tmp_path / "again").read_bytes() == file.read_bytes()


def test_no_file_is_overwritten(folder, file):
    archived(folder, file)
    with pytest.raises(UsageError, match="never overwrites"):
        archived(folder, folder / "samples.jsonl")


def test_only_the_source_that_was_built_will_do(folder, file, checkout, tmp_path, monkeypatch):
    pack_source(checkout, folder / "source.tar.gz")
    with pytest.raises(UsageError, match="another run's"):
        archived(folder, tmp_path / "again")
    monkeypatch.setenv("STRBENCH_WORKER", str(PROGRAMS / "strbench-worker"))
    assert archived(folder, tmp_path / "again").read_bytes() == file.read_bytes()


@pytest.mark.parametrize(
    ("changes", "sign", "fault"),
    [
        ({"samples.jsonl": b""}, False, "samples.jsonl has changed"),
        ({"source/Makefile": None}, False, "source/Makefile is missing"),
        ({"source/more.h": b""}, False, "source/more.h has no checksum"),
        ({"source/Makefile": b""}, True, "not the source that run.json records"),
        ({"samples.jsonl": b""}, True, "is 'ok' in the summary, but works out as 'skipped'"),
        ({"summary.csv": b""}, True, "not a table"),
        ({"summary.csv": b"workload,params,impl,isa\n"}, True, "the summary lacks log.message"),
    ],
)
def test_a_change_is_found_and_named(file, capsys, changes, sign, fault):
    rewrite(file, changes, sign=sign)
    assert verified(file) == 1
    assert fault in capsys.readouterr().out


@pytest.mark.parametrize(("factor", "status"), [(1.000001, 0), (1.001, 1)])
def test_a_time_may_differ_in_its_rounding_alone(file, factor, status):
    header, first, *rest = unpack(file)["summary.csv"].content.decode().splitlines()
    fields, place = first.split(","), header.split(",").index("ns")
    fields[place] = str(float(fields[place]) * factor)
    rewrite(file, {"summary.csv": "\n".join([header, ",".join(fields), *rest]).encode()}, sign=True)
    assert verified(file) == status


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"archive.json": b'{"format": 2}'}, "Use a newer release"),
        ({"archive.json": None}, "no strbench archive"),
        ({"run.json": None}, "has no run.json"),
        ({"run.json": b"{}"}, "run.json has changed"),
    ],
)
def test_what_cannot_be_read_is_refused(file, changes, message):
    rewrite(file, changes, sign=False)
    with pytest.raises(UsageError, match=message):
        read_results(file)


@pytest.mark.parametrize("kept", [0, 1000, -4])
def test_so_is_a_download_that_was_cut_short(file, kept):
    file.write_bytes(file.read_bytes()[:kept])
    with pytest.raises(UsageError, match="damaged"):
        verified(file)


def test_and_one_that_would_fill_the_memory(file, monkeypatch):
    monkeypatch.setattr(packing, "MOST_BYTES", 1000)
    with pytest.raises(UsageError, match="limit"):
        verified(file)


def test_and_one_whose_header_would(tmp_path):
    header = tarfile.TarInfo("top/name")
    header.type, header.size = tarfile.XHDTYPE, 1 << 30
    path = tmp_path / "long.tar.gz"
    path.write_bytes(gzip.compress(header.tobuf()) + gzip.compress(b"1" * (1 << 20)) * 1024)
    with pytest.raises(UsageError, match=r"long\.tar\.gz .* header is too long"):
        verified(path)


def test_an_archive_may_be_compressed_anew(folder, file):
    file.write_bytes(lzma.compress(gzip.decompress(file.read_bytes()), preset=0))
    assert read_results(file).cells == read_results(folder).cells
