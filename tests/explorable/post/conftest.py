from pathlib import Path

import nbformat
import pytest

from explorable.post.results import Results
from explorable.post.writing import Post


@pytest.fixture
def written(figures, monkeypatch):
    """Makes a post of cells whose outputs are given, and returns its notes and its files' text."""
    monkeypatch.setattr(Results, "fill", lambda *_, **__: True)

    def written(cells, to, **options):
        nbformat.write(nbformat.v4.new_notebook(cells=cells), "mine.ipynb")
        post = Post(Path("mine.ipynb"), to=to, code=True, overwrite=True, **options)
        notes = post.build()
        return notes, {file.name: file.read_text("latin-1") for file in post.page.parent.iterdir()}

    return written
