import bz2
import gzip
import io
import json
import lzma
import random
import resource
import tarfile
import tracemalloc
import unicodedata

import pytest
from scripted import CATALOGUE

from strbench import compression
from strbench.errors import UsageError
from strbench.inputs import corpus, decoding, document, json_stream, trace
from strbench.inputs.staging import Stage

PROSE = "Привет, мир\nвторая строка\n"
PATCHES = [[1, 0, "😀é"], [2, 1, "\n"]]


def saved(folder, content, name="input"):
    path = folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


def tar_of(content):
    packed, header = io.BytesIO(), tarfile.TarInfo("words.txt")
    header.size = len(content)
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.addfile(header, io.BytesIO(content))
    return packed.getvalue()


def trace_json(patches=PATCHES, indent=1, **members):
    whole = {"startContent": "ab", "endContent": "a😀\nb", "txns": [{"patches": patches}]}
    return json.dumps(whole | members, indent=indent).encode()


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (PROSE.encode("utf-8-sig"), "utf-8"),
        (PROSE.replace("\n", "\r\n").encode(), "utf-8"),
        (PROSE.replace("\n", "\r").encode(), "utf-8"),
        (("\n" + PROSE.replace("\n", "\n\n")).encode(), "utf-8"),
        ((" \n" + PROSE.replace("\n", "\n \t\n\n") + " ").encode(), "utf-8"),
        (PROSE.rstrip().encode(), "utf-8"),
        pytest.param(gzip.compress(PROSE.encode()), "utf-8", id="gzip"),
        pytest.param(bz2.compress(PROSE.encode()), "utf-8", id="bzip2"),
        pytest.param(lzma.compress(PROSE.encode()), "utf-8", id="xz"),
        (PROSE.encode("utf-16le"), "utf-16le"),
        (PROSE.encode("koi8-r"), "koi8-r"),
        (PROSE.encode("utf-16"), "utf-16"),
    ],
)
def test_a_corpus_reads_the_same_however_it_was_saved(tmp_path, content, encoding):
    assert corpus.load_corpus(saved(tmp_path, content), encoding) == PROSE.encode()


@pytest.mark.parametrize(
    "content",
    [
        b"BZh9 is a word\n",
        b"a log\nwith a stray \0\nin it\n",
        b"\0" + b"long " * 200 + b"\nlines\n",
    ],
)
def test_text_is_not_mistaken_for_something_else(tmp_path, content):
    assert corpus.load_corpus(saved(tmp_path, content), "utf-8") == content


def test_blank_lines_go_wherever_the_pieces_are_cut(tmp_path, monkeypatch):
    monkeypatch.setattr(decoding, "PIECE_BYTES", 3)
    text = "".join(random.Random(1).choices("aé \t\n\n", k=5000))
    kept = "".join(f"{line}\n" for line in text.split("\n") if line.strip())
    assert corpus.load_corpus(saved(tmp_path, text.encode()), "utf-8") == kept.encode()


@pytest.mark.parametrize(
    ("content", "encoding", "message"),
    [
        (b"", "utf-8", "holds no text"),
        (b"\xef\xbb\xbf \r\n\t\n", "utf-8", "holds no text"),
        (b"\xef\xbb\xbf" + b"a" * 20000 + b"\xe9!", "utf-8", "at byte 20003.*--encoding"),
        (b"a", "klingon", "not a text encoding"),
        (b"a", "hex", "not a text encoding"),
        (b"+2D0-", "utf-7", "lone surrogate"),
        (PROSE.encode("utf-16le"), "utf-8", "NUL characters.*--encoding utf-16le"),
        # Two of its letters hold the bytes of a line end.
        (("ประชาชนใหญ่\n" * 9).encode("utf-16le"), "utf-8", "NUL characters"),
        ("мир\r\n".encode("utf-16be"), "utf-8", "NUL characters"),
        pytest.param(tar_of(b"a\n" * 9000), "utf-8", "NUL characters.*tar file", id="tar"),
        pytest.param(bz2.compress(b"abc")[:-5], "utf-8", "damaged bzip2.*truncated", id="bzip2"),
        pytest.param(lzma.compress(b"abc")[:-1] + b"?", "utf-8", "damaged xz", id="xz"),
        (b"PK\x03\x04\x14\x00", "utf-8", "is a zip file"),
    ],
)
def test_a_bad_corpus_is_refused(tmp_path, content, encoding, message):
    with pytest.raises(UsageError, match=message):
        corpus.load_corpus(saved(tmp_path, content), encoding)


def test_files_past_the_limits_are_refused(tmp_path, monkeypatch):
    path = saved(tmp_path, b"")
    with path.open("wb") as sparse:
        sparse.truncate(corpus.MAX_BYTES + 1)
    with pytest.raises(UsageError, match="limit of 256 MiB"):
        corpus.load_corpus(path, "utf-8")

    monkeypatch.setattr(trace, "MAX_BYTES", 1 << 20)
    with pytest.raises(UsageError, match="limit of 1 MiB"):
        trace.load_trace(saved(tmp_path, gzip.compress(b" " * (2 << 20))), "utf-8")


@pytest.mark.parametrize(
    ("load", "content"),
    [
        (corpus.load_corpus, b"a\n\n" * 100_000),
        (trace.load_trace, trace_json([*[[0, 0, "x"], [0, 1, ""]] * 4000, *PATCHES], indent=None)),
        (trace.load_trace, trace_json(unknown=[[]] * 30_000, indent=None)),
    ],
    ids=["blank lines", "patches", "unknown member"],
)
def test_memory_is_a_small_multiple_of_the_unpacked_file(tmp_path, monkeypatch, load, content):
    for module in (compression, decoding):
        monkeypatch.setattr(module, "PIECE_BYTES", 1024)
    monkeypatch.setattr(json_stream, "WINDOW", 256)
    path = saved(tmp_path, content)
    tracemalloc.start()
    load(path, "utf-8")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * len(content)


