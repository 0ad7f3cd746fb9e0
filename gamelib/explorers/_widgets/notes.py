"""Where Restore's notes lie, and which of them belong to this notebook.

A cell keeps its id through a rename and in a copy, so each cell has a folder. In it each notebook
has a note of its own, with its file's identity, which a rename keeps, and the names it has had.
"""

import json
import os
import secrets
from collections.abc import Collection
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TypedDict

from IPython.paths import get_ipython_dir


class Entry(TypedDict):
    codes: dict[str, str]
    name: str


def _identity(path: str | Path) -> int | None:
    return os.stat(path).st_ino if os.path.isfile(path) else None


# The notebook's path when its kernel started. It has no file if it has been renamed since.
_PATH = os.environ.get("JPY_SESSION_NAME", "")
_FILE = _identity(_PATH)


def _place(key: str) -> Path:
    return Path(get_ipython_dir(), "gamelib", sha256(key.encode()).hexdigest())


class Notes:
    """`place` names a cell and an explorer's turn in it, and `kind` tells it from another there."""

    def __init__(self, place: str, kind: str, knobs: Collection[str]) -> None:
        self._folder = _place(f"{place} {kind}")
        self._format_3 = _place(f"{_PATH} {place}")
        self._knobs = knobs
        self._file = self._folder / f"{secrets.token_hex(8)}.json"
        self._names = [_PATH]

    def read(self) -> list[Entry]:
        """Its own entries, newest first, or else those of the notebook that it came from."""
        notes = {}
        for file in sorted(self._folder.glob("*.json"), key=os.path.getmtime, reverse=True):
            with suppress(OSError, ValueError):
                notes[file] = json.loads(file.read_text())
        for file, note in notes.items():
            if _is_ours(note):
                self._file = file
                self._names = [*(name for name in note["names"] if name != _PATH), _PATH]
                self.write(note["entries"])
                return note["entries"]
        if _FILE and any(_PATH in note["names"] for note in notes.values()):
            return []  # a fresh notebook, under the name that another has left
        entries = next((note["entries"] for note in notes.values()), None) or self._from_format_3()
        if entries:
            self.write(entries)
        return entries

    def write(self, entries: list[Entry]) -> None:
        with suppress(OSError):  # a full disk must not stop a drag
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = self._file.with_suffix(".tmp")
            draft.write_text(json.dumps({"file": _FILE, "names": self._names, "entries": entries}))
            draft.replace(self._file)

    def _from_format_3(self) -> list[Entry]:
        """That note has no kind, but lists all the knobs of its explorer."""
        with suppress(OSError, ValueError):
            codes = json.loads(self._format_3.read_text())
            if codes.keys() >= set(self._knobs):
                return [{"codes": codes, "name": ""}]
        return []


def _is_ours(note: dict) -> bool:
    """The same file under any name, or the one that git or an editor has written in its place."""
    same_name = note["names"][-1] == _PATH
    if not (_FILE and note["file"]):
        return same_name and note["file"] == _FILE
    if note["file"] == _FILE:
        return True
    return same_name and note["file"] not in map(_identity, Path(_PATH).parent.iterdir())
