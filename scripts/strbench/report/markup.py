"""The report's prose: plain strings, in which only the names of things are marked.

The marks are control characters, which `printable` removes from whatever a user wrote, and each
output format escapes everything else. So no text can turn into HTML, Markdown or LaTeX.
"""

import re
from collections.abc import Iterable

from markupsafe import Markup, escape

from strbench.terminal import LAYOUT_CHARACTERS

_OPEN, _CLOSE = "\x02", "\x03"
_NAME = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
# Neither XML nor UTF-8 can carry all of the first, and the last would reorder nearby figures.
_UNPRINTABLE = re.compile(f"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff{LAYOUT_CHARACTERS}]")
# An underscore between letters or digits has no meaning in Markdown.
_MARKDOWN = re.compile(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def code(name: str) -> str:
    return f"{_OPEN}{printable(name)}{_CLOSE}"


def with_names(text: str) -> str:
    """For the catalogue's prose, which puts names in backquotes."""
    return re.sub("`([^`]+)`", lambda found: code(found[1]), text)


def listing(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last


def names(items: Iterable[str]) -> str:
    return listing(map(code, items))


def spans(text: str) -> list[tuple[str, bool]]:
    """The runs of prose and the names, in order, each with whether it is a name."""
    return [(printable(span), index % 2 == 1) for index, span in enumerate(_NAME.split(text))]


def to_plain(text: str) -> str:
    return printable(_NAME.sub(r"\1", text))


def to_html(text: str) -> Markup:
    return Markup(printable(_NAME.sub(r"<code>\1</code>", str(escape(text)))))


def to_markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", to_plain(text))
