"""Reading a CSV as a spreadsheet or a person saved it."""

import csv
import os
import re
from io import StringIO
from pathlib import Path

import pandas as pd

SEPARATORS = ",;\t|"


def cells(path: str | os.PathLike[str]) -> pd.DataFrame:
    """The file's cells as text, under its header. Empty columns without a header are left out."""
    from bs4 import UnicodeDammit

    file = Path(path).expanduser()
    text = UnicodeDammit(file.read_bytes(), user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if "\0" in text:
        raise ValueError(f"{file.name} is not a text file: save it from the spreadsheet as CSV")
    unquoted = re.sub(r'(?<![^,;\t|\n])"(?:[^"]|"")*"', "text", text[:100_000])
    opening = unquoted.lstrip(f"{SEPARATORS} \r\n").splitlines()[:2] or [""]

    def evidence(separator: str) -> list[int]:
        """The one that splits both of the first two rows wins."""
        counts = [line.count(separator) for line in opening]
        return [min(counts), *counts]

    separator = max(SEPARATORS, key=evidence)
    try:
        rows = list(csv.reader(StringIO(text, newline=""), delimiter=separator))
    except csv.Error as error:
        raise ValueError(f"{file.name} cannot be read as CSV: {error}") from None
    width = max(map(len, rows), default=0)
    padded = [row + [""] * (width - len(row)) for row in rows]
    table = pd.DataFrame(padded, index=range(1, len(rows) + 1), dtype=object)
    filled = table.map(str.strip).ne("")
    used = filled.any(axis=1)
    if used.sum() < 2:
        raise ValueError(f"{file.name} must hold a header and at least one row under it")
    top = used.idxmax()
    table = table.loc[top:, filled.any()]
    filled = filled.loc[top:, filled.any()]
    header = table.loc[top]
    alone = filled.loc[top].sum() == 1 and len(header) > 2
    if alone or len(rows[top - 1]) < filled.loc[top + 1 :].sum(axis=1).median():
        title = separator.join(header[filled.loc[top]])
        raise ValueError(
            f"row {top} of {file.name} is {title!r} alone, which looks "
            "like a title above the header: delete it, so that the column names come first"
        )
    body = table.loc[used].loc[top + 1 :]
    body.attrs["separator"] = separator
    return body.set_axis(list(header), axis=1)
