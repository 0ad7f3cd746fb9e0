"""Figures to files: images, data, Markdown, code that redraws them, GIFs and readers' sliders."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from explorable.basics import spreadsheets
from explorable.export import csv_files
from explorable.export.animation import gif
from explorable.export.disk import folder, free_name
from explorable.export.readers_page import html
from explorable.export.saving import COMPANIONS, archive, files, save
from explorable.export.snippets import markdown, markdown_table
from gamelib.old_scripts import as_it_was_drawn

__all__ = [
    "COMPANIONS",
    "archive",
    "files",
    "folder",
    "free_name",
    "gif",
    "html",
    "markdown",
    "markdown_table",
    "read_csv",
    "save",
]


def read_csv(
    path: str | Path,
    text: Iterable[str] = (),
    types: Mapping[str, str | list[str]] | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read a CSV that `save` wrote, even if a spreadsheet has saved it again since.

    Numbers, text and truth values come back exactly. Other columns come back as text, unless
    `types` names them.

    Parameters
    ----------
    path : str or Path
        The file.
    text : list of str
        Columns to keep as text, even if they look like numbers.
    types : dict, optional
        Types by column: "fraction", "decimal", "date", "text", a list of categories, or the name of
        a pandas dtype.
    encoding : str, optional
        How the letters are stored, such as "cp1254". By default it is detected, and a warning says
        what was taken if the file is not Unicode.

    Returns
    -------
    DataFrame
        The table. An index that was saved is in its first columns.
    """
    file = csv_files.find(path)
    cells = spreadsheets.cells(file, encoding)
    spreadsheets.warn_of_encoding(cells)
    return as_it_was_drawn(csv_files.read(cells, text, types), file)
