"""A post on its way: one tree of HTML, in which every part knows the cell that it came from."""

from pathlib import Path
from typing import NoReturn

from bs4 import BeautifulSoup, PageElement
from nbformat import NotebookNode

# An empty element marks the start of each cell, since <details> may span cells.
MARK = "explorable-cell"
CHART = "explorable-chart"  # stands for a chart's output, by its number in `charts`
HIDDEN = "[hidden], [style*='display:none'], [style*='display: none']"
FOLDED = "details:not([open]) *"


def parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


class Document:
    """`notes` lists what the post leaves out or changes. `defaults` are options for every cell.

    `typed` has each field of the front matter as it was read, with the author's own lines for it.
    """

    def __init__(self, path: Path, book: NotebookNode) -> None:
        self.path = path
        self.book = book
        self.soup = parsed("")
        self.defaults: dict[str, object] = {}
        self.typed: dict[str, tuple[object, str]] = {}
        self.charts: list[NotebookNode] = []
        self._notes: set[tuple[int, str]] = set()

    @property
    def notes(self) -> list[str]:
        return [f"cell {number}: {note}" for number, note in sorted(self._notes)]

    def number(self, place: PageElement | int) -> int:
        """Of the cell that holds a part, from 1."""
        if isinstance(place, int):
            return place
        mark = place.find_previous(MARK)
        return int(str(mark["number"])) if mark else 1

    def note(self, place: PageElement | int, note: str) -> None:
        self._notes.add((self.number(place), note))

    def stop(self, place: PageElement | int, reason: str) -> NoReturn:
        raise ValueError(f"in {self.path.name}, cell {self.number(place)}: {reason}")
