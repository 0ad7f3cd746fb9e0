"""From a table of faces, as people type it, to names and yes-or-no questions."""

import re
import unicodedata
from collections import Counter
from typing import Any

import pandas as pd

from gamelib import _checks as check

MAX_FACES = MAX_QUESTIONS = 1_000
YES = {"yes", "y", "true", "t", "1", "x", "✓", "✔"}
NO = {"no", "n", "false", "f", "0", "-"}


def tidy(cell: Any) -> str:
    """A cell as text, without stray spaces."""
    if pd.api.types.is_scalar(cell) and pd.isna(cell):
        return ""
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return " ".join(str(cell).split())


def folded(cell: str) -> str:
    """One spelling for any case, and for an accent typed either way."""
    return unicodedata.normalize("NFKC", cell).casefold()


def names_and_questions(faces: Any) -> tuple[list[str], dict[str, list[bool]]]:
    """The faces' names, and each question's answer for each face."""
    columns = _columns(check.table("a board", faces))
    names = _names(columns)
    questions: dict[str, list[bool]] = {}
    for header, cells in columns:
        if _is_label(header, cells):
            continue
        if not header:
            example = next(cell for cell in cells if cell)
            raise ValueError(f"the column that holds {example!r} has no header: name its trait")
        for question, answers in _questions(header, list(map(folded, cells)), names).items():
            if questions.setdefault(question, answers) != answers:
                raise ValueError(f"two columns both make the question {question!r}: rename one")
    if not questions and len(names) > 1:
        headers = check.shown([header for header, _ in columns])
        raise ValueError(
            f"a board needs a trait that some faces share and others lack, and in {headers} "
            "each column is either the same for all faces or different for every one"
        )
    check.whole("the number of questions on a board", len(questions), 0, MAX_QUESTIONS)
    return names, questions


def _columns(faces: pd.DataFrame) -> list[tuple[str, list[str]]]:
    if not pd.api.types.is_integer_dtype(faces.index):  # the names are in the index
        faces = faces.reset_index(allow_duplicates=True)
    text = faces.astype(object).map(tidy)
    text = text.loc[text.ne("").any(axis=1).to_numpy(), text.ne("").any().to_numpy()]
    check.whole("the number of faces on a board", len(text), 1, MAX_FACES)
    return [(tidy(header), cells.tolist()) for header, cells in text.items()]


def _is_label(header: str, cells: list[str]) -> bool:
    values = set(map(folded, cells))
    if header.casefold() in ("name", "names"):
        return True
    return len(values) == len(cells) and not values <= {*YES, *NO, ""}


def _is_numeric(cells: list[str]) -> bool:
    return all(re.fullmatch(r"[-+]?[\d.,]*", cell) for cell in cells)


def _names(columns: list[tuple[str, list[str]]]) -> list[str]:
    count = len(columns[0][1])
    labels = [column for column in columns if _is_label(*column)]
    # Names with a slip among them must be refused, and not become two dozen questions.
    nearly = [c for c in columns if len(set(c[1])) >= max(5, 0.8 * count)]
    textual = [column for column in labels + nearly if not _is_numeric(column[1])]
    if not textual + labels:
        return [f"face {number}" for number in range(1, count + 1)]
    header, names = (textual + labels)[0]
    if "" in names:
        raise ValueError(f"face number {names.index('') + 1} has no name in the column {header!r}")
    times = Counter(map(folded, names))
    if repeated := [name for name in names if times[folded(name)] > 1]:
        raise ValueError(f"more than one face is called {repeated[0]!r}: give each its own name")
    return names


def _questions(header: str, cells: list[str], names: list[str]) -> dict[str, list[bool]]:
    values = set(cells)
    if values & YES and values <= {*YES, *NO, ""}:
        if values & NO and "" in values:
            raise ValueError(
                f"{header!r} is blank for {names[cells.index('')]}, though other faces say no: "
                "fill it in, or leave every no blank"
            )
        return {} if values <= YES else {header: [cell in YES for cell in cells]}
    if len(values) == 1 or values <= NO:
        return {}
    asked = sorted(values, key=lambda value: (not value, value))
    if len(values) == 2:
        asked = asked[:1]
    return {f"{header}: {value or 'blank'}": [cell == value for cell in cells] for value in asked}
