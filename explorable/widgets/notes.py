"""Where an explorer's earlier settings are kept.

They are saved with the notebook, in the cell's output, and so follow it wherever it goes. Each run
also keeps a note on disk, in a folder for its cell, which has the moves since the last save. No run
replaces another's note, and all that is found for a cell is offered.
"""

import json
import secrets
import time
from collections.abc import Collection, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from IPython.paths import get_ipython_dir

from explorable.basics import host
from explorable.widgets import kernel

KEY = "explorable_settings"  # in an output's metadata
SAVED = 10  # entries that go into the output. The disk keeps them all

_in_this_kernel: dict[Path, dict] = {}  # in case the disk refuses them


class Entry(NamedTuple):
    """Settings, and the name for exports. `notebook` is empty if they are this notebook's own."""

    codes: dict[str, str]
    name: str
    time: float = 0  # if it is not known
    notebook: str = ""


def _place(key: str) -> Path:
    return Path(get_ipython_dir(), host.name, sha256(key.encode()).hexdigest())


def _json(path: Path) -> Any:
    with suppress(OSError, ValueError):
        return json.loads(path.read_bytes())
    return {}


def _distinct(entries: list[Entry]) -> list[Entry]:
    firsts: dict[str, Entry] = {}
    for entry in entries:
        firsts.setdefault(str([entry.codes, entry.name]), entry)
    return list(firsts.values())


class Notes:
    """`place` names a cell and an explorer's turn in it, and `kind` tells it from another there.

    `earlier` has how its other runs ended: this notebook's first, and the newest first.
    """

    def __init__(self, place: str, kind: str, knobs: Collection[str]) -> None:
        self._path = kernel.notebook_path()
        self._key = f"{place} {kind}"
        self._run = secrets.token_hex(8)
        self._now: list[Entry] = []
        saved = self._saved_in(place.rpartition(" ")[0])
        if saved.get("entries"):  # running the cell has cleared them from its output
            self._keep(json.dumps([self._path, saved["entries"]]), saved["entries"])
        found = [*self._on_disk(saved.get("run")), *self._of_earlier_releases(place, knobs, saved)]
        self.earlier = _distinct(sorted(found, key=lambda one: (bool(one.notebook), -one.time)))

    def write(self, codes: dict[str, str], name: str) -> None:
        self._now = [Entry(codes, name, time.time())]
        self._keep(self._run, [self._now[0]._asdict()], self._run)

    def saved(self) -> dict[str, object]:
        """What goes into the output. It says nothing of other notebooks."""
        entries = [one._asdict() for one in _distinct(self._now + self.earlier) if not one.notebook]
        return {self._key: {"run": self._run, "entries": entries[:SAVED]}}

    def _keep(self, name: str, entries: list[dict], run: str = "") -> None:
        file = _place(self._key) / f"{sha256(name.encode()).hexdigest()[:16]}.json"
        note = _in_this_kernel[file] = {"names": [self._path], "run": run, "entries": entries}
        with suppress(OSError):  # a full disk must not stop a drag
            file.parent.mkdir(parents=True, exist_ok=True)
            file.with_suffix(".tmp").write_text(json.dumps(note))
            file.with_suffix(".tmp").replace(file)

    def _saved_in(self, cell_id: str) -> dict[str, Any]:
        for cell in _json(Path(self._path)).get("cells", ()):
            for output in cell.get("outputs", ()) if cell.get("id") == cell_id else ():
                if found := output.get("metadata", {}).get(KEY, {}).get(self._key):
                    return found
        return {}

    def _on_disk(self, saved_run: str | None) -> Iterator[Entry]:
        """The run that made the saved output is this notebook's, even under another name."""
        folder = _place(self._key)
        for file in sorted({*folder.glob("*.json"), *_in_this_kernel}):
            if file.parent == folder and (note := _in_this_kernel.get(file) or _json(file)):
                path = Path(note["names"][-1])
                is_own = note.get("run", "") == saved_run or path == Path(self._path)
                other = "" if is_own else path.name
                written = 0 if "run" in note else file.stat().st_mtime  # format 4 has no times
                for entry in note["entries"]:
                    yield Entry(entry["codes"], entry["name"], entry.get("time", written), other)

    def _of_earlier_releases(
        self, place: str, knobs: Collection[str], saved: dict
    ) -> Iterator[Entry]:
        """Formats 3 and 5 have one note for each path of a notebook, and do not record that path.

        A note of format 5 names the runs that wrote it. One of format 3 lists all the knobs.
        """
        own = _place(f"{self._path} {self._key}")
        for file in own.parent.glob("*") if saved else [own]:
            note = _json(file)
            if file == own or saved["run"] in note.get("runs", ()):
                for entry in note.get("entries", ()):
                    yield Entry(entry["codes"], entry["name"], file.stat().st_mtime)
        third = _place(f"{self._path} {place}")
        if (codes := _json(third)) and codes.keys() >= set(knobs):
            yield Entry(codes, "", third.stat().st_mtime)
