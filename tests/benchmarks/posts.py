"""The time and bytes of the published posts: python -m tests.benchmarks.posts"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from gamelib import workbook
from tests.benchmarks.report import report


def built(number, *options):
    notebook = workbook.notebooks()[number]
    with TemporaryDirectory() as folder:
        start = perf_counter()
        command = [sys.executable, "-m", "gamelib.cli", "post", notebook, folder, *options]
        subprocess.run(command, check=True, capture_output=True)
        seconds, (page,) = perf_counter() - start, Path(folder).glob("*.html")
        print(f"{notebook.stem}", *options, f"{seconds:.0f} s, {page.stat().st_size / 1000:.0f} kB")
    return seconds


if __name__ == "__main__":
    report("01, in full and as a draft", built(1), built(1, "--draft"))
    for arguments in [2], [3], [4], [7, "--code"]:
        built(*arguments)
