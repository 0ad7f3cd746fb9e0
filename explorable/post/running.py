"""Running a notebook afresh, in a kernel of its own."""

import ast
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import nbformat
import zmq
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbclient.output_widget import OutputWidget
from nbformat import NotebookNode
from traitlets.config import Config

from explorable.basics import checks as check
from explorable.basics.progress import mapped

_FILES_READ = "__import__('explorable.post.inputs').post.inputs.files_read()"
# Closing a kernel starts with an interrupt, which it reports as an error if it is not yet idle.
_IGNORE_INTERRUPT = "(signal := __import__('signal')).signal(signal.SIGINT, signal.SIG_IGN)"


class _OutputWidget(OutputWidget):
    def sync_state(self) -> None:
        """Sending can use up the signal that a cell's reply has come, so look at the socket again.

        Or else nbclient would wait for that reply for ever.
        """
        super().sync_state()
        self.kernel_client.shell_channel.socket.get(zmq.EVENTS)


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.reads(path.read_text(encoding="utf-8-sig"), as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError):
        raise ValueError(f"{path} is not a notebook") from None


def run(
    path: Path,
    after: Mapping[int, Sequence[str]] = {},
    post: Mapping[str, str] = {},
    book: Any = None,
    before: Mapping[int, str] = {},
) -> NotebookNode:
    """The notebook with fresh outputs, from a run in a scratch folder. It may be read already.

    `before` and `after` hold expressions to evaluate around the cell of that index, where -1 is
    the start. A Markdown cell gets the values of its `after` as its `answers`. With the environment
    variables of a `post`, the notebook runs in its own folder, where its data is, and gets its
    `files_read`.
    """
    book = book or read(path)
    with TemporaryDirectory() as scratch:
        Path(scratch, "figures").mkdir()
        # The kernel listens on files in that folder, and on no port, where the system allows it.
        local = {} if os.name == "nt" else {"transport": "ipc", "ip": f"{scratch}/kernel"}
        client: Any = NotebookClient(
            book, config=Config(KernelManager=local), kernel_name="python3"
        )
        client.allow_errors = True
        client.store_widget_state = bool(post)  # without which an Output widget stops nbclient
        client.widget_registry["@jupyter-widgets/output"]["OutputModel"] = _OutputWidget
        client.record_timing = False

        def step(index: int) -> None:
            cell = book.cells[index] if index >= 0 else nbformat.v4.new_raw_cell()
            where = f"in {path.name}, cell {index + 1}"
            cell.get("outputs", []).clear()  # a cell that is skipped would keep its old ones
            if index in before:
                _evaluated(client, before[index], where)
            try:
                client.execute_cell(cell, index, execution_count=client.code_cells_executed + 1)
            except DeadKernelError:
                client.shutdown_kernel = "immediate"
                raise RuntimeError(f"{where}, {check.shown(cell.source)}, ended Python") from None
            except KeyboardInterrupt:
                client.shutdown_kernel = "immediate"
                raise
            # An error in showing a result does not fail its cell, but is among its outputs too.
            if "raises-exception" not in cell.metadata.get("tags", []):
                for output in cell.get("outputs", []):
                    _raise_any_error(output, where, _failed_line(output, cell))
            answers = [_evaluated(client, code, where) for code in after.get(index, ())]
            if answers and cell.cell_type == "markdown":
                cell.answers = answers

        place = {"cwd": path.parent, "env": {**os.environ, **post}} if post else {"cwd": scratch}
        with client.setup_kernel(**place):
            try:
                mapped(f"Running {path.name}", step, range(-1, len(book.cells)))
                client.set_widgets_metadata()
            finally:  # a file that made a cell fail is worth watching too
                if client.shutdown_kernel != "immediate":
                    if post:
                        read_files = _evaluated(client, _FILES_READ, path.name)
                        book.files_read = ast.literal_eval(read_files)
                    _evaluated(client, _IGNORE_INTERRUPT, path.name)
    return book


def _evaluated(client: Any, expression: str, where: str) -> str:
    asked = {"text": f"'{{}}'.format(({expression}))"}
    reply = client.wait_for_reply(client.kc.execute("", silent=True, user_expressions=asked))
    answer = reply["content"]["user_expressions"]["text"]
    _raise_any_error(answer, where, expression)
    return ast.literal_eval(answer["data"]["text/plain"])


def _failed_line(output: Mapping[str, Any], cell: NotebookNode) -> str:
    """The last line of the cell that a traceback names, or else the whole cell."""
    text = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(output.get("traceback", ())))
    found = re.findall(rf"Cell\s+In\[{cell.execution_count}\], line (\d+)|<timed \w+>:(\d+)", text)
    if not found:
        return cell.source
    number = int(found[-1][0] or 1 + int(found[-1][1]))  # %%time counts from the line under it
    lines = re.sub(r"^\s*\n", "", cell.source).splitlines()
    return "".join(lines[number - 1 : number]).strip() or cell.source


def _raise_any_error(output: Mapping[str, Any], where: str, code: str) -> None:
    if "ename" in output:
        notes = re.findall(r"(?m)^at \w+=.*", "\n".join(output["traceback"]))[-1:]
        why = " ".join([output["evalue"], *notes])
        raise RuntimeError(f"{where}, {check.shown(code)}, raised {output['ename']}: {why}")
