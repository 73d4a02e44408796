"""Which way the imports point, and what a command loads before it needs to."""

import os
import re
import subprocess
import sys
from pathlib import Path

from strbench import cli

PACKAGE = Path(cli.__file__).parent
# From the bottom up. Packages of one layer do not import each other, so there can be no cycle.
LAYERS = (
    "__init__ errors terminal",
    "host expression compression",
    "results",
    "inputs archive analysis runtimes recording",
    "census planning",
    "claims running",
    "report",
    "comparison fleet hunting",
    "commands",
    "cli",
    "__main__",
)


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


def test_a_package_imports_only_from_lower_layers():
    height = {name: number for number, layer in enumerate(LAYERS) for name in layer.split()}
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        assert own in height, f"add {own} to LAYERS"
        for used in re.findall(r"(?:from|import) strbench(?:\.| import )(\w+)", path.read_text()):
            assert used == own or height[used] < height[own], f"{path} imports {used}"
