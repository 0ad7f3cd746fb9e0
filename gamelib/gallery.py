"""The gallery: the charts of the notebooks, redrawn by running them.

A cell that shows charts names them in its metadata: {"gallery": ["name", ...]}. With
{"draggable": true}, its explorer is written as HTML too.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from traitlets.config import Config

from gamelib import _checks as check
from gamelib import export, workbook
from gamelib._progress import progress
from gamelib.export import disk

INDEX = "README.md"
MARK = "<!-- Written by `gamelib figures`, which replaces this page and the files it links to. -->"
_KEEP = (
    "__import__('gamelib.gallery').gallery.keep("
    "get_ipython().last_execution_result.result, {names!r}, {draggable!r}, {folder!r})"
)


class CellFailed(RuntimeError):
    """In a checkout, the notebooks may have been edited."""


def keep(shown: Any, names: list[str], draggable: bool, folder: str) -> None:
    """Called in the notebook's kernel, with what a cell has just shown."""
    for name, thing in zip(names, shown.children if len(names) > 1 else [shown], strict=True):
        export.save(thing, name, ("png", "svg", "md"), folder)
        if draggable:
            export.html(thing, name, directory=folder)


@contextmanager
def _kernel(book: Any, folder: str) -> Iterator[NotebookClient]:
    """It listens on files in the folder, and on no port, where the system allows that."""
    local = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{folder}/kernel"}
    options: dict[str, Any] = {"timeout": 900, "store_widget_state": False, "record_timing": False}
    client = NotebookClient(book, config=Config(KernelManager=local), **options)
    with client.setup_kernel(cwd=folder):
        yield client


def run(path: Path, kept: Path | None = None) -> Any:
    """The notebook, executed in a scratch folder. Its gallery files go into `kept`, if given."""
    book = nbformat.read(path, as_version=4)
    with TemporaryDirectory() as scratch, _kernel(book, scratch) as client:
        Path(scratch, "figures").mkdir()  # catches whatever a cell saves
        for index, cell in enumerate(book.cells):
            try:
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
                if kept and (names := cell.metadata.get("gallery")):
                    _keep_from(client, names, cell.metadata.get("draggable", False), kept)
            except CellExecutionError as error:
                source = check.shown(cell.source)
                raise CellFailed(
                    f"the notebook cell {source} raised {error.ename}: {error.evalue}"
                ) from error
    return book


def _keep_from(client: Any, names: list[str], draggable: bool, kept: Path) -> None:
    code = _KEEP.format(names=names, draggable=draggable, folder=str(kept))
    reply = client.wait_for_reply(client.kc.execute(code, silent=True))["content"]
    if reply["status"] != "ok":
        raise CellExecutionError("", reply["ename"], reply["evalue"])


def _entries(path: Path) -> tuple[str, dict[str, list[str]]]:
    """A notebook's heading, and the files of each of its charts."""
    cells = nbformat.read(path, as_version=4).cells
    suffixes = "png", "svg", "html"
    return cells[0].source.splitlines()[0].lstrip("# "), {
        name: [f"{name}.{s}" for s in suffixes[: 3 if cell.metadata.get("draggable") else 2]]
        for cell in cells
        for name in cell.metadata.get("gallery", [])
    }


def _refuse_strangers(place: Path, filenames: list[str]) -> None:
    """Only files that an earlier index claims may be replaced."""
    index = place / INDEX
    page = index.read_text(encoding="utf-8", errors="replace") if index.is_file() else ""
    for name in filenames:
        ours = page.startswith(MARK) and (name == INDEX or f"({name})" in page)
        if os.path.lexists(place / name) and not (ours and (place / name).is_file()):
            raise FileExistsError(
                f"{place / name} is not the gallery's to replace: move it or choose another folder"
            )


def contents(kept: Path) -> dict[str, bytes]:
    """The gallery's files and its index, from what `run` has kept of every notebook."""
    files: dict[str, bytes] = {}
    page = [MARK, "# Gallery", "The charts of the notebooks, as they open."]
    for heading, charts in map(_entries, workbook.notebooks()):
        page += [f"## {heading}"] * bool(charts)
        for name, (png, *others) in charts.items():
            files |= {filename: (kept / filename).read_bytes() for filename in (png, *others)}
            links = " · ".join(f"[{f}{', to drag' * f.endswith('html')}]({f})" for f in others)
            page.append((kept / f"{name}.md").read_text(encoding="utf-8") + links)
    return files | {INDEX: ("\n\n".join(page) + "\n").encode()}


def draw(directory: disk.Directory = None, books: dict[Path, Any] | None = None) -> list[Path]:
    """Write every chart as PNG and SVG with an index page, by default into figures/gallery/.

    `books` collects the executed notebooks.
    """
    place = disk.check_folder(disk.folder() / "gallery" if directory is None else directory)
    paths, books = workbook.notebooks(), {} if books is None else books
    charts = [files for path in paths for files in _entries(path)[1].values()]
    _refuse_strangers(place, [INDEX, *(filename for files in charts for filename in files)])
    with TemporaryDirectory() as kept, progress("Notebooks", len(paths)) as advance:
        for path in paths:
            books[path] = run(path, Path(kept))
            advance(1)
        return disk.write(contents(Path(kept)), place, overwrite=True)
