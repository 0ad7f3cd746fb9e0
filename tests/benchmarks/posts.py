"""The time and bytes of the published posts: python -m tests.benchmarks.posts"""

import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

import nbformat

from gamelib import workbook
from tests.benchmarks.report import report


def built(number, *options):
    with TemporaryDirectory() as folder:
        notebook = Path(shutil.copy(workbook.notebooks()[number], folder))
        start = perf_counter()
        command = [sys.executable, "-m", "gamelib.cli", "post", notebook, folder, *options]
        subprocess.run(command, check=True, capture_output=True)
        seconds, (page,) = perf_counter() - start, Path(folder).glob("*.html")
        print(f"{notebook.stem}", *options, f"{seconds:.0f} s, {page.stat().st_size / 1000:.0f} kB")
    return seconds


def watched(number):
    """The seconds for the first build under --watch, and for one after a word is mended."""
    book = nbformat.read(workbook.notebooks()[number], 4)
    with TemporaryDirectory() as folder:
        path = Path(folder, "essay.ipynb")
        nbformat.write(book, path)
        command = [sys.executable, "-m", "gamelib.cli", "post", path, folder, "--watch"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(command, **pipes) as process:

            def seconds():
                start = perf_counter()
                next(line for line in process.stdout if line.startswith("Wrote"))
                return perf_counter() - start

            first = seconds()
            book.cells[1].source += " A mended word."
            nbformat.write(book, path)
            again = seconds()
            assert "A mended word." in Path(folder, "draft.html").read_text(encoding="utf-8")
            process.send_signal(signal.SIGINT)
    return first, again


if __name__ == "__main__":
    for number in 1, 3:
        report(f"0{number} under --watch, at first and after an edit", *watched(number))
    report("01, in full and as a draft", built(1), built(1, "--draft"))
    for arguments in [2], [3], [4], [5], [6], [7, "--code"], [8]:
        built(*arguments)
