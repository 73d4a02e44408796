"""Tells from a file's first bytes which dump it is, or why it is not text to count."""

import codecs
import re
from pathlib import Path

from strbench.census.dump import DumpError, truncated
from strbench.census.record import Source

HEAD_BYTES = 4096

# How each dump starts, leaving out white space.
_STARTS: dict[bytes, Source] = {
    b"JAVAPROFILE1.0": "hprof",
    b'{"snapshot":': "v8",
    b'{"type":"ROOT"': "ruby",
    b'{"address":"0x': "ruby",
}
# A tool that saves a snapshot again may put another of its keys first.
_REORDERED_SNAPSHOT = re.compile(
    rb'\{"(edges|nodes)":\[\d+,|\{"(strings|locations|samples|trace_function_infos|trace_tree)":\['
)
# Such a file would otherwise pass for text, and give a census of its own lines.
_TRACES_OF_A_DUMP = re.compile(rb'"(address|references)":\[?"0x[0-9a-f]{6,16}"|"node_fields":\[')
_DUMP_SUFFIXES = {".hprof", ".heapsnapshot"}

# The start of a JSON document is a run of its tokens, of which the last may be cut.
_JSON_TOKENS = re.compile(
    r"""\s*+(?=\[|\{\s*["}])
    (?: [\s\[\]{}:,]++ | true | false | null | NaN
      | -?\d++ (?:\.\d++)? (?:[eE][+-]?\d++)? (?!-)
      | " (?:[^"\\\n]|\\.)*+ (?:"|\Z|(?=\\\Z)) )*+""",
    re.VERBOSE,
)
# A log line such as `[0] "GET /" 200` has those tokens too, with no comma between them.
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"?')
_UNSEPARATED_VALUES = re.compile(r'[\]}"\w][ \t]++[\[{"\w]')
_LONGEST_CUT_TOKEN = len("false")
# The first that matches says what a JSON file seems to be.
_KINDS_OF_JSON = {
    r'"source":\s*"(v8|ruby|hprof|text)"|"borrowers":': (
        "a census already, which `run --like` and `claims --census` take"
    ),
    r'"callFrame":': "a V8 profile of time or allocations, which records no strings",
    r'"(startContent|endContent|txns)":': "an editing trace",
    r"\A\s*[{[].*[}\]]\n+[{[]": "JSON Lines",
    "": "JSON of another kind",
}


def dump_source(path: Path, head: bytes) -> Source | None:
    start = re.sub(rb"\s", b"", head.removeprefix(codecs.BOM_UTF8))
    for known, source in _STARTS.items():
        if start.startswith(known):
            return source
        if len(start) > 1 and known.startswith(start):
            raise truncated("it ends inside its header")
    if _REORDERED_SNAPSHOT.match(start):
        return "v8"
    if _TRACES_OF_A_DUMP.search(start.replace(b"\0", b"")):
        raise DumpError("is a heap dump that was edited or re-encoded. Use it as it was written")
    if _DUMP_SUFFIXES.intersection(path.suffixes[-2:]) and path.suffix != ".txt":
        if len(start) <= 1:
            raise truncated("it ends before its header")
        raise DumpError("is named like a heap dump, but does not start like one")
    return None


def refuse_json(start: str, *, is_whole: bool) -> None:
    tokens = _JSON_TOKENS.match(start)
    if not tokens or _UNSEPARATED_VALUES.search(_JSON_STRING.sub('""', tokens[0])):
        return
    if len(start) - tokens.end() <= (0 if is_whole else _LONGEST_CUT_TOKEN):
        kind = next(kind for sign, kind in _KINDS_OF_JSON.items() if re.search(sign, start))
        raise DumpError(
            f"is not a heap dump: it seems to be {kind}. To count its lines as strings, add --text"
        )
