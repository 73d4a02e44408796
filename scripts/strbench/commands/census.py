"""Count the strings in a heap dump, and say what they would cost in each representation."""

import argparse
from pathlib import Path

from strbench.census.summary import print_summary
from strbench.results import codec


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        help="a V8 .heapsnapshot, Ruby's ObjectSpace.dump_all, a JVM's HPROF dump, or text with "
        "one string a line; gzipped or not",
    )
    parser.add_argument(
        "--json", action="store_true", help="print JSON, for `run --like` and `claims --census`"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", default="utf-8", help="of a text file (default: utf-8)"
    )


def execute(arguments: argparse.Namespace) -> int:
    from strbench.census.reading import take_census

    census = take_census(arguments.file, arguments.encoding)
    if arguments.json:
        print(codec.encode(census, indent=2))
    else:
        print_summary(census)
    return 0
