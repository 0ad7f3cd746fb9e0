"""From a table of faces, as people type it, to names and yes-or-no questions.

A table is read as it was meant, or refused with the place of the cell that is in doubt.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

import pandas as pd

from explorable.basics import checks as check
from explorable.basics import truth_words

MAX_FACES = MAX_QUESTIONS = 1_000
TICKS = {"✓", "✔", "✔\ufe0f", "✅", "☑"}
YES = {*truth_words.YES, "y", "t", "1", "x", *TICKS}
NO = {*truth_words.NO, "n", "f", "0", "-", "✗", "✘", "❌"}
MARKS = {*YES, *NO, ""}
YES_INITIALS = set("ojsd")  # of oui, ja, si and da. Each is a yes only in a column beside n


class Question(NamedTuple):
    answers: list[bool]
    opposite: str = ""  # what a no says of a face, if its column has only two values


Questions = dict[str, Question]


class Column(NamedTuple):
    header: str
    cells: list[str]

    @property
    def values(self) -> list[str]:
        """The cells in one spelling, whatever their case and however an accent was typed."""
        return [unicodedata.normalize("NFKC", cell).casefold() for cell in self.cells]

    @property
    def is_numeric(self) -> bool:
        return all(re.fullmatch(r"[-+]?[\d.,]*", cell) for cell in self.cells)

    @property
    def is_label(self) -> bool:
        """Whether it names or numbers the faces, and so is no trait."""
        values = set(self.values)
        differ = len(values) == len(self.cells) and not values <= MARKS
        return differ or self.header.casefold() in ("name", "names")


def _tidy(cell: object) -> str:
    """A cell as text, without stray spaces."""
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return " ".join(str(cell).split())


def lacks_header(cells: pd.DataFrame) -> bool:
    """Whether half the headers or more look like one more cell of their column."""
    alike = 0
    for header, column in cells.items():
        word = _tidy(header).casefold()
        values = {_tidy(cell).casefold() for cell in column}
        alike += word in MARKS if values <= MARKS else word in values and not values <= {word, ""}
    return alike >= max(1, (cells.shape[1] - 1) / 2)


def read_faces(faces: pd.DataFrame) -> tuple[list[str], Questions, list[str]]:
    """The faces' names, each question's answer for each face, and remarks on the columns."""
    if not pd.api.types.is_integer_dtype(check.table("a board", faces).index):
        faces = faces.reset_index(allow_duplicates=True)  # the names are in the index
    text = faces.astype(object).map(_tidy)
    text = text.loc[text.ne("").any(axis=1).to_numpy(), text.ne("").any().to_numpy()]
    check.whole("the number of faces on a board", len(text), 1, MAX_FACES)
    columns = [Column(_tidy(header), cells.tolist()) for header, cells in text.items()]
    naming = _naming_column(columns)
    _refuse_lists(columns)
    _refuse_footer(columns, text.index[-1])
    names = _names(naming) if naming else [f"face {i}" for i in range(1, len(text) + 1)]
    places = [f"{name} (row {row})" for name, row in zip(names, text.index, strict=True)]
    remarks = [f"names from {naming.header!r}" if naming else "no column holds names"]
    questions: Questions = {}
    for column in columns:
        found = {} if column.is_label else _questions(column, places)
        if not found and column is not naming:
            why = "differs for every face" if column.is_label else "is the same for all"
            remarks.append(f"{column.header!r} is left out, as it {why}")
        for question, answers in found.items():
            if questions.setdefault(question, answers) != answers:
                raise ValueError(f"two columns both make the question {question!r}: rename one")
    if not questions and len(names) > 1:
        raise ValueError(
            f"a board needs a trait that some faces share and others lack: {'; '.join(remarks)}"
        )
    if len(questions) > MAX_QUESTIONS:
        raise ValueError(
            f"a board may have at most {MAX_QUESTIONS:,} questions. {costliest(questions)}"
        )
    return names, questions, remarks


def costliest(questions: Iterable[str]) -> str:
    """Advice for a board that is too large."""
    columns = Counter(question.partition(": ")[0] for question in questions)
    most = [f"{name!r} ({count})" for name, count in columns.most_common(3) if count > 1]
    if not most:
        return "Cut some faces or some traits, the rarest first"
    return f"Most questions come from {check.listed(most)}: cut those, or group their values"


def _naming_column(columns: list[Column]) -> Column | None:
    labels = [column for column in columns if column.is_label]
    # Names with a slip among them must be refused, and not become two dozen questions.
    nearly = [c for c in columns if len(set(c.cells)) >= max(5, 0.8 * len(c.cells))]
    textual = [column for column in labels + nearly if not column.is_numeric]
    return next(iter(textual + labels), None)


def _names(column: Column) -> list[str]:
    header, names = column
    if "" in names:
        raise ValueError(f"face number {names.index('') + 1} has no name in the column {header!r}")
    value, times = Counter(column.values).most_common(1)[0]
    if times > 1:
        name = names[column.values.index(value)]
        raise ValueError(f"more than one face is called {name!r}: give each its own name")
    return names


def _refuse_lists(columns: list[Column]) -> None:
    """Refuse a table in which each column lists who has a trait."""
    lists = [[value for value in column.values if value] for column in columns]
    if any(len(set(own)) < len(own) or set(own) & MARKS for own in lists):
        return
    everyone = [value for own in lists for value in own]
    first = columns[0]
    if first.header.casefold() not in ("name", "names") and (
        len(set(everyone)) < len(everyone) or "" in first.cells
    ):
        raise ValueError(
            f"the column {first.header!r} seems to list who has that trait. A row is a face: "
            "give each its own row, with its name and a yes or no for each trait"
        )


def _refuse_footer(columns: list[Column], row: object) -> None:
    """Refuse a last row that is a total or a note."""
    first, *rest = [column.cells[-1] for column in columns if column.cells[-1]]
    counted = [c.cells for c in columns if set(c.cells[:-1]) == {"0", "1"}]
    sums = [str(cells[:-1].count("1")) for cells in counted]
    adds_up = len(sums) > 1 and set(sums) != {"1"} and sums == [cells[-1] for cells in counted]
    is_total = adds_up or re.fullmatch(r"(grand )?(totals?|sum|count):?", first.casefold())
    is_note = not rest and re.search(r":|^[*(]|( \S+){4}", first)
    if is_total or is_note:
        raise ValueError(
            f"row {row}, {first!r}, looks like a total or a note, and not a face: delete it"
        )


def _refuse_slips(header: str, cells: list[str], places: list[str]) -> None:
    """In a column that has a yes, refuse a cell that may mean either yes or no."""
    values = set(cells)
    for cell, place in zip(cells, places, strict=True):
        if not cell and values & NO and values <= MARKS:
            raise ValueError(
                f"{header!r} is blank for {place}, though other faces say no: "
                "fill it in, or leave every no blank"
            )
        lone = bool(values & NO) and cells.count(cell) == 1 and len(values - MARKS) == 1
        misspelt = cell not in MARKS and (lone or get_close_matches(cell, values & MARKS, 1, 0.65))
        if misspelt or (cell == "x" and values & {*truth_words.YES, "y"}):
            raise ValueError(f"{header!r} is {cell!r} for {place}: write yes or no, as elsewhere")


def _questions(column: Column, places: list[str]) -> Questions:
    header, cells = column.header, column.values
    if not header:
        example = next(filter(None, column.cells))
        raise ValueError(f"the column that holds {example!r} has no header: name its trait")
    known = {*cells, *MARKS} - {""}
    cells = [cell.rstrip(".") if cell.rstrip(".") in known else cell for cell in cells]
    if TICKS.intersection(cells):  # beside a tick, a cross means no
        cells = ["no" if cell == "x" else cell for cell in cells]
    if set(cells) - {""} in ({yes, "n"} for yes in YES_INITIALS):
        cells = ["y" if cell in YES_INITIALS else cell for cell in cells]
    values = set(cells)
    if values & YES and (values <= MARKS or not column.is_numeric):
        _refuse_slips(header, cells, places)
    if values & YES and values <= MARKS:
        return (
            {}
            if values <= YES
            else {header: Question([cell in YES for cell in cells], f"{header}: no")}
        )
    if len(values) == 1 or values <= NO:
        return {}
    asked = sorted(values, key=lambda value: (not value, value))
    words = {value: f"{header}: {value or 'blank'}" for value in asked}
    opposite = words[asked.pop()] if len(asked) == 2 else ""
    return {words[value]: Question([c == value for c in cells], opposite) for value in asked}
