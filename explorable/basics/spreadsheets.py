"""Reading a CSV as a spreadsheet or a person saved it."""

import csv
import os
import re
import warnings
from collections import Counter
from contextlib import suppress
from io import StringIO
from itertools import zip_longest
from pathlib import Path

import chardet
import pandas as pd

from explorable.basics import checks as check

SEPARATORS = ",;\t|"
ENCODINGS = (  # those that spreadsheets save in: a short file would fit many an obsolete one too
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "mac-roman", "mac-cyrillic"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030"),
)
_HEAD_START: dict[str | None, float] = {"Windows-1252": 0.02}


def cells(path: str | os.PathLike[str], encoding: str | None = None) -> pd.DataFrame:
    """The file's cells as text, under its header. Empty columns without a header are left out.

    `attrs` has the separator, any title above the header, and the encoding if that was a `guess`.
    """
    file = Path(path).expanduser()
    content = file.read_bytes()
    guess = None if encoding else _likeliest(content)
    encoding = encoding or guess
    if encoding is None:
        raise ValueError(f"{file.name} is not a text file: save it from the spreadsheet as CSV")
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except (LookupError, TypeError, UnicodeError) as error:
        raise ValueError(
            f"{file.name} cannot be read with encoding={encoding!r}: {error}"
        ) from None
    named = re.match(r'"?sep=(.)"?\W*?[\r\n]', text, re.IGNORECASE)  # Excel's first line
    text = "\n" + text[named.end() :].removeprefix("\n") if named else text
    separator = named[1] if named else max(SEPARATORS, key=lambda each: _evidence(text, each))
    try:
        rows = _rows(text, separator, file.name)
    except csv.Error as error:
        raise ValueError(f"{file.name} cannot be read as CSV: {error}") from None
    columns = dict(enumerate(zip_longest(*rows, fillvalue="")))
    table = pd.DataFrame(columns, index=range(1, len(rows) + 1), dtype=object)
    filled = table.map(str.strip).ne("")
    filled = filled[filled.any(axis=1)]
    title = ""
    while len(filled) > 2 and _is_title(filled, len(rows[filled.index[0] - 1])):
        title = title or separator.join(filter(str.strip, table.loc[filled.index[0]]))
        filled = filled[1:]
    if len(filled) < 2:
        raise ValueError(f"{file.name} must hold a header and at least one row under it")
    table = table.loc[filled.index, filled.any()]
    header = list(table.iloc[0])
    if title and any(re.fullmatch(r"\s*-?\d[\d.,]*\s*", name) for name in header):
        raise ValueError(
            f"{title!r} in {file.name} may be a title, or a header that lacks some names: "
            "delete it, or name every column in it"
        )
    body = table[1:].set_axis(header, axis=1)
    body.attrs = {"separator": separator, "title": title, "filename": file.name, "guess": guess}
    return body


def warn_of_encoding(table: pd.DataFrame) -> list[str]:
    """Warn if the encoding of these `cells` was a guess, and return the warning.

    One name may come out right by luck, so it shows a word for each different letter.
    """
    guess = table.attrs["guess"]
    if not guess or guess.lower().startswith(("ascii", "utf")):
        return []
    words = [*table, *table.to_numpy().ravel()]
    examples = {letter: word for word in words[::-1] for letter in word if not letter.isascii()}
    shown = [check.shown(word) for word in dict.fromkeys(words) if word in examples.values()]
    remark = (
        f"{table.attrs['filename']} does not say how its letters are encoded, so it was read as "
        f"{guess}, which gives {', '.join(shown[:10])}. If any of that is wrong, name the "
        'encoding: for example, encoding="cp1250" for Central Europe, encoding="cp1254" for '
        'Turkish, or encoding="mac-roman" for a Mac'
    )
    warnings.warn(remark, stacklevel=3)
    return [remark]


def stray_quote(filename: str, row: int) -> ValueError:
    return ValueError(
        f'row {row} of {filename} has a quote mark (") that is not closed, and so would swallow '
        "the rows after it: delete the mark, or close it"
    )


def _rows(text: str, separator: str, filename: str) -> list[list[str]]:
    """A cell may hold line breaks only if its quotes are in order."""
    lines = StringIO(text + "\n", newline="").readlines()
    reader = csv.reader(lines, delimiter=separator)
    rows: list[list[str]] = []
    start = 0
    for row in reader:
        rows.append(row)
        if re.search("[\r\n]", "".join(row)):
            try:
                next(csv.reader(lines[start : reader.line_num], delimiter=separator, strict=True))
            except csv.Error:
                raise stray_quote(filename, len(rows)) from None
        start = reader.line_num
    return rows


def _likeliest(content: bytes) -> str | None:
    """A few letters fit many encodings. Excel's Western one is by far the commonest of those."""
    found = chardet.detect_all(
        content, ignore_threshold=True, max_bytes=len(content) + 1, include_encodings=ENCODINGS
    )
    best = max(found, key=lambda one: one["confidence"] + _HEAD_START.get(one["encoding"], 0))
    return best["encoding"]


def _evidence(text: str, separator: str) -> tuple[int, int, int]:
    """How many rows it splits, how many into the same number of cells, and into how many."""
    rows: list[list[str]] = []
    with suppress(csv.Error):  # the rows above a stray quote still count
        rows.extend(csv.reader(StringIO(text, newline=""), delimiter=separator, strict=True))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return widths.total(), *max(((n, width) for width, n in widths.items()), default=(0, 0))


def _is_title(filled: pd.DataFrame, length: int) -> bool:
    """Whether the first row, of so many cells, stops well short of the rows under it."""
    first, under = filled.iloc[0], filled[1:]
    used = first[under.any()]
    is_padded = not used.iloc[-1] and used.sum() <= len(used) / 2
    return is_padded or length < under.sum(axis=1).median()
