"""Running a notebook afresh, for the gallery and for posts."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from traitlets.config import Config

from gamelib import _checks as check
from gamelib._context import POST
from gamelib._progress import mapped


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook") from None


def run(path: Path, after: Mapping[int, str] = {}, as_post: bool = False) -> NotebookNode:
    """The notebook with fresh outputs. Whatever its cells export goes into a scratch folder.

    `after` holds code to run unseen after the cell of that index, or at -1 before all. A post
    runs in the notebook's folder, where its data is.
    """
    book = read(path)
    with TemporaryDirectory() as scratch:
        Path(scratch, "figures").mkdir()
        # The kernel listens on files in that folder, and on no port, where the system allows it.
        local = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{scratch}/kernel"}
        client: Any = NotebookClient(
            book, config=Config(KernelManager=local), kernel_name="python3"
        )
        client.allow_errors = True
        client.store_widget_state = False
        client.record_timing = False

        def step(index: int) -> None:
            cell = book.cells[index] if index >= 0 else nbformat.v4.new_raw_cell()
            client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
            # An error in showing a result does not fail its cell, but is among its outputs too.
            errors = [output for output in cell.get("outputs", []) if "ename" in output]
            if index in after and not errors:
                reply = client.wait_for_reply(client.kc.execute(after[index], silent=True))
                errors = [reply["content"]] if "ename" in reply["content"] else []
            if errors and "raises-exception" not in cell.metadata.get("tags", []):
                notes = re.findall(r"(?m)^at \w+=.*", "\n".join(errors[0]["traceback"]))[-1:]
                raise RuntimeError(
                    f"in {path.name}, cell {index + 1}, {check.shown(cell.source)}, "
                    f"raised {errors[0]['ename']}: {' '.join([errors[0]['evalue'], *notes])}"
                )

        place = {"cwd": path.parent, "env": os.environ | {POST: f"{scratch}/figures"}}
        with client.setup_kernel(**place if as_post else {"cwd": scratch}):
            mapped(f"Running {path.name}", step, range(-1, len(book.cells)))
    return book
