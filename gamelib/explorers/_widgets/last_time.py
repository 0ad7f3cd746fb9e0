"""An explorer's latest settings, noted in a file so that its next run can offer them back.

The code stays the truth about where an explorer starts. Only a notebook's cell, run from a
browser, has a place for such a file: scripts, posts and tests have none.
"""

import ast
import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from html import escape
from pathlib import Path

import ipywidgets as w
from IPython.paths import get_ipython_dir

from gamelib.explorers._widgets.controls import box, button
from gamelib.knobs import Values
from gamelib.question import Setting


class LastTime:
    """`place` names the notebook, the cell and the explorer in it. `restore` moves the controls."""

    def __init__(self, place: str | None, restore: Callable[[Values], None]) -> None:
        self._file = None
        self._restore = restore
        if place:
            self._file = Path(get_ipython_dir(), "gamelib", sha256(place.encode()).hexdigest())
        self._changes: dict[str, object] = {}
        self._call = w.HTML()
        self.widget = box("gl-last", button("Restore", self._press), self._call)
        self.widget.layout.display = "none"

    def note(self, setting: Setting) -> None:
        if self._file:
            cleared = dict.fromkeys(setting.question.look_keys.values(), "None")
            with suppress(OSError):  # a full disk must not stop a drag
                self._file.parent.mkdir(exist_ok=True)
                self._file.write_text(json.dumps(cleared | setting.codes()))

    def offer(self, setting: Setting) -> None:
        """Show the button, if last time ended elsewhere. What the code now refuses is left out."""
        codes: dict[str, str] = {}
        with suppress(OSError, ValueError):
            codes = json.loads(self._file.read_text()) if self._file else {}
        for name, code in codes.items():
            with suppress(ValueError, TypeError, SyntaxError):
                setting.at({name: ast.literal_eval(code)})
                self._changes[name] = ast.literal_eval(code)
        last = setting.at(self._changes)
        if last.codes() != setting.codes():
            self._call.value = f"Last time: <code>{escape(last.call())}</code>"
            self.widget.layout.display = None

    def _press(self) -> None:
        self.widget.layout.display = "none"
        self._restore(self._changes)
