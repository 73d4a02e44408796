"""Which way the imports point, and what a command loads before it needs to."""

import ast
import graphlib
import os
import subprocess
import sys
from pathlib import Path

from strbench import cli

PACKAGE = Path(cli.__file__).parent


def test_the_table_of_commands_has_every_module_that_is_one():
    modules = (PACKAGE / "commands").glob("*.py")
    commands = {path.stem for path in modules if "\ndef execute(" in path.read_text()}
    assert set(cli.COMMANDS) == commands


def test_no_command_loads_a_slow_library_before_it_runs():
    script = "import sys, strbench.cli; strbench.cli.make_parser(); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    loaded = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert "strbench.commands.run" in loaded.split()
    assert not {"numpy", "scipy", "matplotlib", "jinja2"} & set(loaded.split())


def test_the_packages_import_one_another_without_a_cycle():
    def part(name):
        """These two are one layer: each starts and times processes."""
        return "running" if name == "runtimes" else name

    imports = {}
    for path in PACKAGE.rglob("*.py"):
        own = part(path.relative_to(PACKAGE).parts[0].removesuffix(".py"))
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("strbench."):
                imports.setdefault(own, set()).update({part(node.module.split(".")[1])} - {own})
    assert "analysis" in imports["report"]
    graphlib.TopologicalSorter(imports).prepare()