@pytest.mark.parametrize("option", ["--corpus", "--program"])
def test_a_temporary_folder_without_room_is_named(strbench, tmp_path, option):
    lines = b"strbench-recording 1\nborn 0 t %b\nend exit 0\n" % (b"a" * 200_000)

    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    words = ("run", option, saved(tmp_path, lines), "--dry-run")
    output = strbench(*words, status=2, preexec_fn=leave_little_room)
    assert "input cannot be written in" in output
    assert "TMPDIR" in output


def test_names_are_safe_in_params_and_never_collide(tmp_path):
    stage = Stage(tmp_path, CATALOGUE, "utf-8")
    decomposed = unicodedata.normalize("NFD", "été 1,a=b.txt")
    for name, text in [
        (decomposed, b"a"),
        ("ascii.txt", b"b"),
        ("x/book.v2.txt", b"c"),
        ("y/book.v2.txt", b"d"),
        ("z/book.v2.txt", b"c"),
    ]:
        stage.add_corpus(saved(tmp_path, text, name))
    stage.add_trace(saved(tmp_path, trace_json(), "generated.json.gz"))
    names = [file.name for file in stage.files]
    assert names == ["été_1_a_b", "ascii-2", "book.v2", "book.v2-2", "generated-2"]
    assert (tmp_path / stage.request_keys()["corpora"]["book.v2-2"]).read_bytes() == b"d\n"


@pytest.mark.parametrize(
    "content",
    [
        trace_json(),
        gzip.compress(trace_json()),
        lzma.compress(trace_json()),
        json.dumps(dict(reversed(json.loads(trace_json()).items()))).encode(),
        b"\xef\xbb\xbf" + trace_json(kind="ignored").replace(b"\n", b"\r\n"),
    ],
    ids=["plain", "gzip", "xz", "reordered", "windows"],
)
@pytest.mark.parametrize("window", [16, json_stream.WINDOW])
def test_a_trace_counts_code_points(tmp_path, monkeypatch, content, window):
    monkeypatch.setattr(json_stream, "WINDOW", window)
    converted = trace.load_trace(saved(tmp_path, content), "utf-8")
    assert converted.decode() == "0 0 2\nab1 0 6\n😀é2 1 1\n\n"


@pytest.mark.parametrize(
    "patch",
    [
        [5, 0, "x"],
        [3, 2, ""],
        [-1, 0, ""],
        [1, -1, ""],
        [1.0, 0, ""],
        [True, 0, ""],
        [0, 0, None],
        [0, 0],
        "abc",
        [0, 0, "\ud83d"],
    ],
    ids=ascii,
)
def test_a_bad_patch_is_named(tmp_path, patch):
    path = saved(tmp_path, trace_json([PATCHES[0], patch]), "t.json")
    with pytest.raises(UsageError, match=r"t\.json: patch 2 \(txns\[0\]\.patches\[1\]\)"):
        trace.load_trace(path, "utf-8")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (trace_json(endContent="a😀b"), "differs from endContent at character 2"),
        (trace_json(startContent=None), "no string 'startContent'"),
        (trace_json(startContent="\udc00"), "startContent has a lone surrogate"),
        (trace_json(txns=[[]]), r"txns\[0\] has no list 'patches'"),
        (trace_json([], endContent="ab"), "no patches"),
        (b"[]", "no string"),
        (b'{"kind": "concurrent", "endContent": "", "txns": []}', "concurrent.*sequential one"),
        (trace_json().decode().encode("utf-16le"), "NUL characters"),
        (trace_json() + b"\n {}", "is not JSON: Extra data: line 21 column 2"),
        (
            trace_json(txns=[{"patches": each} for each in (PATCHES, [], [[9, 0, ""]])]),
            r"patch 3 \(txns\[2\].patches\[0\]\) is out of bounds",
        ),
        (trace_json()[:-9], "is not JSON"),
        (b"[" * 1000000, "is not JSON"),
        (gzip.compress(trace_json())[:-9], "damaged gzip"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_trace_is_refused(tmp_path, content, message):
    with pytest.raises(UsageError, match=f"input.*{message}"):
        trace.load_trace(saved(tmp_path, content), "utf-8")


@pytest.mark.parametrize("seed", range(5))
def test_a_document_of_tiny_nodes_edits_like_a_string(monkeypatch, seed):
    monkeypatch.setattr(document, "LEAF_LENGTH", 4)
    monkeypatch.setattr(document, "FAN_OUT", 4)
    draw = random.Random(seed)
    tree, model = document.Document(), ""
    for _ in range(1000):
        start = draw.choice([0, len(model), draw.randint(0, len(model))])
        stop = min(len(model), start + draw.choice([0, 0, 0, 1, 3, 9, 20, 400]))
        text = "".join(draw.choices("abcdé😀", k=draw.choice([0, 1, 2, 60])))
        tree.replace(start, stop, text)
        model = model[:start] + text + model[stop:]
        assert (str(tree), len(tree)) == (model, len(model))


def test_a_census_becomes_a_kind_of_text(strbench, tmp_path):
    census = strbench("census", saved(tmp_path, PROSE.encode()), "--json")
    path = saved(tmp_path, census.encode(), "my heap.json")
    plan = strbench("run", "--like", path, "--workload", "lines.load", "--dry-run")
    assert "10,000 made-up lines stand for 2 strings" in plan
    assert "lines.load text=like-my_heap" in plan
