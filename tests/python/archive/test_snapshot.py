"""The source that a build packs."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from strbench.archive.packing import unpack
from strbench.archive.snapshot import pack_source

ROOT = Path(__file__).parents[3]
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def git(root, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", root, *identity, "-c", "commit.gpgsign=false", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def test_only_source_is_packed(checkout, tmp_path):
    pack_source(checkout, tmp_path / "a.tgz")
    assert {name: each.executable for name, each in unpack(tmp_path / "a.tgz").items()} == {
        ".origin.json": False,
        "Makefile": False,
        "impls/rope.h": False,
        "scripts/strbench/results/run.py": False,
        "scripts/set-up.sh": True,
    }


def test_the_bytes_depend_on_the_contents_alone(checkout, tmp_path):
    first = pack_source(checkout, tmp_path / "a.tgz")
    os.utime(checkout / "Makefile", (1, 1))
    pack_source(checkout.rename(tmp_path / "moved"), tmp_path / "b.tgz")
    assert (tmp_path / "a.tgz").read_bytes() == (tmp_path / "b.tgz").read_bytes()
    (tmp_path / "moved/Makefile").write_text("other")
    assert pack_source(tmp_path / "moved", tmp_path / "c.tgz").tree_sha256 != first.tree_sha256


def test_an_outside_projects_files_are_added(checkout, tmp_path):
    pack_source(checkout, tmp_path / "a.tgz", [checkout / "diary.txt", checkout / "build/a.o"])
    assert {"outside/diary.txt", "outside/build/a.o"} <= unpack(tmp_path / "a.tgz").keys()


@needs_git
def test_the_commit_survives_without_git_and_so_does_a_change(checkout, tmp_path):
    for arguments in (["init"], ["add", "."], ["commit", "-m", "first"]):
        git(checkout, *arguments)
    origin = pack_source(checkout, tmp_path / "a.tgz")
    assert (origin.commit, origin.clean) == (git(checkout, "rev-parse", "HEAD"), True)

    subprocess.run(["tar", "xzf", "a.tgz"], cwd=tmp_path, check=True)
    assert pack_source(tmp_path / "strbench", tmp_path / "b.tgz") == origin
    for root in (checkout, tmp_path / "strbench"):
        (root / "impls/new.h").write_text("new")
        changed = pack_source(root, tmp_path / "c.tgz")
        assert (changed.commit, changed.clean) == (origin.commit, False)
        assert unpack(tmp_path / "c.tgz")["impls/new.h"].content == b"new"


@needs_git
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is no git checkout")
def test_nothing_of_this_repository_is_left_out_but_its_results(tmp_path):
    pack_source(ROOT, tmp_path / "a.tgz")
    tracked = git(ROOT, "ls-files", "-z", "--", ":!results").strip("\0").split("\0")
    assert {name for name in tracked if (ROOT / name).exists()} <= unpack(tmp_path / "a.tgz").keys()
