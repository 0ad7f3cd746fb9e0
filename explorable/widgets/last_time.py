"""What an explorer last showed, kept so that its next run can offer it back.

The code stays the truth about where an explorer starts. Only a notebook's cell, run from a
browser, has a place for such a note: scripts, posts and tests have none.
"""

import ast
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

import ipywidgets as w

from explorable.sliders.knobs import Values
from explorable.sliders.question import Setting
from explorable.widgets.controls import box, button
from explorable.widgets.notes import Entry, Notes


def _origin(entry: Entry) -> str:
    when = f"{datetime.fromtimestamp(entry.time):%d %b %Y, %H:%M}" if entry.time else "Earlier"
    return f"{when}, in {entry.notebook}" if entry.notebook else when


class LastTime:
    """`name` is the box for the export's name, and `restore` moves the controls."""

    def __init__(
        self, notes: Notes | None, name: w.Text, restore: Callable[[Values], None]
    ) -> None:
        self._notes = notes
        self._name = name
        self._restore = restore
        self._offers: dict[str, tuple[Values, str]] = {}
        self._menu = w.Dropdown(description="Last time")
        self.widget = box("gl-last", button("Restore", self._press), self._menu)
        self.widget.layout.display = "none"

    def note(self, shown: Setting) -> None:
        if self._notes:
            cleared = dict.fromkeys(shown.question.look_keys.values(), "None")
            self._notes.write(cleared | shown.codes(), self._name.value)

    def saved(self) -> dict[str, object]:
        """What to keep in the cell's output."""
        return self._notes.saved() if self._notes else {}

    def offer(self, setting: Setting) -> None:
        """Show the button, if a run ended elsewhere. What the code now refuses is left out."""
        seen = [(setting.codes(), self._name.value)]
        for entry in self._notes.earlier if self._notes else ():
            changes = {}
            for key, code in entry.codes.items():
                with suppress(ValueError, TypeError, SyntaxError):
                    setting.at({key: ast.literal_eval(code)})
                    changes[key] = ast.literal_eval(code)
            last, name = setting.at(changes), entry.name or self._name.value
            if (last.codes(), name) not in seen:
                seen.append((last.codes(), name))
                label = last.call() + ("" if name == self._name.value else f", named {name}")
                self._offers.setdefault(f"{_origin(entry)}: {label}", (changes, name))
        if self._offers:
            self._menu.options = list(self._offers)
            self._menu.index = 0
            self.widget.layout.display = None

    def _press(self) -> None:
        changes, self._name.value = self._offers[self._menu.value]
        self._restore(changes)
