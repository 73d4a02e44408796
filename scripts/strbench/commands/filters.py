"""The options by which `report` and `compare` take a part of what was measured."""

import argparse

from strbench.analysis.selection import Selection
from strbench.commands.run_options import parse_settings


def add_filters(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a part of the results (each can be repeated)")
    for flag, metavar, about in (
        ("--workload", "GLOB", "only these workloads"),
        ("--impl", "GLOB", "only these contenders and runtimes, with the baseline"),
        ("--set", "KEY=V1,V2", "only these values, in the workloads that have the parameter"),
    ):
        group.add_argument(flag, metavar=metavar, help=about, action="append", default=[])


def selection_in(arguments: argparse.Namespace) -> Selection:
    return Selection(arguments.workload, arguments.impl, parse_settings(arguments.set))
