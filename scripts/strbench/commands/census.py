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
        help="a V8 .heapsnapshot, Ruby's ObjectSpace.dump_all, an HPROF dump of a JVM or Android, "
        "or text with one string a line; plain, or packed by gzip, bzip2 or xz",
    )
    parser.add_argument(
        "--json", action="store_true", help="print JSON, for `run --like` and `claims --census`"
    )
    parser.add_argument(
        "--encoding", metavar="NAME", default="utf-8", help="of a text file (default: utf-8)"
    )
    parser.add_argument(
        "--text", action="store_true", help="count the file's lines, even if it looks like JSON"
    )


def execute(arguments: argparse.Namespace) -> int:
    from strbench.census.reading import take_census

    census = take_census(arguments.file, arguments.encoding, as_text=arguments.text)
    if arguments.json:
        print(codec.encode(census, indent=2))
    else:
        print_summary(census)
    return 0
