"""Python: CPython."""

from pathlib import Path

from strbench.runtimes.description import Engine, Known, Language, Packages

LANGUAGE = Language(
    title="Python",
    position=50,
    program="python3",
    banner=r"Python 3\.",
    known={"python": Known()},
    families=("strings",),  # No contender models its objects.
    needs="Python 3.9 or later",
    packages=Packages(conda="python=3.11", debian="python3"),
    build=lambda _program, _folder: [str(Path(__file__).with_name("port.py"))],
    # The port's folder may be an installation's.
    flags=("-B",),
    tuning=("PYTHON",),
    engines={
        "cpython": Engine(
            lambda _version, _flags: ["pep393"], warm_up_ms=20, has_young_generation=False
        )
    },
    counts_utf16=False,
)
