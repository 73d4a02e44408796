"""A hunt's folder: a script for each find and each bug, their list, and the page."""

import json
import textwrap
from typing import Any

from strbench.hunting import words
from strbench.hunting.hunt import Hunt
from strbench.hunting.script import script_of
from strbench.hunting.sketch import Sketch
from strbench.report.markup import to_plain
from strbench.results.writer import FolderWriter

LIST_FILE = "finds.json"


def listing_of(hunt: Hunt) -> list[dict[str, Any]]:
    return [
        {
            "file": find.file,
            "regret": round(find.regret, 2),
            "best": find.best,
            "growth": None if find.growth is None else round(find.growth, 2),
            "grows": find.grows,
            "confirmed": bool(find.point),
            "operation": find.sighting.blame,
            "sizes": [
                {"scale": point.scale, "regret": round(point.regret.value, 2), "best": point.best}
                for point in find.points
            ],
            "runtimes": [
                {
                    "runtime": each.runtime,
                    "verdict": each.presence,
                    "regret": each.regret and round(each.regret.value, 2),
                }
                for each in find.realities
            ],
        }
        for find in hunt.finds
    ]


class HuntFolder:
    """It is whole at every moment: the list names only scripts that are there."""

    def __init__(self, writer: FolderWriter) -> None:
        self._writer = writer
        self._written: dict[str, str] = {}

    def save(self, hunt: Hunt) -> None:
        impl, files = hunt.search.scout.impl, {}
        for find in hunt.finds:
            remark = to_plain(words.sentence(hunt, find))
            files[find.file] = _script(find.sighting.sketch, remark, find.file, impl, find.best)
        for name, fault in hunt.search.faults.items():
            file = words.bug_file(name)
            files[file] = _script(fault.sketch, to_plain(f"{name} {fault.what}."), file, name)
        files[LIST_FILE] = json.dumps(listing_of(hunt), indent=1) + "\n"

        for name, content in files.items():
            if self._written.get(name) != content:
                self._writer.write_file(name, content.encode())
                self._written[name] = content
        for name in self._written.keys() - files:
            (self._writer.folder / name).unlink(missing_ok=True)
            del self._written[name]


def _script(sketch: Sketch, remark: str, file: str, *impls: str) -> str:
    command = f"strbench run --program {file} {' '.join(f'--impl {impl}' for impl in impls)}"
    return script_of(sketch, f"{textwrap.fill(remark, 96)}\n\n    {command}")
