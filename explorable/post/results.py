"""Giving a post's cells their outputs: from a new run, or for a preview from the last one."""

from copy import deepcopy

from nbformat import NotebookNode

from explorable.basics.context import CARD, POST
from explorable.post import inputs, options, prose, running
from explorable.post.document import Document

_SHOWING = "__import__('explorable.post.showing').post.showing"


def _expressions(cell: NotebookNode) -> list[str]:
    is_shown = cell.cell_type == "markdown" and not options.is_removed("cell", cell)
    return prose.expressions(cell.source) if is_shown else []


def _computed(book: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in book.cells if cell.cell_type == "code" or _expressions(cell)]


def _program(book: NotebookNode) -> list[object]:
    """All that the kernel is asked to do, in order."""
    return [
        _expressions(cell) or (cell.source, cell.metadata.get("tags", []))
        for cell in _computed(book)
    ]


class Results:
    """`inputs` has the files that the cells are known to read. No such list can be complete."""

    def __init__(self, with_controls: bool) -> None:
        self._with_controls = with_controls
        self._last: NotebookNode | None = None
        self._has_card = False
        self.inputs: set[str] = set()

    def fill(self, document: Document, wants_card: bool, may_reuse: bool) -> bool:
        """Returns whether the cells were run."""
        book, last = document.book, self._last
        if not (may_reuse and last and wants_card == self._has_card) or _is_stale(last, book):
            self._last = None
            last = self._run(document, wants_card)
        is_fresh = last is not self._last
        self._last, self._has_card = last, wants_card
        book.metadata.widgets = last.metadata.get("widgets", {})
        for cell, run in zip(_computed(book), _computed(last), strict=True):
            cell.update({part: run[part] for part in ("outputs", "answers") if part in run})
        return is_fresh

    def _run(self, document: Document, wants_card: bool) -> NotebookNode:
        before, after = {-1: f"{_SHOWING}.set_up()"}, {}
        for index, cell in enumerate(document.book.cells):
            after[index] = _expressions(cell)
            if cell.cell_type == "code":
                wanted = options.shows_output(document, index + 1) and self._with_controls
                before[index] = f"{_SHOWING}.want_states({wanted})"
        variables = {POST: "1", CARD: "1"} if wants_card else {POST: "1"}
        book = deepcopy(document.book)
        try:
            return running.run(document.path, after, variables, book, before)
        finally:
            self.inputs.update(book.get("files_read", ()))


def _is_stale(last: NotebookNode, book: NotebookNode) -> bool:
    stamps = last.files_read.items()
    has_new_input = any(inputs.stamp(path) != (then and tuple(then)) for path, then in stamps)
    return has_new_input or _program(last) != _program(book)
