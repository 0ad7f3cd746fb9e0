"""Figures to files: images, data, Markdown, code that redraws them, GIFs and readers' sliders."""

from gamelib.export.animation import gif
from gamelib.export.csv_files import read_csv
from gamelib.export.disk import folder, free_name
from gamelib.export.readers_page import html
from gamelib.export.saving import COMPANIONS, archive, files, save
from gamelib.export.snippets import markdown, markdown_table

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
