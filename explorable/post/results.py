"""Giving a post's cells their outputs: from a new run, or for a preview from the last one."""

from copy import deepcopy

from nbformat import NotebookNode

from explorable.basics.context import CARD, POST
from explorable.post import inputs, options, prose, running
from explorable.post.document import Document

_SHOWING = "__import__('explorable.post.showing').post.showing"


def _expressions(document: Document) -> dict[int, list[str]]:
    """Those of each Markdown cell that the post shows, by its index."""
    return {
        index: prose.expressions(source)
        for index, (asked, source) in enumerate(options.every(document))
        if document.book.cells[index].cell_type == "markdown" and asked.get("include", True)
    }


def _program(document: Document) -> dict[int, object]:
    """All that the kernel is asked to do, by the index of its cell."""
    expressions, marks = _expressions(document), options.every(document)
    return {
        index: expressions.get(index) or (cell.source, cell.metadata.get("tags"), marks[index])
        for index, cell in enumerate(document.book.cells)
        if cell.cell_type == "code" or expressions.get(index)
    }


class Results:
    """`inputs` has the files that the cells are known to read, each as it stood when it was read.

    No such list can be complete.
    """

    def __init__(self, with_controls: bool) -> None:
        self._with_controls = with_controls
        self._asked: list[object] | None = None
        self.inputs: dict[str, inputs.Stamp] = {}

    def fill(self, document: Document, wants_card: bool, may_reuse: bool) -> bool:
        """Returns whether the cells were run."""
        program = _program(document)
        asked = [wants_card, *program.values()]
        is_fresh = not may_reuse or asked != self._asked or bool(self.changed_inputs())
        if is_fresh:
            self._asked = None
            self._last = self._run(document, wants_card)
            self._cells = [self._last.cells[index] for index in program]
            self._asked = asked
        document.book.metadata.widgets = self._last.metadata.get("widgets", {})
        for index, run in zip(program, self._cells, strict=True):
            results = {part: run[part] for part in ("outputs", "answers") if part in run}
            document.book.cells[index].update(results)
        return is_fresh

    def changed_inputs(self) -> set[str]:
        return {path for path, then in self.inputs.items() if inputs.stamp(path) != then}

    def _run(self, document: Document, wants_card: bool) -> NotebookNode:
        before, after = {-1: f"{_SHOWING}.set_up()"}, _expressions(document)
        book = deepcopy(document.book)
        for index, (marks, _) in enumerate(options.every(document)):
            if book.cells[index].cell_type == "code":
                wanted = marks.get("include", True) and marks.get("output", True)
                before[index] = f"{_SHOWING}.want_states({wanted and self._with_controls})"
                if not marks.get("eval", True):
                    book.cells[index].source = ""
        variables = {POST: "1", CARD: "1"} if wants_card else {POST: "1"}
        earlier = {path: inputs.stamp(path) for path in self.inputs}
        try:
            running.run(document.path, after, variables, book, before)
            earlier = {}  # a run that fails may not have come to them all
        finally:
            read = {path: then and tuple(then) for path, then in book.get("files_read", {}).items()}
            self.inputs = earlier | read
        return book
