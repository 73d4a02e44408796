"""Names the user's files, and puts their checked contents where the worker can read them."""

import hashlib
import itertools
from pathlib import Path
from typing import Literal

from strbench.errors import blaming_scratch
from strbench.inputs.corpus import load_corpus
from strbench.inputs.trace import load_trace
from strbench.results.catalogue import Catalogue, value_name
from strbench.results.programs import ONE_WIDE
from strbench.results.run import UserFile


class Stage:
    def __init__(self, folder: Path, catalogue: Catalogue, encoding: str) -> None:
        self.files: list[UserFile] = []
        self._folder = folder
        self._catalogue = catalogue
        self._encoding = encoding

    def add_corpus(self, path: Path) -> None:
        self.add_text(path, path.stem, load_corpus(path, self._encoding))

    def add_text(self, origin: Path, stem: str, content: bytes) -> None:
        self._add("corpus", origin, stem, content, [*self._catalogue.built_in("text"), ONE_WIDE])

    def add_trace(self, path: Path) -> None:
        content = load_trace(path, self._encoding)
        stem = path.name.lstrip(".").partition(".")[0] or "trace"
        self._add("trace", path, stem, content, self._catalogue.built_in("trace"))

    def request_keys(self) -> dict[str, dict[str, str]]:
        keys: dict[str, dict[str, str]] = {"corpora": {}, "traces": {}}
        for file in self.files:
            paths = keys["corpora" if file.kind == "corpus" else "traces"]
            paths[file.name] = str(self._folder / file.sha256)
        return keys

    def _add(
        self,
        kind: Literal["corpus", "trace"],
        path: Path,
        stem: str,
        content: bytes,
        built_in: list[str],
    ) -> None:
        checksum = hashlib.sha256(content).hexdigest()
        earlier = {file.name: file.sha256 for file in self.files if file.kind == kind}
        stem = value_name(stem)
        names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        name = next(n for n in names if n not in built_in and earlier.get(n, checksum) == checksum)
        if name not in earlier:
            with blaming_scratch(f"a copy of {path}"):
                (self._folder / checksum).write_bytes(content)
            file_name = path.name.encode(errors="replace").decode()
            self.files.append(UserFile(kind, name, file_name, len(content), checksum))
