"""Ruby: MRI, and JRuby or TruffleRuby when given by path."""

from pathlib import Path

from strbench.runtimes.description import Engine, Known, Language, Packages, Version


def mri_models(version: Version, _flags: list[str]) -> list[str]:
    objects = "table" if version < (1, 9) else "yarv" if version < (3, 2) else "shape"
    return ["flat", "cow", objects]


def truffleruby_models(version: Version, _flags: list[str]) -> list[str]:
    return ["rope" if version < (22, 3) else "truffle", "shape"]


LANGUAGE = Language(
    title="Ruby",
    position=10,
    program="ruby",
    banner=r"(j|truffle)?ruby ",
    known={"ruby": Known()},
    needs="Ruby 2.6 or later",
    packages=Packages(conda="ruby=4.0.6", debian="ruby"),
    build=lambda _program, _folder: [str(Path(__file__).with_name("port.rb"))],
    tuning=("RUBYOPT", "RUBY_GC_", "RUBY_YJIT_", "JRUBY_OPTS", "TRUFFLERUBYOPT"),
    engines={
        # It interprets, so there is next to nothing to wait for.
        "mri": Engine(
            mri_models, warm_up_ms=20, has_young_generation=False, borrowed_models=("shape",)
        ),
        "jruby": Engine(lambda _version, _flags: ["flat", "cow", "jruby"], warm_up_ms=700),
        "truffleruby": Engine(truffleruby_models),
    },
    counts_utf16=False,
)
