"""A name is shown, and never obeyed, whichever way it is printed."""

import sys

import pytest
from rich.text import Text

from strbench.report.markup import code, to_html, to_markdown
from strbench.report.paper.latex import to_latex
from strbench.terminal import guarded_output, make_console, print_table

NAME = "a\x1b[2Jb\u202ec\x9bd\re"
SHOWN = r"a\u001b[2Jb\u202ec\u009bd\u000de"


def test_print_spells_out_controls_and_keeps_every_script(capsys):
    prose = "\tשלום می\u200cخواهم 👩\u200d🔬"
    with guarded_output():
        print(NAME, prose)
        print(NAME, file=sys.stderr)
    assert capsys.readouterr() == (f"{SHOWN} {prose}\n", f"{SHOWN}\n")


def test_a_table_has_room_for_the_name_as_it_is_shown(capsys):
    print_table(["name", "next"], [[NAME, "cell"]])
    heading, _, row = capsys.readouterr().out.splitlines()
    assert row.split() == [SHOWN, "cell"]
    assert row.index("cell") == heading.index("next")


def test_styles_get_through_the_guard(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    with guarded_output():
        make_console().print(Text("a\x1b[2Jb", "bold"))
    assert capsys.readouterr().out == "\x1b[1ma\\u001b[2Jb\x1b[0m\n"


@pytest.mark.parametrize("medium", [to_html, to_markdown, to_latex])
@pytest.mark.parametrize("character", "\x1b\u061c\u200f\u2028\u202a\u202e\u2066\u2069", ids=ascii)
def test_a_page_has_a_space_for_each(medium, character):
    assert medium(f"a{character}b {code(f'c{character}d')}") == medium(f"a b {code('c d')}")


def test_the_command_guards_its_output_and_its_errors(strbench, tmp_path):
    corpus = tmp_path / "a\x1b[2Jb.txt"
    command = ("run", "--dry-run", "--workload", "length", "--corpus", corpus)
    refusal = strbench(*command, status=2)
    corpus.write_text("word\n")
    for output in (refusal, strbench(*command)):
        assert "\x1b" not in output
        assert "a\\u001b[2Jb.txt" in output
