import pytest


@pytest.fixture
def checkout(tmp_path):
    """A small source tree, with things in it that are not source."""
    root = tmp_path / "checkout"
    names = ["Makefile", "impls/rope.h", "scripts/strbench/results/run.py", "scripts/set-up.sh"]
    clutter = ["diary.txt", "results/a/run.json", "impls/.env", "impls/rope.h~", "build/a.o"]
    clutter += ["scripts/__pycache__/a.pyc", "examples/a/out/CMakeCache.txt"]
    for name in names + clutter:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(name)
    (root / "scripts/set-up.sh").chmod(0o755)
    return root
