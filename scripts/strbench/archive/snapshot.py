"""The source as it was built. The build runs this module: ROOT VERSION FOLDER [OUTSIDE_FILE]...

A commit cannot stand for the source: the tree may have had changes, and may be gone. So the build
packs the files beside the worker, and each run takes a copy.
"""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from strbench.archive.packing import Member, Tree, pack, tree_sha256

# Beside the worker.
STAMP_FILE = "strbench-source.json"
SNAPSHOT_FILE = "strbench-source.tar.gz"
# In a result folder.
KEPT_FILE = "source.tar.gz"
# In a snapshot: its top folder, and what git would say of it.
TOP_FOLDER = "strbench"
ORIGIN_FILE = ".origin.json"

# Named one by one, so that results and whatever else lies in a checkout are never published.
_FILES = (
    *("CITATION.cff", "CMakeLists.txt", "Dockerfile", "LICENSE", "Makefile", "README.md"),
    *("environment.yml", "pyproject.toml"),
    *(".clang-format", ".clang-tidy", ".dockerignore", ".gitignore"),
)
_FOLDERS = (
    *("benches", "cmake", "docs", "examples", "impls", "scripts", "tests", "workloads"),
    *(".ci", ".github"),
)
_GENERATED_FOLDERS = ("__pycache__", "examples/*/build", "examples/*/results")


@dataclass(frozen=True)
class Origin:
    commit: str | None
    clean: bool | None
    tree_sha256: str


def pack_source(root: Path, target: Path, outside: Iterable[Path] = ()) -> Origin:
    """Writes a .tar.gz that builds without git. `outside` are another project's files."""
    tree = {path.relative_to(root).as_posix(): _member(path) for path in _source_files(root)}
    commit, clean = _history(root, tree)
    if others := sorted({path.resolve() for path in outside}):
        base = os.path.commonpath([path.parent for path in others])
        tree |= {f"outside/{path.relative_to(base).as_posix()}": _member(path) for path in others}
    origin = Origin(commit, clean, source_sha256(tree))
    tree[ORIGIN_FILE] = Member(f"{json.dumps(vars(origin))}\n".encode())
    target.write_bytes(pack(tree, TOP_FOLDER))
    return origin


def source_sha256(tree: Tree) -> str:
    return tree_sha256({name: member for name, member in tree.items() if name != ORIGIN_FILE})


def snapshot_of(worker: Path) -> Path:
    return worker.with_name(SNAPSHOT_FILE)


def _source_files(root: Path) -> Iterator[Path]:
    yield from (root / name for name in _FILES if (root / name).is_file())
    for name in _FOLDERS:
        yield from _files_under(root / name)


def _files_under(folder: Path) -> Iterator[Path]:
    if not folder.is_dir() or (folder / "CMakeCache.txt").exists():
        return
    for path in folder.iterdir():
        if (path.name.startswith(".") and path.name not in _FILES) or path.name.endswith("~"):
            continue
        if path.is_file():
            yield path
        elif not any(map(path.match, _GENERATED_FOLDERS)):
            yield from _files_under(path)


def _member(path: Path) -> Member:
    return Member(path.read_bytes(), bool(path.stat().st_mode & 0o100))


def _history(root: Path, tree: Tree) -> tuple[str | None, bool | None]:
    """The commit, and whether the source is still that commit's."""
    # Without its own .git, the tree may be a copy inside somebody else's repository.
    if (root / ".git").exists() and (commit := _git(root, "rev-parse", "HEAD")):
        changes = _git(root, "status", "--porcelain", "-unormal", "--", *_FILES, *_FOLDERS)
        return commit, changes == ""
    if (root / ORIGIN_FILE).is_file():
        origin = Origin(**json.loads((root / ORIGIN_FILE).read_bytes()))
        return origin.commit, origin.clean and origin.tree_sha256 == source_sha256(tree)
    return None, None


def _git(root: Path, *arguments: str) -> str | None:
    if not shutil.which("git"):
        return None
    done = subprocess.run(["git", "-C", root, *arguments], capture_output=True, check=False)
    return done.stdout.decode(errors="replace").strip() if done.returncode == 0 else None


def main(root: str, version: str, folder: str, *outside: str) -> None:
    origin = pack_source(Path(root), Path(folder, SNAPSHOT_FILE), map(Path, outside))
    Path(folder, STAMP_FILE).write_text(f"{json.dumps({'version': version} | vars(origin))}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
