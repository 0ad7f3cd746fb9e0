"""Write docs/reference.md from the docstrings of the public names."""

import inspect
import re
from importlib import import_module
from pathlib import Path
from typing import Any

PAGE = Path(__file__).parents[1] / "docs" / "reference.md"
MODULES = {
    "guess_who": "gw",
    "median_game": "mg",
    "own_game": "og",
    "plots": "plots",
    "explorers": "explorers",
    "export": "export",
}
CONSTANTS = {  # which can have no docstrings of their own
    "GUESS": 'The move that guesses. On a Board, `GUESS("Anita")` chooses the face.',
    "POST_FRACTIONS": "The 21 shares that @tmasjc's post tried.",
    "POST_SIZES": "The 30 sizes of board that @tmasjc's post tried.",
    "NO_WINNER": "What tables call the winner of a game that nobody wins.",
    "COMPANIONS": "The formats that go with a picture: its data, its Markdown and its script.",
}
OPENING = """\
<!-- Written by `make reference` from the docstrings. Change those, and not this page. -->

# Reference

These are all the public names. In a notebook, `gw.solve?` or Shift+Tab explains every argument.

```pycon
>>> from gamelib import explorers, export, plots
>>> from gamelib import guess_who as gw
>>> from gamelib import median_game as mg
>>> from gamelib import own_game as og
```
"""


def call(name: str, thing: Any) -> str:
    """As in solve(n, rules). A class of results is not called by users, and shows no arguments."""
    if inspect.isclass(thing) and "Parameters\n" not in str(thing.__doc__):
        return name
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}
    given = inspect.signature(thing).parameters.values()
    return f"{name}({', '.join(marks.get(one.kind.name, '') + one.name for one in given)})"


def row(prefix: str, name: str, thing: Any) -> str:
    if name in CONSTANTS:
        return f"| `{prefix}.{name}` | {CONSTANTS[name]} |"
    summary = re.sub(r"\s+", " ", str(inspect.getdoc(thing)).split("\n\n")[0])
    return f"| `{prefix}.{call(name, thing)}` | {summary} |"


def page() -> str:
    lines = [OPENING]
    for name, prefix in MODULES.items():
        module = import_module(f"gamelib.{name}")
        lines += [f"## gamelib.{name}", "", "| Name | What it is or does |", "|:--|:--|"]
        lines += [row(prefix, public, getattr(module, public)) for public in module.__all__]
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
