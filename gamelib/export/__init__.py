"""Figures to files: images, data, Markdown, code that redraws them, GIFs and readers' sliders."""

from gamelib.export.animation import gif, gif_bytes
from gamelib.export.csv_files import read_csv
from gamelib.export.disk import folder, free_name
from gamelib.export.readers_page import html, html_bytes
from gamelib.export.saving import COMPANIONS, archive, files, save
from gamelib.export.script import redraw_code
from gamelib.export.snippets import markdown, markdown_table

__all__ = [
    "COMPANIONS",
    "archive",
    "files",
    "folder",
    "free_name",
    "gif",
    "gif_bytes",
    "html",
    "html_bytes",
    "markdown",
    "markdown_table",
    "read_csv",
    "redraw_code",
    "save",
]
